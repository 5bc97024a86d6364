// @ts-check
import { download, get, post } from "./api.js";
import { attempt, badge, button, element, field, fill, form, select, when } from "./dom.js";

/**
 * @typedef {object} Finding
 * @property {string} id
 * @property {string} scan
 * @property {string} fingerprint
 * @property {string} source
 * @property {string} rule
 * @property {string} severity
 * @property {string} evidence
 * @property {string} needs
 * @property {string} title
 * @property {string} contract
 * @property {string[]} functions
 * @property {{file: string, line: number}} location
 * @property {string | null} chain
 * @property {string | null} address
 * @property {string} triage
 * @property {string} created_at
 */
/** @typedef {{state: string, comment: string, key_name: string, created_at: string}} Decision */

export const triageStates = ["open", "confirmed", "accepted", "false-positive", "fixed"];

/**
 * A finding's state, which opens to its history, a form and its test.
 * @param {Finding} finding
 * @param {import("./api.js").Caller} caller
 * @returns {HTMLElement}
 */
export function triagePanel(finding, caller) {
  const path = `/findings/${finding.id}`;
  const current = element("span", {}, badge(finding.triage));
  const history = element("ul", { class: "history" });
  const state = select("state", triageStates, finding.triage);
  const comment = element("input", { name: "comment", maxlength: 10000 });
  /** @type {(detail: {triage: string, history: Decision[]}) => void} */
  const show = (detail) => {
    current.replaceChildren(badge(detail.triage));
    history.replaceChildren(...detail.history.map((decision) => element("li", {},
      badge(decision.state), " ", decision.comment, " ", element("span", { class: "quiet" }, decision.key_name, " "), when(decision.created_at))));
  };
  const save = async () => {
    show(await post(`${path}/triage`, { state: state.value, comment: comment.value }));
    comment.value = "";
  };
  const hasTest = finding.source === "scan" && finding.evidence !== "declaration";
  const controls = form({ class: "row" }, save);
  if (caller.role !== "read") {
    fill(controls, {}, [field("State", state), field("Comment", comment, "wide"), element("button", { class: "primary" }, "Save")]);
  }
  fill(controls, {}, [hasTest && button("Foundry test", () => download(`${path}/test`))]);
  const summary = element("summary", {}, element("span", { class: "quiet" }, hasTest ? "Triage and test " : "Triage "), current);
  const panel = element("details", { class: "triage" }, summary, history, controls);
  panel.addEventListener("toggle", () => attempt(async () => show(await get(path))), { once: true });
  return panel;
}
