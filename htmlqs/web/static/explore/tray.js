// Under the page: the columns picked, the switches, and what to do next.

import { byId, h, singly } from "../common/dom.js";
import { iconButton } from "../common/icons.js";
import { change, clear, picks } from "./picks.js";
import { COLOURS } from "./surface.js";

const nameOf = (column) => column.name ?? "…";

/**
 * `adding` is the column that the next click adds a value to, and `setAdding` changes it. Any
 * `question` stands in place of the `hint`: its text, and then a label and an action for each answer.
 * A page that `isData` has no values to miss, and no links to follow.
 */
export function drawTray({ adding, setAdding, question, hint, records, linked, isData }) {
  const list = byId("columns");
  const focused = list.contains(document.activeElement) && document.activeElement;
  // A name that is being typed is not drawn over.
  if (
    !focused?.matches?.("input") ||
    focused.value === focused.defaultValue ||
    focused.dataset.sent
  ) {
    const place = [...list.querySelectorAll("input, button")].indexOf(focused);
    list.replaceChildren(...picks.columns.map((each, at) => chip(each, at, adding, setAdding)));
    list.querySelectorAll("input, button")[place]?.focus();
  }
  list.hidden = byId("picks-reset").hidden = !picks.columns.length;
  byId("every-record").checked = picks.records ?? records;
  byId("next-pages").checked = picks.nextPages;
  byId("whole-site").checked = picks.wholeSite;
  byId("linked-page").checked = linked;
  for (const id of ["every-record", "next-pages", "linked-page"]) byId(id).disabled = isData;
  list.classList.toggle("of-data", isData);

  const [text, ...answers] = question ?? [hint];
  const buttons = answers.map(([label, action]) =>
    h("button", { class: "link", onclick: singly(action) }, label),
  );
  byId("hint").replaceChildren(
    text,
    ...buttons.flatMap((button, at) => [at ? ", " : " ", button]),
    question ? "?" : "",
  );
}

function chip(column, at, adding, setAdding) {
  const name = nameOf(column);
  const rename = ({ target }) => {
    target.dataset.sent = true;
    change(() => (column.name = target.value.trim() || null));
  };
  const input = h("input", {
    value: name,
    size: name.length + 1,
    spellcheck: false,
    "aria-label": `Name of column ${at + 1}`,
    title: "Rename",
    onchange: rename,
  });
  const made = h(
    "li",
    {},
    input,
    iconButton(
      "plus",
      `Add a missed value to ${name}`,
      () => setAdding(adding === column ? null : column),
      { "aria-pressed": adding === column, "data-does": "add" },
    ),
    iconButton(
      "close",
      `Remove ${name}`,
      singly(() => change(() => (column.clicks = []), `Removed ${name}`)),
    ),
  );
  made.style.background = COLOURS[at % COLOURS.length];
  return made;
}

const SWITCHES = {
  "every-record": "records",
  "next-pages": "nextPages",
  "whole-site": "wholeSite",
};
for (const [id, key] of Object.entries(SWITCHES))
  byId(id).addEventListener("change", ({ target }) => change(() => (picks[key] = target.checked)));
byId("picks-reset").addEventListener("click", () => clear("Cleared the picks"));
