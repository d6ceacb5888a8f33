// The text of the query: coloured, checked by the server as it changes, with mistakes marked.

import { post, server } from "../common/api.js";
import { byId, debounced, h, turns } from "../common/dom.js";

const area = byId("text");
const backdrop = byId("backdrop");
const prolog = byId("prolog");
const LONGEST_COLOURED = 30000;

// Colour only. What a query means, and what is wrong with it, is for the server to say.
const QUOTED = String.raw`(?<quoted>"(?:[^"\\\n]|\\.)*"?)`;
const COLOURS = {
  "HTML-QL": new RegExp(
    String.raw`(?<comment>^[ \t]*%.*)|${QUOTED}|(?<variable>\$[\p{L}_][\p{L}\d_]*)` +
      String.raw`|(?<word>\b[a-z_]+(?=\())|(?<sign>=>|:-|\?-|[{}\[\]<>*!~@]| : )`,
    "gmu",
  ),
  WQL: new RegExp(
    String.raw`${QUOTED}|(?<word>\b(?:${server.keywords.join("|")}|by|\w+(?=\())\b)` +
      String.raw`|(?<variable>\b[A-Z]\d*\b)`,
    "gi",
  ),
};

let language = "HTML-QL";
let mistakes = [];
const checking = turns();

export const text = () => area.value;

export function setText(value) {
  area.value = value;
  edited();
  check();
}

export function onTyping(listener) {
  area.addEventListener("input", listener);
}

function paint() {
  const value = area.value;
  const classes = new Array(value.length + 1).fill("");
  if (value.length < LONGEST_COLOURED) {
    for (const match of value.matchAll(COLOURS[language])) {
      const name = Object.keys(match.groups).find((group) => match.groups[group]);
      classes.fill(name, match.index, match.index + match[0].length);
    }
  }
  for (const { start, end } of mistakes) classes.fill("mistake", start, Math.max(end, start + 1));
  const padded = `${value} `;
  const pieces = document.createDocumentFragment();
  for (let start = 0, end = 1; start < padded.length; end++) {
    if (end < padded.length && classes[end] === classes[start]) continue;
    const piece = padded.slice(start, end);
    const tag = classes[start] === "mistake" ? "mark" : "span";
    pieces.append(classes[start] ? h(tag, { class: classes[start] }, piece) : piece);
    start = end;
  }
  backdrop.replaceChildren(pieces);
}

function edited() {
  checking();
  mistakes = [];
  paint();
}

async function check() {
  checkSoon.cancel();
  const current = checking();
  const value = area.value;
  const found = value.trim() ? await post("check", { text: value }) : { language };
  if (!current()) return;
  language = byId("language").textContent = found.language;
  prolog.textContent = found.prolog ?? "% The Prolog appears here when the query has no mistakes.";
  // The server counts code points, and the browser counts UTF-16 units.
  const characters = [...value];
  const offset = (count) => characters.slice(0, count).join("").length;
  mistakes = (found.mistakes ?? []).map((each) => ({
    ...each,
    start: offset(each.start),
    end: offset(each.end),
  }));
  const unplaced = found.error && !mistakes.length ? [h("li", {}, h("p", {}, found.error))] : [];
  byId("mistakes").replaceChildren(...mistakes.map(listed), ...unplaced);
  area.setAttribute("aria-invalid", Boolean(found.error));
  paint();
}

const checkSoon = debounced(check, 350);

function listed({ message, start, end }) {
  const lines = area.value.slice(0, start).split("\n");
  const goThere = () => {
    area.focus();
    area.setSelectionRange(start, end);
  };
  const place = h("b", {}, `${lines.length}:${lines.at(-1).length + 1}`);
  return h("li", {}, h("button", { onclick: goThere }, place, message));
}

area.addEventListener("input", () => {
  edited();
  checkSoon();
});

byId("show-prolog").addEventListener("click", (event) => {
  prolog.hidden = !prolog.hidden;
  event.currentTarget.setAttribute("aria-expanded", !prolog.hidden);
});
