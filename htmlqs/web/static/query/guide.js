// A crib of both languages, with queries to try on any site.

import { server } from "../common/api.js";
import { h } from "../common/dom.js";
import * as query from "./query.js";

const EXAMPLES = [
  ["Every page and its title", "$Page : {Title=>$Title}"],
  ["Which page links to which", "$From : {*<$_Link>}, $To = page($_Link)"],
  ["Every picture", "$Page : {*Image=>$Picture}"],
  [
    "The pages most linked to, in WQL",
    "Select L.URL, count(D)\nFrom WebDB\nWhere D contains Link L\nGroup by L.URL\nOrder by 2 desc",
  ],
];
const CRIBS = {
  "HTML-QL": [
    ["{Fare=>$F}", "a member named Fare; $F takes its value"],
    ["{*Fare=>$F}", "the same, at any depth"],
    ["{*{Route=>$R, Fare=>$F}}", "two cells of one row"],
    ["{*Next<$U>}", "a link, by its label and URL"],
    ['{*~"from $A to *"}', "a text with these words"],
    ["{!*Car deck=>yes}", "no such member"],
    ["$U : {…}", "match the page at $U"],
    ["name : {$X} :- …", "a rule, which may read itself"],
    ["optional(…), first(…)", "if there is one; the first only"],
    ["expect($F > 0)", "report the rows for which this fails"],
    ["order($F, desc), limit(10)", "sort, and keep the first rows"],
  ],
  WQL: [
    ['D.URL like "*/news/*"', "the whole value, with wildcards"],
    ['D.Keyword mentions "a or b"', "words of the page"],
    ["D contains Table T", "also Form, Image and Link"],
    ["L.URL = D2.URL Depth 3", "D2 is at most three links away"],
    ["Group by, Order by, Limit", "as in SQL"],
  ],
  Keys: [
    ["Ctrl+Enter", "run the query"],
    ["Esc", "cancel the run, or close a dialog"],
    ["↑ ↓ ← →", "move in the tree, and open or close a part"],
    ["Enter", "pick a value in the tree; with Shift, a whole part"],
    ["O", "open the link in the tree"],
  ],
  Functions: server.functions,
};

const example = ([title, text]) =>
  h(
    "li",
    {},
    h(
      "button",
      {
        class: "entry",
        onclick: () => query.offer({ text, over: query.manyPages(), writer: "guide" }),
      },
      h("b", {}, title),
      h("small", {}, text),
    ),
  );

const crib = ([title, rows]) => [
  h("div", { class: "section-head" }, h("h2", {}, title)),
  h(
    "dl",
    {},
    rows.flatMap(([written, meaning]) => [h("dt", {}, written), h("dd", {}, meaning)]),
  ),
];

document
  .querySelector("#guide .prose")
  .append(
    h("div", { class: "section-head" }, h("h2", {}, "Try one")),
    h("ul", { class: "list" }, EXAMPLES.map(example)),
    ...Object.entries(CRIBS).flatMap(crib),
  );
