// @ts-check
import { badge, element, prose, quiet } from "./dom.js";

/** @typedef {{file: string, line: number, end_line?: number}} Place */
/**
 * @typedef {object} Opinion
 * @property {string} id
 * @property {string} [severity]
 * @property {string} [swc]
 * @property {string} [contract]
 * @property {string} [function]
 * @property {Place} location
 * @property {{first_line: number, lines: string[]}} excerpt
 * @property {string} root_cause
 * @property {string} scenario
 * @property {string} [loss]
 * @property {number[]} [found_by]
 */
/**
 * @typedef {object} Review
 * @property {number} [runs]
 * @property {Opinion[]} findings
 * @property {{suspicion: string, blocked_at: Place, code: string}[]} [dismissed]
 * @property {string[]} [notes]
 * @property {{name: string, cost_usd: number, unpriced?: boolean, skipped?: string[]}} model
 */

/**
 * @param {Opinion} opinion
 * @returns {HTMLElement}
 */
function excerpt({ excerpt, location }) {
  const lines = excerpt.lines.map((text, index) => {
    const number = excerpt.first_line + index;
    const covered = number >= location.line && number <= (location.end_line ?? location.line);
    return element("span", { class: covered ? "line covered" : "line" }, element("span", { class: "gutter" }, number), text);
  });
  return element("figure", { class: "source" }, element("figcaption", {}, `${location.file}:${location.line}`),
    element("pre", { tabindex: 0 }, element("code", {}, ...lines)));
}

/**
 * @param {Opinion} opinion
 * @param {number} runs
 * @returns {HTMLElement}
 */
function card(opinion, runs) {
  const facts = [["Why", opinion.scenario], ["Loss", opinion.loss], ["Found by", runs > 1 ? `${opinion.found_by?.length} of ${runs} runs` : ""]];
  return element("article", { class: "card suspicion", id: `finding-${opinion.id}` },
    element("h4", {}, badge("undecided", "opinion"), " ", badge(opinion.severity ?? "", opinion.severity ?? opinion.swc), " ", ...prose(opinion.root_cause)),
    quiet([opinion.contract, opinion.function].filter(Boolean).join(".")),
    excerpt(opinion),
    element("dl", {}, ...facts.flatMap(([label, text]) => (text ? [element("dt", {}, label), element("dd", {}, ...prose(text))] : []))));
}

/**
 * @param {Review} review
 * @returns {HTMLElement}
 */
export function reviewView({ findings, dismissed = [], notes = [], runs = 1, model }) {
  const cost = model.unpriced ? "at an unknown price" : `for $${model.cost_usd.toFixed(4)}`;
  return element("div", {},
    element("p", { class: "notice" }, `This is the opinion of the model ${model.name}, ${cost}. None of it is proved.`),
    ...[...notes, ...(model.skipped ?? []).map((what) => `Skipped: ${what}`)].map((text) => element("p", { class: "notice" }, text)),
    ...findings.map((opinion) => card(opinion, runs)),
    findings.length === 0 && element("p", {}, "It reported no weakness."),
    dismissed.length > 0 && element("details", {}, element("summary", {}, `${dismissed.length} raised and then dismissed`),
      element("ul", {}, ...dismissed.map((item) => element("li", {}, ...prose(item.suspicion),
        quiet(`Blocked at ${item.blocked_at.file}:${item.blocked_at.line}: `, element("code", {}, item.code)))))));
}
