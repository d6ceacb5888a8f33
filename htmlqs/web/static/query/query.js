// The current query: its text, the pages that it is asked of, and running it.

import { lastPart } from "../common/addresses.js";
import { server } from "../common/api.js";
import { byId, h } from "../common/dom.js";
import * as editor from "./editor.js";
import * as running from "../results/running.js";

const overMenu = byId("over");
/** The page that "This page" and "Whole site" refer to. */
let page = server.sources.find((url) => url.startsWith("http")) ?? null;
let offers = [];
/** What the user typed, while a query from elsewhere stands in its place. */
let draft = null;
let typed = false;

export function over() {
  return overMenu.value ? { [overMenu.value]: page } : {};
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

/** A `live` run is one that follows a click elsewhere, and not a press of Run. */
function run(live = false) {
  remember();
  if (editor.text().trim()) running.start({ text: editor.text(), over: over(), live });
}

/** Put a query in the editor and run it. Further `texts` are other ways to ask the same. */
export function offer(texts, given, live = true) {
  if (typed && editor.text().trim()) draft = { text: editor.text(), over: over() };
  typed = false;
  offers = texts;
  setOver(given);
  show(0, live);
}

/** Take away what `offer` put there. What the user typed stays. */
export function withdraw() {
  if (typed) return;
  offer([""], {});
  running.clear();
}

function show(place, live = true) {
  const other = byId("other");
  other.hidden = offers.length < 2;
  other.textContent = `Another way (${place + 1} of ${offers.length})`;
  other.onclick = () => show((place + 1) % offers.length);
  byId("restore").hidden = !draft;
  editor.setText(offers[place]);
  run(live);
}

function remember() {
  sessionStorage.setItem(
    "query",
    JSON.stringify({ text: editor.text(), over: over(), typed, draft }),
  );
}

function restore(kept) {
  setOver(kept.over);
  editor.setText(kept.text);
  byId("restore").hidden = !draft;
  byId("other").hidden = true;
}

editor.onTyping(() => {
  typed = true;
  byId("other").hidden = true;
  remember();
});

byId("restore").addEventListener("click", () => {
  const kept = draft;
  draft = typed ? { text: editor.text(), over: over() } : null;
  typed = true;
  restore(kept);
  remember();
  byId("text").focus();
});

byId("run").addEventListener("click", () => run());
overMenu.addEventListener("change", remember);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  run();
});

const before = JSON.parse(sessionStorage.getItem("query")) ?? { text: "", over: {}, typed, draft };
({ typed, draft } = before);
restore(before);
