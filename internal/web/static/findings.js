// @ts-check
import { download, get } from "./api.js";
import { badge, button, element, field, fill, form, narrowing, pagedTable, prose, quiet, row, select, when } from "./dom.js";
import { triagePanel, triageStates } from "./triage.js";

const rulesShown = 8;

/**
 * @param {URLSearchParams} query
 * @returns {Promise<HTMLFormElement>}
 */
async function filterForm(query) {
  /** @type {[{items: {id: string, standard: string, trait: boolean}[]}, {items: {name: string}[]}]} */
  const [rules, chains] = await Promise.all([get("/rules"), get("/chains")]);
  /** @type {(name: string, options: string[]) => HTMLElement} */
  const choice = (name, options) => select(name, options, query.get(name) ?? options[0]);
  /** @type {(name: string, type?: string) => HTMLElement} */
  const input = (name, type = "search") => element("input", { name, type, value: query.get(name) ?? "" });
  const apply = () => {
    const given = [...new FormData(filters)].filter(([, value]) => value).map(([name, value]) => [name, String(value).trim()]);
    location.search = String(new URLSearchParams(given));
  };
  const filters = form({ class: "filters" }, apply,
    field("Text", input("text")),
    field("Severity", choice("severity", ["", "high", "medium", "low"])),
    field("Standard", choice("standard", ["", ...rules.items.map((rule) => rule.standard)])),
    field("Rule", choice("rule", ["", ...rules.items.filter((rule) => !rule.trait).map((rule) => rule.id)])),
    field("Needs", choice("needs", ["", "anyone", "privileged", "deployment", "outside-contract"])),
    field("Evidence", choice("evidence", ["", "declaration", "replayed", "evm"])),
    field("Trait", choice("trait", ["", ...rules.items.filter((rule) => rule.trait).map((rule) => rule.id)])),
    field("Triage", choice("triage", ["", ...triageStates])),
    field("Source", choice("source", ["scan", "suspicion", "review"])),
    field("Chain", choice("chain", ["", ...chains.items.map((chain) => chain.name)])),
    field("Address", input("address")),
    field("Since", input("since", "date")),
    field("Before", input("until", "date")),
    ...["run", "scan", "code_hash"].map((name) => query.has(name) && field(name, input(name))),
    element("button", { class: "primary" }, "Filter"));
  filters.addEventListener("change", (event) => event.target instanceof HTMLSelectElement && apply());
  return filters;
}

/**
 * @param {import("./triage.js").Finding} finding
 * @param {import("./api.js").Caller} caller
 * @returns {HTMLTableRowElement}
 */
function findingRow(finding, caller) {
  const title = element("a", { class: "subject", href: `/scans/${finding.scan}#finding-${finding.fingerprint}` }, ...prose(finding.title));
  const place = finding.address ? narrowing("address", finding.address, `${finding.chain}:${finding.address}`) : `${finding.location.file}:${finding.location.line}`;
  return row(
    finding.severity && badge(finding.severity),
    element("div", {}, title, quiet(narrowing("rule", finding.rule, element("code", {}, finding.rule)),
      finding.functions.length > 0 && ` in ${finding.functions.join(", ")}`, finding.needs && ` · needs: ${finding.needs}`), triagePanel(finding, caller)),
    element("div", { class: "place" }, finding.contract, quiet(place)),
    when(finding.created_at));
}

/**
 * @param {HTMLElement} main
 * @param {import("./api.js").Caller} caller
 * @returns {Promise<void>}
 */
export async function findingsPage(main, caller) {
  const query = new URLSearchParams(location.search);
  /** @type {(name: string, value: string) => URLSearchParams} */
  const queryWith = (name, value) => new URLSearchParams([...query, [name, value]]);
  const commonest = element("div", { class: "badges" });
  const total = element("span", { class: "wide", id: "total" });
  fill(main, {}, [
    element("h1", {}, "Findings"),
    await filterForm(query),
    element("div", { class: "row centred" }, total, quiet("Export"),
      ...["csv", "jsonl"].map((format) => button(`.${format}`, () => download("/findings/export", queryWith("format", format))))),
    commonest,
  ]);
  main.append(await pagedTable("/findings", query, ["Severity", "Finding", "Contract", "Found"], (finding) => findingRow(finding, caller)));

  /** @type {{items: {rule: string, count: number}[]}} */
  const counts = await get("/findings/counts", queryWith("by", "rule"));
  const sum = counts.items.reduce((sum, item) => sum + item.count, 0);
  const caveat = { suspicion: ", neither reached nor refuted", review: ", each a model's opinion and not proved" }[query.get("source") ?? ""];
  total.append(`${sum.toLocaleString()} found${caveat ?? ""}`);
  if (counts.items.length < 2) return;
  commonest.append(...counts.items.toSorted((a, b) => b.count - a.count).slice(0, rulesShown)
    .map(({ rule, count }) => narrowing("rule", rule, badge("", `${rule} ${count.toLocaleString()}`))));
}
