// @ts-check
import { download, get, request } from "./api.js";
import { badge, button, element, fill, pagedTable, quiet, row, tally, when } from "./dom.js";
import { reviewView } from "./review.js";
import { triagePanel } from "./triage.js";

/**
 * @typedef {object} Scan
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {string} status
 * @property {boolean} shared
 * @property {number} findings
 * @property {number} tokens
 * @property {number} undecided
 * @property {{message: string} | null} error
 * @property {string} created_at
 * @property {string | null} finished_at
 * @property {any} [report]
 */

const reviewExtensions = { json: "json", text: "txt" };
const extensions = { html: "html", markdown: "md", sarif: "sarif", ...reviewExtensions };

/**
 * @param {Scan} scan
 * @returns {HTMLElement}
 */
function outcome(scan) {
  if (scan.error) return quiet(scan.error.message);
  if (scan.kind === "review") return badge("undecided", `${scan.findings} opinion${scan.findings === 1 ? "" : "s"}`);
  return scan.tokens ? tally(scan) : badge("undecided", "no token");
}

/**
 * @param {HTMLElement} place
 * @param {string} scan
 * @returns {Promise<void>}
 */
export async function showReport(place, scan) {
  // The server's templates have escaped all that a contract says.
  place.innerHTML = await (await request("GET", `/scans/${scan}/report`, { format: "fragment" })).text();
}

/**
 * @param {HTMLElement} main
 * @returns {Promise<void>}
 */
export async function scansPage(main) {
  const query = new URLSearchParams(location.search || "shared=false");
  /** @type {(scan: Scan) => HTMLTableRowElement} */
  const toRow = (scan) => row(
    element("a", { class: "subject", href: `/scans/${scan.id}` }, scan.name), scan.kind, badge(scan.status),
    scan.finished_at && outcome(scan), when(scan.created_at));
  const tabs = Object.entries({ "shared=false": "Ours", "shared=true": "Chain contracts", "shared=false&status=failed": "Failed" })
    .map(([search, label]) => element("a", { href: `/scans?${search}`, "aria-current": search === String(query) && "page" }, label));
  fill(main, {}, [
    element("h1", {}, "Scans"),
    element("nav", { class: "tabs" }, ...tabs),
    await pagedTable("/scans", query, ["Input", "Kind", "Status", "Result", "Started"], toRow),
  ]);
}

/**
 * @param {HTMLElement} main
 * @param {import("./api.js").Caller} caller
 * @param {string} id
 * @returns {Promise<void>}
 */
export async function scanPage(main, caller, id) {
  /** @type {Scan} */
  let scan = await get(`/scans/${id}`);
  const title = element("h1", {}, scan.name);
  while (!scan.finished_at) {
    main.replaceChildren(title, element("p", { role: "status" }, badge(scan.status), " ", element("progress")));
    scan = await get(`/scans/${id}`, { wait: "10s" });
  }
  const report = element("div", { id: "report" });
  const isReview = scan.kind === "review" && !scan.error;
  if (isReview) {
    report.append(reviewView(scan.report));
  } else {
    await showReport(report, id);
  }
  await addTriage(report, id, caller);

  const downloads = Object.entries(isReview ? reviewExtensions : extensions).map(([format, extension]) =>
    button(`.${extension}`, () => download(`/scans/${id}/report`, { format }, `report.${extension}`)));
  const remove = button("Delete", async () => {
    if (!confirm("Delete this scan and its findings?")) return;
    await request("DELETE", `/scans/${id}`);
    location.assign("/scans");
  });
  const tools = element("div", { class: "row centred" },
    element("span", { class: "wide" }, badge(scan.status), " ", when(scan.created_at)),
    quiet("Download"), ...downloads, !scan.shared && caller.role !== "read" && remove);
  main.replaceChildren(title, tools, report);
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/**
 * @param {HTMLElement} report
 * @param {string} scan
 * @param {import("./api.js").Caller} caller
 * @returns {Promise<void>}
 */
async function addTriage(report, scan, caller) {
  for (let cursor = ""; cursor !== null;) {
    /** @type {{items: import("./triage.js").Finding[], next_cursor: any}} */
    const page = await get("/findings", { scan, cursor, source: "scan,review", limit: "1000" });
    for (const finding of page.items) {
      report.querySelector(`#finding-${CSS.escape(finding.fingerprint)}`)?.append(triagePanel(finding, caller));
    }
    cursor = page.next_cursor;
  }
}
