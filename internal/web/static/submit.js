// @ts-check
import { Problem, get, request } from "./api.js";
import { element, field, fill, form, quiet, select } from "./dom.js";
import { showReport } from "./scans.js";

/** @typedef {"scans" | "reviews"} Kind */

const failure = element("div");

/**
 * @param {Kind} kind
 * @param {BodyInit} body
 * @param {string} [name]
 * @returns {Promise<void>}
 */
async function send(kind, body, name = "") {
  try {
    const response = await request("POST", `/${kind}`, { wait: "2s", name, ...(kind === "scans" && { check_fixes: "true" }) }, body);
    location.assign(`/scans/${(await response.json()).id}`);
  } catch (error) {
    // The line at fault is shown here, so that what was pasted can be mended.
    if (!(error instanceof Problem && error.scan)) throw error;
    await showReport(failure, error.scan);
    failure.scrollIntoView();
  }
}

/**
 * @param {Kind} kind
 * @param {File[]} files
 * @returns {Promise<void>}
 */
async function sendFiles(kind, files) {
  if (files.length === 1) return send(kind, files[0], files[0].name);
  const sources = await Promise.all(files.map(async (file) => [file.name, await file.text()]));
  return send(kind, JSON.stringify({ sources: Object.fromEntries(sources) }), `${files[0].name} and ${files.length - 1} more`);
}

/**
 * @param {HTMLElement} main
 * @param {import("./api.js").Caller} caller
 * @returns {Promise<void>}
 */
export async function submitPage(main, caller) {
  /** @type {{items: {name: string}[]}} */
  const chains = await get("/chains");
  const source = element("textarea", { name: "source", rows: 12, required: true, spellcheck: "false", "aria-label": "Solidity source",
    placeholder: "pragma solidity ^0.8.20;\n\ncontract Token {\n    ...\n}" });
  const name = element("input", { name: "name", value: "Token.sol" });
  const files = element("input", { type: "file", name: "files", multiple: true, required: true });
  const chain = select("chain", chains.items.map((item) => item.name));
  const address = element("input", { name: "address", required: true, placeholder: "0x…", spellcheck: "false" });
  /** @type {(...fields: HTMLElement[]) => HTMLElement} */
  const submitRow = (...fields) => element("div", { class: "row" }, ...fields, element("button", { class: "primary" }, "Scan"),
    caller.model && caller.model_opt_in && element("button", { value: "reviews", title: "Have the model look for weaknesses outside the ERC rules" }, "Review"));
  /** @type {(pressed: HTMLElement | null) => Kind} */
  const kind = (pressed) => (pressed?.getAttribute("value") === "reviews" ? "reviews" : "scans");

  fill(main, {}, [
    element("h1", {}, "Check a token against its standard"),
    quiet("Each violation of ERC-20, ERC-721 or ERC-1155 comes with the calls that reproduce it."),
    failure,
    form({ id: "paste" }, (pressed) => send(kind(pressed), JSON.stringify({ source: source.value }), name.value),
      element("h3", {}, "Paste its source"), source, submitRow(field("File name", name))),
    element("div", { class: "inputs" },
      form({ id: "upload" }, (pressed) => sendFiles(kind(pressed), [...(files.files ?? [])]),
        element("h3", {}, "Upload it"), submitRow(field("Solidity files, standard JSON, or a project as zip or tar.gz", files, "wide"))),
      form({ id: "address" }, (pressed) => send(kind(pressed), JSON.stringify({ chain: chain.value, address: address.value.trim() })),
        element("h3", {}, "Give its address"), submitRow(field("Chain", chain), field("Address", address, "wide")),
        quiet("Findings on a chain's contracts are shared with every organisation."))),
  ]);
}
