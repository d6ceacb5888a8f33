// Explore: opening a page, its two views, and the way back. The browser's history holds the trail.

import { lastPart, shortened } from "../common/addresses.js";
import { post, server } from "../common/api.js";
import { choices } from "../common/choices.js";
import { byId, debounced, h, say, toast, turns } from "../common/dom.js";
import { blank } from "../common/icons.js";
import { recall, remember } from "../common/memory.js";
import * as query from "../query/query.js";
import { bookmark } from "../saved/bookmarks.js";
import * as chooser from "./chooser.js";
import { picks } from "./picks.js";
import * as pointing from "./pointing.js";
import { Surface } from "./surface.js";
import { Tree } from "./tree.js";

const [opening, finding] = [turns(), turns()];
let page = null;
let view = recall("view", "page");
/** The page whose tree is drawn. It is asked for only when it is to be seen. */
let inTree = null;

const members = (path = [], start = 0, words = byId("words").value) =>
  post("tree", { url: page.url, path, start, words });
const actions = { mode: () => pointing.mode, pick: pointing.pick, follow };
const tree = new Tree(byId("tree"), { ...actions, more: members });
const surface = new Surface(byId("surface"), actions);

function follow(url, isFrame = false) {
  if (!url) return toast("That is not a link");
  const isOnList = page.hasMarkup && !page.isLinked && picks.columns.some(({ linked }) => !linked);
  return go(isFrame ? { url } : { url, from: page.url, isLinked: isOnList });
}

/** Open a page. An address that the user `typed` may be a private one, unlike a link. */
export const open = (url, typed = false) => go({ url }, typed);

async function go(place, typed) {
  if (!(await arrive(place, typed))) return;
  history.pushState({ ...place, url: page?.url, hasBefore: true }, "");
  if (page && view === "tree") tree.focus();
}

/** Show a place of the trail: a page, or with no `url` the list of pages. True if it is shown. */
async function arrive({ url, from, isLinked }, typed = false) {
  const current = opening();
  byId("explore").ariaBusy = Boolean(url);
  try {
    const opened = url && (await post("open", { url, typed }));
    if (!current()) return false;
    await (opened ? show({ ...opened, from, isLinked }) : showChooser());
    return true;
  } catch (error) {
    if (current()) say(byId(page ? "page-notes" : "open-error"), error.message);
    return false;
  } finally {
    if (current()) byId("explore").ariaBusy = false;
  }
}

function showChooser() {
  page = null;
  byId("reader").hidden = true;
  byId("chooser").hidden = false;
  chooser.refresh();
}

async function show(opened) {
  page = opened;
  finding();
  tree.show({ children: [] });
  byId("chooser").hidden = true;
  byId("reader").hidden = false;
  byId("page-title").textContent = page.title || lastPart(page.url);
  byId("page-url").textContent = shortened(page.url);
  byId("words").value = "";
  say(byId("open-error"), null);
  say(byId("page-notes"), page.notes.join(" "));
  query.suggestPage(page.url);
  surface.show(page.url);
  pointing.pointAt(page, (marks) => [surface, tree].forEach((each) => each.mark(marks)));
  await showView(page.hasMarkup ? view : "tree");
}

async function showView(name) {
  markView(name);
  byId("surface").hidden = byId("plain").hidden = name !== "page";
  byId("tree-view").hidden = name !== "tree";
  if (name === "tree" && inTree !== page) await drawTree();
}

async function drawTree() {
  const current = finding();
  const model = await members();
  if (!current()) return;
  inTree = page;
  tree.show(model);
  if (!model.children.length)
    tree.root.append(h("li", { role: "none" }, blank("search", "Nothing found")));
  tree.root.parentNode.scrollTop = 0;
}

const markView = choices(byId("page-views"), (name) => {
  remember("view", (view = name));
  showView(name);
});
const allPages = () => go({}).then(chooser.focus);
chooser.onChoice((url) => open(url, true));
byId("back").addEventListener("click", () =>
  history.state?.hasBefore ? history.back() : allPages(),
);
byId("all-pages").addEventListener("click", allPages);
byId("words").addEventListener("input", debounced(drawTree, 150));
byId("words").addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown") return;
  event.preventDefault();
  tree.focus();
});
byId("plain").addEventListener("click", ({ currentTarget: button }) => {
  surface.setPlain((button.ariaPressed = button.ariaPressed !== "true"));
});
byId("page-bookmark").addEventListener("click", () => bookmark([page.url]));
window.addEventListener("popstate", ({ state }) => arrive(state ?? {}));

/** Start where this tab left off. With one page to offer, there is nothing to choose. */
export async function begin() {
  if (history.state?.url && (await arrive(history.state))) return;
  const pages = await chooser.refresh();
  const [first, ...others] = server.sources;
  const only = first?.startsWith("http") ? first : pages.length === 1 && pages[0].url;
  if (history.state || others.length || !first || !only) return;
  if (await arrive({ url: only }, true)) history.replaceState({ url: page.url }, "");
}
