// @ts-check
import { get } from "./api.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Text always becomes a text node, with invisible characters spelt out as in the reports.
 * @template {Element} E
 * @param {E} node
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} children
 * @returns {E}
 */
export function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) {
    if (child instanceof Node) node.append(child);
    else if (child || child === 0) node.append(String(child).replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, spellOut));
  }
  return node;
}

/**
 * @param {string} character
 * @returns {string}
 */
function spellOut(character) {
  return `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * Runs an action with its control disabled, and shows its failure.
 * @param {() => unknown} action
 * @param {HTMLElement | null} [control]
 * @returns {Promise<void>}
 */
export async function attempt(action, control = null) {
  const alert = /** @type {HTMLElement} */ (document.getElementById("alert"));
  alert.hidden = true;
  control?.toggleAttribute("disabled", true);
  try {
    await action();
  } catch (error) {
    alert.replaceChildren(element("span", {}, error instanceof Error ? error.message : String(error)));
    alert.hidden = false;
  } finally {
    control?.toggleAttribute("disabled", false);
  }
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @returns {HTMLButtonElement}
 */
export function button(label, action) {
  const control = element("button", { type: "button" }, label);
  control.addEventListener("click", () => attempt(action, control));
  return control;
}

/**
 * @param {Record<string, string>} attributes
 * @param {(pressed: HTMLElement | null) => unknown} action
 * @param {Child[]} children
 * @returns {HTMLFormElement}
 */
export function form(attributes, action, ...children) {
  const node = element("form", attributes, ...children);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => action(event.submitter), event.submitter);
  });
  return node;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [kind]
 * @returns {HTMLLabelElement}
 */
export function field(label, control, kind = "") {
  return element("label", { class: `field ${kind}` }, element("span", {}, label), control);
}

/**
 * @param {string} name
 * @param {string[]} options in which "" stands for any
 * @param {string} [chosen]
 * @returns {HTMLSelectElement}
 */
export function select(name, options, chosen = options[0]) {
  const choices = [...new Set([...options, chosen ?? ""])];
  return element("select", { name }, ...choices.map((value) => element("option", { value, selected: value === chosen }, value || "any")));
}

/**
 * @param {string} word
 * @param {Child} [label]
 * @returns {HTMLElement}
 */
export function badge(word, label = word) {
  return element("span", { class: `badge ${word}` }, label);
}

/**
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function quiet(...children) {
  return element("div", { class: "quiet" }, ...children);
}

/**
 * @param {string} text in which code stands between backticks
 * @returns {Child[]}
 */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/**
 * @param {string} time in RFC 3339
 * @returns {HTMLElement}
 */
export function when(time) {
  return element("time", { class: "quiet nowrap", datetime: time }, new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
}

/**
 * A link to this page with one more filter.
 * @param {string} name
 * @param {string} value
 * @param {Child[]} children
 * @returns {HTMLAnchorElement}
 */
export function narrowing(name, value, ...children) {
  const query = new URLSearchParams(location.search);
  query.set(name, value);
  return element("a", { class: "narrowing", href: `?${query}`, title: "Show only these" }, ...children);
}

/**
 * What a scan or a token came to, worded so that open checks never look like a pass.
 * @param {{findings: number, undecided: number}} judged
 * @returns {HTMLElement}
 */
export function tally({ findings, undecided }) {
  return element("div", { class: "badges" },
    findings > 0 && badge("violated", `${findings} finding${findings > 1 ? "s" : ""}`),
    undecided > 0 && badge("undecided", `${undecided} undecided`),
    findings + undecided === 0 && badge("holds", "no finding"));
}

/**
 * @param {Child[]} cells
 * @returns {HTMLTableRowElement}
 */
export function row(...cells) {
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

/**
 * A table of one of the API's lists, which grows a page at a time.
 * @param {string} path
 * @param {import("./api.js").Query} query
 * @param {string[]} headings
 * @param {(item: any) => HTMLTableRowElement} toRow
 * @returns {Promise<HTMLElement>}
 */
export async function pagedTable(path, query, headings, toRow) {
  const next = new URLSearchParams(query);
  const body = element("tbody");
  const more = button("Show more", load);
  /** @returns {Promise<void>} */
  async function load() {
    const page = await get(path, next);
    body.append(...page.items.map(toRow));
    next.set("cursor", page.next_cursor);
    more.hidden = !page.next_cursor;
  }
  await load();
  if (!body.children.length) return element("p", { class: "quiet empty" }, "There is nothing to show.");
  const head = element("thead", {}, element("tr", {}, ...headings.map((heading) => element("th", {}, heading))));
  return element("div", {}, element("div", { class: "scroll" }, element("table", { class: "list" }, head, body)), more);
}
