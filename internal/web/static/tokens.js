// @ts-check
import { badge, element, fill, narrowing, pagedTable, quiet, row, tally } from "./dom.js";

/**
 * @typedef {object} Token
 * @property {string} scan
 * @property {string} name
 * @property {string[]} standards
 * @property {string[]} traits
 * @property {string | null} chain
 * @property {string | null} address
 * @property {number} findings
 * @property {number} undecided
 */

/**
 * @param {Token} token
 * @returns {HTMLTableRowElement}
 */
function tokenRow(token) {
  return row(
    element("div", {}, element("a", { class: "subject", href: `/scans/${token.scan}` }, token.name),
      quiet(token.address ? `${token.chain}:${token.address}` : "uploaded")),
    element("div", { class: "badges" }, ...token.standards.map((standard) => narrowing("standard", standard, badge("", standard)))),
    element("div", { class: "badges" }, ...token.traits.map((trait) => narrowing("trait", trait, badge("medium", trait)))),
    tally(token));
}

/**
 * @param {HTMLElement} main
 * @returns {Promise<void>}
 */
export async function tokensPage(main) {
  const query = new URLSearchParams(location.search);
  const filters = [...query].map(([name, value]) => `${name} ${value}`).join(", ");
  fill(main, {}, [
    element("h1", {}, "Tokens"),
    filters ? quiet(`Only those with ${filters}. `, element("a", { href: "/tokens" }, "Show all")) : quiet("Every token that was judged, the newest first."),
    await pagedTable("/contracts", query, ["Token", "Standards", "Traits", "Result"], tokenRow),
  ]);
}
