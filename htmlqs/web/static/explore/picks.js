// What the user has picked: columns, each with its clicks, and the switches. It outlasts a reload.
//
// A click is a spot on a page: `text`, and `element` if that is known. `address` says that the text
// is a link's address, and `part` that it is only a part of the element's text.

import { toast } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";

const none = () => ({ columns: [], records: null, nextPages: false, wholeSite: false });
const listeners = [];

export let picks = recall("picks", none());

export const onChange = (listener) => listeners.push(listener);

/** Make a change, and have the query written again. With a message, it can be undone. */
export function change(action, message) {
  const before = structuredClone(picks);
  action();
  picks.columns = picks.columns.filter(({ clicks }) => clicks.some((click) => !click.rejected));
  for (const { clicks } of picks.columns) clicks.sort((a, b) => !!a.rejected - !!b.rejected);
  if (!picks.columns.length && before.columns.length) picks = none();
  remember("picks", picks);
  for (const listener of listeners) listener();
  if (message) toast(message, () => change(() => (picks = before)));
}

/** Take the names that the server gave or corrected. The query has them already. */
export function settleNames(names) {
  picks.columns.forEach((column, at) =>
    Object.assign(column, { name: names[at], undecided: false }),
  );
  remember("picks", picks);
}

export const clear = (message) => change(() => (picks = none()), message);

/** Every click on this copy of a page, with the place of its column. */
export const clicksOn = (page) =>
  picks.columns.flatMap(({ clicks }, column) =>
    clicks
      .filter((click) => click.page === page.url && click.version === page.version)
      .map((click) => ({ ...click, column, click })),
  );

/** A spot as a click of a column. One of a linked page says which list led there. */
export const clickFor = (column, page, spot) => ({
  ...spot,
  page: page.url,
  version: page.version,
  linkedFrom: column.linked ? (page.from ?? column.clicks[0]?.linkedFrom) : null,
});

/** Move a click to a column, which may be a new one. */
export function move(click, column) {
  forget(click);
  column.clicks.push(click);
  if (!picks.columns.includes(column)) picks.columns.push(column);
}

export function forget(click) {
  for (const column of picks.columns) column.clicks = column.clicks.filter((c) => c !== click);
}

export const hasLinked = () => picks.columns.some((column) => column.linked);
