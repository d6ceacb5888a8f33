// A run's answers: which head, view, order and rows are shown, and what can be done with them.

import { download, get, server } from "../common/api.js";
import { bookmark } from "../saved/bookmarks.js";
import { choices } from "../common/choices.js";
import { byId, counted, figure, h, turns } from "../common/dom.js";
import { graph } from "./graph.js";
import { blank } from "../common/icons.js";
import { dropsMenu } from "../common/menu.js";
import { showProof } from "./proof.js";
import { showSlides } from "./slides.js";
import { table } from "./table.js";

const SIZE = 100;
const FORMAT_NAMES = {
  csv: "CSV",
  xlsx: "Excel",
  json: "JSON",
  jsonl: "JSON Lines",
  parquet: "Parquet",
  html: "Web page",
  table: "Plain text",
  cm: "HTML-CM",
  prolog: "Prolog facts",
};

const answer = byId("answer");
const turn = turns();
let run, heads, place, view, start, sort, descending;

const head = () => heads[place];
const path = (what) => `runs/${run}/${place}/${what}`;
const order = () => ({ sort, descending: descending ? 1 : null });

/** Show something in place of answers. */
export function replace(content) {
  turn();
  byId("tools").hidden = byId("pager").hidden = true;
  byId("gaps").replaceChildren();
  answer.classList.remove("waiting");
  answer.replaceChildren(content);
}

export async function show(id, given) {
  if (!given.length) return replace(blank("table", "No rows"));
  [run, heads] = [id, given];
  byId("heads").hidden = heads.length < 2;
  byId("heads").replaceChildren(
    ...heads.map((each) => h("option", {}, `${each.name} (${figure(each.count)})`)),
  );
  await showHead(0);
}

async function showHead(number) {
  [place, start, sort, descending] = [number, 0, null, false];
  view = view === "graph" && head().hasGraph ? "graph" : "table";
  await draw();
}

async function draw() {
  const current = turn();
  answer.classList.add("waiting");
  const content = await (view === "graph" ? drawnGraph() : drawnTable()).catch((error) =>
    h("p", { class: "notice bad", role: "alert" }, error.message),
  );
  if (!current()) return;
  const focused = [...answer.querySelectorAll("th button")].indexOf(document.activeElement);
  answer.classList.remove("waiting");
  answer.replaceChildren(content);
  answer.scrollTop = 0;
  answer.querySelectorAll("th button")[focused]?.focus();
  drawControls();
  byId("gaps").replaceChildren(...head().gaps.map(gap));
}

/** How many rows or pages lack a column, with a way to the first such page. */
function gap({ column, rows, pages, ofPages, first }) {
  const { count } = head();
  const onPages = `on ${figure(pages)} of ${counted(ofPages, "page")}`;
  const inRows = `in ${figure(rows)} of ${counted(count, "row")}`;
  const where = count === ofPages ? onPages : ofPages > 1 ? `${inRows}, ${onPages}` : inRows;
  const onclick = () => document.dispatchEvent(new CustomEvent("explore", { detail: first }));
  return h(
    "p",
    { class: "notice" },
    h("b", {}, column),
    ` is missing ${where}. `,
    first && ofPages > 1 && h("button", { class: "link", onclick }, "Open the first"),
  );
}

const drawnGraph = async () => graph(await get(path("graph")), (url) => showSlides([url]));

async function drawnTable() {
  if (!head().count) return blank("search", "No rows", "Nothing in these pages matches the query.");
  const { rows } = await get(path("rows"), { start, size: SIZE, ...order() });
  return table(head().columns, rows, {
    start,
    sort,
    descending,
    sortBy,
    open: (url) => showSlides([url]),
    why: (row) => showProof(path(`proof/${row}`), order()),
  });
}

/** Ascending, then descending, then the query's own order. */
async function sortBy(column) {
  const next = sort !== column ? [column, false] : descending ? [null, false] : [column, true];
  const current = turn();
  // A column that `order` refuses to sort is refused here, and the table stays as it is.
  await get(path("rows"), { size: 0, sort: next[0], descending: next[1] ? 1 : null });
  if (!current()) return;
  [sort, descending] = next;
  start = 0;
  draw();
}

function drawControls() {
  const { count, hasGraph, hasPages } = head();
  byId("tools").hidden = false;
  byId("views").hidden = !hasGraph;
  byId("slide-show").hidden = byId("bookmark-all").hidden = !hasPages;
  markView(view);
  const end = Math.min(start + SIZE, count);
  byId("pager").hidden = view !== "table" || count <= SIZE;
  byId("range").textContent = `${figure(start + 1)}–${figure(end)} of ${counted(count, "row")}`;
  for (const id of ["first", "previous"]) byId(id).ariaDisabled = start === 0;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = end === count;
}

function goTo(row) {
  const first = Math.floor(Math.max(0, Math.min(row, head().count - 1)) / SIZE) * SIZE;
  if (first === start) return;
  start = first;
  draw();
}

const markView = choices(byId("views"), (name) => {
  view = name;
  draw();
});
const pages = async () => (await get(path("pages"), order())).pages;

byId("heads").addEventListener("change", (event) => showHead(event.target.selectedIndex));
byId("first").addEventListener("click", () => goTo(0));
byId("previous").addEventListener("click", () => goTo(start - SIZE));
byId("next").addEventListener("click", () => goTo(start + SIZE));
byId("last").addEventListener("click", () => goTo(Infinity));
byId("slide-show").addEventListener("click", async () => showSlides(await pages()));
byId("bookmark-all").addEventListener("click", async () => bookmark(await pages()));

const known = Object.keys(FORMAT_NAMES);
dropsMenu(byId("download"), () =>
  server.formats
    .toSorted((a, b) => known.indexOf(a) - known.indexOf(b))
    .map((format) => [
      FORMAT_NAMES[format] ?? format,
      format,
      () => download(path("download"), { format }),
    ]),
);
