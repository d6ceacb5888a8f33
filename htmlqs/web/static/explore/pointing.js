// What a click on the open page means, in either view, and what is highlighted there.

import { choices } from "../common/choices.js";
import { byId, say, toast } from "../common/dom.js";
import { learn } from "./learning.js";
import {
  change,
  clear,
  clickFor,
  clicksOn,
  forget,
  hasLinked,
  move,
  onChange,
  picks,
} from "./picks.js";
import { drawTray } from "./tray.js";

const HINTS = {
  first: "Click a value that you want, or drag over a part of one.",
  text: "Click another value for a new column. Click a highlighted one if it is wrong.",
  address: "Click a link or a picture to take its address.",
  open: "Click a link to open its page. Your picks stay.",
  linked: "Click the values that each row should take from its linked page.",
  data: "Click a value. Each record gives a row, and each name that you click a column.",
  everyRecord: "Every record is taken. To leave some out, add a condition to the query.",
};

/** The page that is open, and `draw(marks)`, which highlights values in its views. */
let page, draw;
/** What the query takes on that page, or null while that is not known. */
let taken = null;
let records = false;
/** The column that the next click is for, if the user has chosen one; and the last click. */
let adding = null;
let latest = null;

/** What a click does: it takes a `text` or an `address`, or `open`s a link. */
export let mode = "text";

function setMode(name) {
  markMode((mode = name));
  refresh();
}

/** Start on a page. It `isLinked` if its values are to be joined to the list that it came `from`. */
export function pointAt(opened, drawMarks) {
  [page, draw, taken, latest] = [opened, drawMarks, null, null];
  setMode("text");
  return relearn(false);
}

/** A click: on a value picked before it undoes that, and on one that the query takes it rejects it. */
export function pick(spot, mark) {
  if (!page.hasMarkup && mark && !mark.click) return toast(HINTS.everyRecord);
  const into = picks.columns.includes(adding) ? adding : null;
  [adding, latest] = [null, null];
  markMode((mode = "text"));
  if (mark?.click) return change(() => forget(mark.click));
  if (into) return change(() => into.clicks.push(clickFor(into, page, spot)));
  if (mark) {
    const column = picks.columns[mark.column];
    const wrong = { ...spot, rejected: true };
    return change(() => column.clicks.push(clickFor(column, page, wrong)));
  }
  if (isUnrelated()) clear("Started again, as the picks were on another kind of page");
  const column = { ...newColumn(), undecided: true };
  latest = clickFor(column, page, spot);
  change(() => move(latest, column));
}

const newColumn = () => ({ name: null, linked: Boolean(page.isLinked), clicks: [] });

const isUnrelated = () =>
  picks.columns.length &&
  !page.isLinked &&
  (taken?.length === 0 || !page.hasMarkup) &&
  !picks.columns.some(({ clicks }) =>
    clicks.some((c) => [c.page, c.linkedFrom].includes(page.url)),
  );

/** The other columns that the latest click may have been meant for. */
function alternatives() {
  const own = picks.columns.find(({ clicks }) => clicks.includes(latest));
  if (!own?.name || mode !== "text" || !page.hasMarkup) return null;
  const choice = (label, column) => [label, () => change(() => move(latest, column))];
  if (own.clicks.length > 1)
    return [`Another example of ${own.name}. Or is it`, choice("a new column", newColumn())];
  const others = picks.columns.filter((column) => column !== own && column.linked === own.linked);
  const choices = others.map((column) => choice(column.name, column));
  return others.length ? ["A new column. Or is it a missed value of", ...choices] : null;
}

async function relearn(changed) {
  refresh();
  const learnt = await learn(page, changed);
  if (!learnt) return;
  if (learnt.continues !== undefined)
    return change(() => move(picks.columns.at(-1).clicks[0], picks.columns[learnt.continues]));
  taken = learnt.taken;
  records = Boolean(learnt.records);
  refresh();
}

function hint() {
  if (adding) return `Click a value that ${adding.name} missed.`;
  if (mode !== "text") return HINTS[mode];
  if (!page.hasMarkup) return HINTS.data;
  if (page.isLinked && !hasLinked()) return HINTS.linked;
  return picks.columns.length ? HINTS.text : HINTS.first;
}

function refresh() {
  if (!page) return;
  draw([...clicksOn(page), ...(taken ?? [])]);
  const setAdding = (column) => {
    [adding, latest] = [column, null];
    setMode(column?.clicks[0].address ? "address" : "text");
  };
  drawTray({
    adding,
    setAdding,
    question: alternatives(),
    hint: hint(),
    records,
    isData: !page.hasMarkup,
    linked: Boolean(page.isLinked || hasLinked()),
  });
}

/** On a list this asks for the link to follow. Turned off, it drops the linked page's columns. */
function setLinked({ target: { checked } }) {
  if (checked && !page.from) return setMode("open");
  page.isLinked = checked;
  history.replaceState({ ...history.state, isLinked: checked }, "");
  if (checked || !hasLinked()) return refresh();
  change(
    () => (picks.columns = picks.columns.filter((column) => !column.linked)),
    "Removed the columns of the linked page",
  );
}

const markMode = choices(byId("modes"), setMode);
byId("linked-page").addEventListener("change", setLinked);

let columnCount = picks.columns.length;
onChange(() => {
  // Marks name their columns by place, so they are stale once a column has gone.
  if (picks.columns.length < columnCount) taken = null;
  columnCount = picks.columns.length;
  say(byId("page-notes"), null);
  if (page) relearn(true);
});
