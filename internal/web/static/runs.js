// @ts-check
import { get, post } from "./api.js";
import { attempt, badge, element, field, fill, form, pagedTable, quiet, row, select, when } from "./dom.js";

/**
 * @typedef {object} Run
 * @property {string} id
 * @property {string} chain
 * @property {string} trigger
 * @property {string} status
 * @property {string} [error]
 * @property {string[]} notes
 * @property {string} created_at
 * @property {string | null} finished_at
 * @property {{new: number, retried: number, cost_usd: number, outcomes: Record<string, number>, findings: Record<string, number>}} summary
 */

const severities = ["high", "medium", "low"];
const refreshMilliseconds = 5000;
const plot = { left: 44, top: 10, width: 1000, height: 170, labels: 24, mostBars: 45, ticks: 4 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {import("./dom.js").Child[]} children
 * @returns {SVGElement}
 */
function shape(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Stacked bars of each run's findings by severity.
 * @param {Run[]} runs from the oldest on
 * @returns {SVGElement}
 */
function chart(runs) {
  const tallest = Math.max(1, ...runs.map((run) => Object.values(run.summary.findings).reduce((a, b) => a + b, 0)));
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(tallest / plot.ticks)));
  const step = Math.ceil(tallest / plot.ticks / magnitude) * magnitude;
  const unit = plot.height / (step * plot.ticks);
  const base = plot.top + plot.height;
  const slot = (plot.width - plot.left) / Math.max(runs.length, 14);
  const labelEvery = Math.ceil(60 / slot);

  const grid = Array.from({ length: plot.ticks + 1 }, (_, tick) => {
    const y = base - tick * step * unit;
    return shape("g", {}, shape("line", { x1: plot.left, x2: plot.width, y1: y, y2: y }),
      shape("text", { x: plot.left - 8, y: y + 4, "text-anchor": "end" }, tick * step));
  });
  const bars = runs.map((run, index) => {
    const x = plot.left + (index + 0.5) * slot;
    const day = new Date(run.created_at).toLocaleDateString([], { month: "short", day: "numeric" });
    const counts = severities.map((severity) => run.summary.findings[severity] ?? 0);
    let y = base;
    return shape("a", { href: `/findings?run=${run.id}` },
      shape("title", {}, `${run.chain}, ${day}: ${severities.map((severity, i) => `${counts[i]} ${severity}`).join(", ")}`),
      ...severities.map((severity, i) =>
        shape("rect", { class: severity, x: x - slot * 0.35, y: (y -= counts[i] * unit), width: slot * 0.7, height: counts[i] * unit })),
      index % labelEvery === 0 && shape("text", { x, y: base + 16, "text-anchor": "middle" }, day));
  });
  return shape("svg", { class: "chart", viewBox: `0 0 ${plot.width} ${base + plot.labels}`, "aria-label": "Findings of each run" }, ...grid, ...bars);
}

/**
 * @param {Run} run
 * @returns {HTMLTableRowElement}
 */
function runRow(run) {
  const { summary } = run;
  const outcomes = Object.entries(summary.outcomes).map(([outcome, count]) => `${count} ${outcome}`).join(", ");
  const findings = severities.filter((severity) => summary.findings[severity]).map((severity) =>
    element("a", { href: `/findings?run=${run.id}&severity=${severity}` }, badge(severity, `${summary.findings[severity]} ${severity}`)));
  return row(
    when(run.created_at), element("span", { class: "nowrap" }, run.chain, quiet(run.trigger)), badge(run.status),
    element("div", {}, element("a", { href: `/tokens?run=${run.id}` }, `${summary.new} new, ${summary.retried} retried`),
      ...[outcomes, run.error, ...run.notes].map((text) => quiet(text))),
    element("div", { class: "badges" }, ...findings), element("span", { class: "nowrap" }, `$${summary.cost_usd.toFixed(2)}`));
}

/** @returns {Promise<HTMLFormElement>} */
async function startForm() {
  /** @type {{items: {name: string}[]}} */
  const chains = await get("/chains");
  const chain = select("chain", chains.items.map((item) => item.name));
  const [from, to] = ["from", "to"].map((name) => element("input", { name, type: "number", min: 1, placeholder: "optional" }));
  const start = async () => {
    await post("/runs", { chain: chain.value, from: Number(from.value), to: Number(to.value) });
    location.reload();
  };
  return form({ class: "row", id: "start" }, start,
    field("Chain", chain), field("Backfill from block", from), field("To block", to), element("button", { class: "primary" }, "Start a run"));
}

/**
 * @param {HTMLElement} main
 * @param {import("./api.js").Caller} caller
 * @returns {Promise<void>}
 */
export async function runsPage(main, caller) {
  const [figure, table] = [element("div"), element("div")];
  /** @returns {Promise<void>} */
  async function refresh() {
    /** @type {{items: Run[]}} */
    const recent = await get("/runs", { limit: String(plot.mostBars) });
    table.replaceChildren(await pagedTable("/runs", {}, ["Started", "Chain", "Status", "Tokens", "Findings", "Model"], runRow));
    if (recent.items.length === 0) return;
    figure.replaceChildren(element("h3", { class: "badges" }, "Findings of each run ", ...severities.map((severity) => badge(severity))),
      element("div", { class: "scroll" }, chart(recent.items.toReversed())));
    if (recent.items.some((run) => !run.finished_at)) setTimeout(() => attempt(refresh), refreshMilliseconds);
  }
  await refresh();
  fill(main, {}, [
    element("h1", {}, "Nightly runs"),
    quiet("Each run scans the tokens deployed on a chain since the run before."),
    figure,
    caller.operator && caller.role === "admin" && (await startForm()),
    table,
  ]);
}
