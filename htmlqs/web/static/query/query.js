// The current query: its text, the pages that it is asked of, and running it.
// Whatever the user typed is kept as a draft when a query from elsewhere takes its place.

import { lastPart } from "../common/addresses.js";
import { server } from "../common/api.js";
import { byId, counted, h } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { dropsMenu } from "../common/menu.js";
import * as running from "../results/running.js";
import * as editor from "./editor.js";

const overMenu = byId("over");
/** The page that "One page" and "Whole site" refer to. */
let page = server.sources.find((url) => url.startsWith("http")) ?? null;
/** The name under which the query is saved, and the part of the page that wrote it, if any did. */
let name, writer;
/** The newest first. */
let drafts = recall("drafts", []);

export const over = () => (overMenu.value ? { [overMenu.value]: page } : {});
export const current = () => ({ text: editor.text(), over: over(), name, writer });

export function setName(given) {
  name = given;
  keep();
}

/** Offer a page in the menu of what the query is asked of, unless that would change the query. */
export function suggestPage(url) {
  if (overMenu.value) return;
  page = url;
  setOver({});
}

function setOver(given) {
  const [kind = "", url = page] = Object.entries(given)[0] ?? [];
  page = url;
  const site = page?.startsWith("http") ? new URL(page).host : "";
  const option = (value, label) => h("option", { value }, label);
  overMenu.replaceChildren(option("", `All sources: ${server.label}`));
  if (page) {
    overMenu.append(
      option("page", `One page: ${lastPart(page)}`),
      option("site", `Whole site${site && `: ${site}`}`),
    );
  }
  overMenu.value = kind;
}

/** What a question about many pages is asked of. A lone URL stands for its site. */
export function manyPages() {
  if (overMenu.value === "site") return over();
  const [first, ...others] = server.sources;
  return first?.startsWith("http") && !others.length ? { site: first } : {};
}

/** A `live` run follows a click, and not a press of Run. A `bounded` one has a limit of pages. */
function run(live = false, bounded = false) {
  if (editor.text().trim()) running.start({ text: editor.text(), over: over(), live, bounded });
}

/** Put a query in the editor and run it. One that has a name is run afresh, as Run would. */
export function offer(query) {
  replace(query);
  run(!query.name, query.bounded);
}

/** Take away the query, if that writer wrote it. */
export function withdraw(given) {
  if (writer !== given) return;
  replace({ text: "", over: {} });
  running.clear();
}

function replace(query) {
  const old = current();
  if (!old.writer && old.text.trim()) drafts = [old, ...drafts.filter((d) => d.text !== old.text)];
  drafts = drafts.filter((draft) => draft.text !== query.text || query.writer);
  show(query);
}

function show(query) {
  ({ name, writer } = query);
  setOver(query.over);
  editor.setText(query.text);
  keep();
}

function keep() {
  remember("query", current());
  remember("drafts", drafts);
  byId("restore").hidden = drafts.length !== 1;
  byId("drafts").hidden = drafts.length < 2;
  byId("drafts").textContent = `Back to what I typed (${drafts.length})`;
  byId("query-title").textContent = name ?? "Query";
}

function restore(draft) {
  replace(draft);
  byId("text").focus();
}

editor.onTyping(() => {
  writer = undefined;
  if (!editor.text().trim()) name = undefined;
  keep();
});
byId("restore").addEventListener("click", () => restore(drafts[0]));
dropsMenu(byId("drafts"), () =>
  drafts.map((draft) => {
    const lines = counted(draft.text.split("\n").length, "line");
    return [draft.text, draft.name ?? lines, () => restore(draft)];
  }),
);
byId("run").addEventListener("click", () => run());
overMenu.addEventListener("change", keep);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  run();
});

show(recall("query", { text: "", over: {} }));
