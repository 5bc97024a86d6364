// @ts-check
import { post, request } from "./api.js";
import { badge, button, element, field, fill, form, pagedTable, quiet, row, select, when } from "./dom.js";

/** @typedef {{id: string, name: string, role: string, created_at: string, revoked_at: string | null}} Key */

/**
 * @param {import("./api.js").Caller} caller
 * @returns {HTMLElement}
 */
function modelSetting(caller) {
  if (!caller.model) return quiet("The service has no model, so no source leaves it.");
  const change = button(caller.model_opt_in ? "Opt out" : "Opt in", async () => {
    await request("PATCH", "/organisation", {}, JSON.stringify({ model_opt_in: !caller.model_opt_in }));
    location.reload();
  });
  const state = caller.model_opt_in
    ? `What you scan goes to the model ${caller.model}, for second opinions, explanations and reviews.`
    : `Nothing that you scan goes to the model ${caller.model}. Opting in adds second opinions, explanations and reviews.`;
  return element("div", { class: "row centred", id: "model" }, element("span", {}, state), caller.role === "admin" && change);
}

/**
 * @param {import("./api.js").Caller} caller
 * @returns {Promise<HTMLElement>}
 */
async function keys(caller) {
  const table = element("div");
  const secret = element("p", { class: "notice", id: "secret", hidden: true });
  /** @type {(key: Key) => Promise<void>} */
  const revoke = async (key) => {
    if (!confirm("Revoke this key for good?")) return;
    await request("DELETE", `/keys/${key.id}`);
    await list();
  };
  /** @type {(key: Key) => HTMLTableRowElement} */
  const toRow = (key) => row(key.name, key.role, when(key.created_at),
    key.revoked_at ? badge("revoked") : key.id === caller.key_id ? badge("done", "yours") : button("Revoke", () => revoke(key)));
  /** @type {() => Promise<void>} */
  const list = async () => table.replaceChildren(await pagedTable("/keys", {}, ["Holder", "Role", "Made", ""], toRow));
  const name = element("input", { name: "holder", required: true, maxlength: 200 });
  const role = select("role", ["write", "read", "admin"]);
  const make = async () => {
    const key = await post("/keys", { name: name.value, role: role.value });
    secret.replaceChildren("Copy the key now, as it is not shown again: ", element("code", {}, key.secret));
    secret.hidden = false;
    await list();
  };
  await list();
  return element("div", {}, element("h3", {}, "Keys"), table,
    form({ class: "row", id: "key" }, make, field("Holder", name), field("Role", role), element("button", { class: "primary" }, "Make a key")), secret);
}

/**
 * @param {HTMLElement} main
 * @param {import("./api.js").Caller} caller
 * @returns {Promise<void>}
 */
export async function settingsPage(main, caller) {
  fill(main, {}, [element("h1", {}, `Settings of ${caller.name}`), element("h3", {}, "Language model"), modelSetting(caller),
    caller.role === "admin" && (await keys(caller))]);
}
