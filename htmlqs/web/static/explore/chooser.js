// The list of pages to open.

import { lastPart, shortened } from "../common/addresses.js";
import { get } from "../common/api.js";
import { arrowsAmong } from "../common/choices.js";
import { byId, counted, debounced, figure, h, say, turns } from "../common/dom.js";
import { blank, icon } from "../common/icons.js";

const input = byId("address");
const list = byId("pages");
const turn = turns();
const ADDRESS = /^(https?:|file:|[./~])/i;
let open;
let listed = [];

/** Gives the pages listed. */
export async function refresh() {
  const current = turn();
  const { pages, total, reading } = await get("pages", { words: input.value });
  if (!current()) return pages;
  draw(pages);
  if (reading) setTimeout(() => current() && refresh(), 700);
  const cut = pages.length < total ? `The first ${figure(pages.length)} of ` : "";
  byId("pages-count").textContent =
    cut + counted(total, "page") + (reading ? " · reading titles…" : "");
  return pages;
}

/** A list of the same pages gains its titles in place, and so keeps focus and clicks under way. */
function draw(pages) {
  const same =
    pages.length &&
    pages.length === listed.length &&
    pages.every(({ url }, at) => url === listed[at].url);
  listed = pages;
  if (!same)
    return list.replaceChildren(...(pages.length ? pages.map(entry) : [h("li", {}, advice())]));
  list
    .querySelectorAll("b")
    .forEach((title, at) => pages[at].title && (title.textContent = pages[at].title));
}

function advice() {
  return input.value.trim()
    ? blank("search", "No such page here", "Press Enter to open what you typed as an address.")
    : blank(
        "page",
        "No pages yet",
        "Type a URL above. For local files, start with: htmlqs serve FOLDER",
      );
}

function entry({ url, title }, at) {
  const text = h("span", {}, h("b", {}, title || lastPart(url)), h("small", {}, shortened(url)));
  const onclick = () => open(url);
  return h(
    "li",
    {},
    h("button", { class: "entry paged", tabindex: at ? -1 : 0, onclick }, icon("page"), text),
  );
}

export function focus() {
  input.focus();
}

/** `opener(address)` is called with what the user chooses or types. */
export function onChoice(opener) {
  open = opener;
}

const refreshSoon = debounced(refresh, 150);
input.addEventListener("input", () => {
  say(byId("open-error"), null);
  refreshSoon();
});
byId("address-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  refreshSoon.cancel();
  const written = input.value.trim();
  if (written) await open(ADDRESS.test(written) ? written : ((await refresh())[0]?.url ?? written));
});
arrowsAmong(byId("chooser"), "input, .entry");
