// Pointing at a page. The places picked go to the server, which writes the query.

import { lastPart, shortened } from "../common/addresses.js";
import { post, server } from "../common/api.js";
import { bookmark } from "../saved/bookmarks.js";
import { choices } from "../common/choices.js";
import * as chooser from "./chooser.js";
import { byId, debounced, figure, h, say, turns } from "../common/dom.js";
import { blank, iconButton } from "../common/icons.js";
import * as query from "../query/query.js";
import { showSlides } from "../results/slides.js";
import { keyOf, Tree } from "./tree.js";

const [opening, finding, asking] = [turns(), turns(), turns()];
/** The addresses that led here, the current page last. */
let trail = [];
let page = null;
let picks = [];
let scope = "value";

const members = (path = [], start = 0, words = byId("words").value) =>
  post(`open/${page.id}/tree`, { path, start, words });
const tree = new Tree(byId("tree"), { pick, more: members, follow: (url) => open(url) });

/** Open a page. An address that the user `typed` may be a private one, unlike a link. */
export async function open(url, typed = false) {
  const current = opening();
  byId("explore").ariaBusy = true;
  try {
    const opened = await post("open", { url, typed });
    const model = await post(`open/${opened.id}/tree`);
    if (current()) show(opened, model);
  } catch (error) {
    if (current()) say(byId(page ? "page-notes" : "open-error"), error.message);
  } finally {
    if (current()) byId("explore").ariaBusy = false;
  }
}

function show(opened, model) {
  finding();
  asking();
  byId("asking").hidden = true;
  [page, picks] = [opened, []];
  trail.push(page.url);
  markScope((scope = "value"));
  byId("chooser").hidden = true;
  byId("reader").hidden = false;
  byId("page-title").textContent = page.title || lastPart(page.url);
  byId("page-url").textContent = shortened(page.url);
  byId("words").value = "";
  byId("scopes").lastElementChild.title = page.url.startsWith("file:")
    ? "Every page of the folder"
    : `Fetches up to ${figure(server.sitePages)} pages of this site`;
  say(byId("open-error"), null);
  say(byId("page-notes"), page.notes.join(" "));
  drawTree(model);
  drawPicks();
  tree.focus();
}

function drawTree(model) {
  tree.show(model);
  if (!model.children.length)
    tree.root.append(h("li", { role: "none" }, blank("search", "Nothing found")));
  tree.root.parentNode.scrollTop = 0;
}

async function find() {
  const current = finding();
  const model = await members();
  if (current()) drawTree(model);
}

async function back() {
  opening();
  byId("explore").ariaBusy = false;
  const previous = trail.at(-2);
  trail = trail.slice(0, -2);
  if (previous) return open(previous);
  page = null;
  byId("reader").hidden = true;
  byId("chooser").hidden = false;
  chooser.focus();
  await chooser.refresh();
}

/** Pick a place, or unpick it. */
function pick(place) {
  const others = picks.filter((each) => keyOf(each.path) !== keyOf(place.path));
  picks = others.length < picks.length ? others : [...picks, place];
  drawPicks();
  return ask();
}

function drawPicks() {
  const chip = (place, at) => {
    const label = place.name ?? place.text;
    const unpick = () => {
      tree.focus();
      return pick(place);
    };
    return h(
      "li",
      { title: place.text },
      h("b", {}, at + 1),
      h("span", {}, label),
      iconButton("close", `Unpick ${label}`, unpick),
    );
  };
  const hint = h(
    "li",
    { class: "hint" },
    "Click a value to ask for it. Each further click adds a column.",
  );
  byId("picks").replaceChildren(...(picks.length ? picks.map(chip) : [hint]));
  tree.mark(picks.map((place) => keyOf(place.path)));
}

async function ask() {
  const current = asking();
  say(byId("page-notes"), null);
  byId("asking").hidden = !picks.length;
  if (!picks.length) return query.withdraw("explore");
  const paths = picks.map((place) => place.path);
  const found = await post(`open/${page.id}/queries`, { paths, scope }).catch((error) => ({
    error,
  }));
  if (!current()) return;
  byId("asking").hidden = true;
  if (found.queries?.length)
    return query.offer({ text: found.queries[0], over: found.over, writer: "explore" });
  say(
    byId("page-notes"),
    found.error?.message ?? "No query returns these together. Try fewer values, or another scope.",
  );
  query.withdraw("explore");
}

function choose(name) {
  scope = name;
  if (picks.length) ask();
}

const markScope = choices(byId("scopes"), choose, false);
chooser.onChoice((url) => open(url, true));
byId("back").addEventListener("click", back);
byId("words").addEventListener("input", debounced(find, 150));
byId("words").addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown") return;
  event.preventDefault();
  tree.focus();
});
byId("page-view").addEventListener("click", () => showSlides([page.url]));
byId("page-bookmark").addEventListener("click", () => bookmark([page.url]));

/** With one page to offer, there is nothing to choose. */
export async function begin() {
  const pages = await chooser.refresh();
  if (pages.length === 1 && server.sources.length === 1 && !page) await open(pages[0].url, true);
}
