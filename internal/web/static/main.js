// @ts-check
import { Problem, forgetKey, get, storeKey, storedKey } from "./api.js";
import { attempt, button, element, field, fill, form, quiet } from "./dom.js";
import { findingsPage } from "./findings.js";
import { runsPage } from "./runs.js";
import { scanPage, scansPage } from "./scans.js";
import { settingsPage } from "./settings.js";
import { submitPage } from "./submit.js";
import { tokensPage } from "./tokens.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const account = /** @type {HTMLElement} */ (document.getElementById("account"));
const [, section, id] = location.pathname.split("/");

/** @returns {void} */
function signInPage() {
  const key = element("input", { type: "password", name: "key", required: true, autofocus: true, autocomplete: "current-password" });
  const lasting = element("input", { type: "checkbox" });
  main.replaceChildren(form({ class: "narrow" }, () => (storeKey(key.value.trim(), lasting.checked), show()),
    element("h1", {}, "Sign in"),
    quiet("The service's first key is in admin.key, in its data folder."),
    element("div", { class: "row" }, field("API key", key, "wide"), element("button", { class: "primary" }, "Sign in")),
    element("label", { class: "quiet" }, lasting, " Remember the key on this device")));
}

/** @returns {Promise<void>} */
async function show() {
  if (!storedKey()) return signInPage();
  try {
    /** @type {import("./api.js").Caller} */
    const caller = await get("/organisation");
    fill(account, {}, [`${caller.name} · ${caller.role} `, button("Sign out", () => (forgetKey(), location.reload()))]);
    main.replaceChildren();
    const pages = { scans: id ? scanPage : scansPage, tokens: tokensPage, findings: findingsPage, runs: runsPage, settings: settingsPage };
    if (!section && caller.role === "read") return location.replace("/findings");
    await (pages[/** @type {keyof pages} */ (section)] ?? submitPage)(main, caller, id);
    document.title = `${main.querySelector("h1")?.textContent} · SymExplainer`;
  } catch (error) {
    if (error instanceof Problem && error.status === 401) {
      forgetKey();
      signInPage();
    }
    throw error;
  }
}

document.querySelector(`nav a[href="/${section}"]`)?.setAttribute("aria-current", "page");
attempt(show);
