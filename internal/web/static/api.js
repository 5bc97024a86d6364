// @ts-check

/** @typedef {{name: string, operator: boolean, role: "read" | "write" | "admin", key_id: string, model?: string, model_opt_in: boolean}} Caller */
/** @typedef {Record<string, string> | URLSearchParams} Query */

const keyName = "symexplainer.key";

/** Problem is a refusal by the API. */
export class Problem extends Error {
  /** @param {{status: number, detail: string, scan?: string}} document */
  constructor(document) {
    super(document.detail);
    this.status = document.status;
    this.scan = document.scan;
  }
}

/** @returns {string} */
export function storedKey() {
  return sessionStorage.getItem(keyName) ?? localStorage.getItem(keyName) ?? "";
}

/**
 * @param {string} key
 * @param {boolean} lasting whether to keep it after the tab is closed
 * @returns {void}
 */
export function storeKey(key, lasting) {
  (lasting ? localStorage : sessionStorage).setItem(keyName, key);
}

/** @returns {void} */
export function forgetKey() {
  sessionStorage.removeItem(keyName);
  localStorage.removeItem(keyName);
}

/**
 * @param {string} method
 * @param {string} path below /v1
 * @param {Query} [query]
 * @param {BodyInit} [body]
 * @returns {Promise<Response>}
 */
export async function request(method, path, query = {}, body = undefined) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(storedKey())}` };
  const response = await fetch(`/v1${path}?${new URLSearchParams(query)}`, { method, body, headers });
  if (!response.ok) {
    throw new Problem(await response.json().catch(() => ({ status: response.status, detail: `the server answered ${response.status}` })));
  }
  return response;
}

/**
 * @param {string} path
 * @param {Query} [query]
 * @returns {Promise<any>}
 */
export async function get(path, query) {
  return (await request("GET", path, query)).json();
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function post(path, body) {
  return (await request("POST", path, {}, JSON.stringify(body))).json();
}

/**
 * A plain link cannot carry the key, so the file is fetched first.
 * @param {string} path
 * @param {Query} [query]
 * @param {string} [fileName] used where the server names none
 * @returns {Promise<void>}
 */
export async function download(path, query, fileName = "download") {
  const response = await request("GET", path, query);
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition")?.match(/filename="?([^"]+)/)?.[1] ?? fileName;
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
}
