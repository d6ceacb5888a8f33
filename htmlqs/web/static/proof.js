// Why a row is an answer.

import { shortened } from "./addresses.js";
import { get } from "./api.js";
import { byId, h, turns } from "./dom.js";

const turn = turns();

export async function showProof(path) {
  const current = turn();
  const body = byId("proof-body");
  body.replaceChildren(h("div", { class: "progress" }));
  byId("proof").showModal();
  const found = await get(path).catch((error) => ({ error }));
  if (!current()) return;
  body.replaceChildren(found.error ? h("p", { class: "notice bad", role: "alert" }, found.error.message) : h("pre", {}, found.text));
}
