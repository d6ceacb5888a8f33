// One window of rows, as a table.

import { shortened } from "../common/addresses.js";
import { address } from "../common/api.js";
import { arrowsAmong } from "../common/choices.js";
import { figure, h } from "../common/dom.js";
import { icon, iconButton } from "../common/icons.js";

/** A picture that cannot be had leaves its text to stand for it. */
export function thumbnail(url) {
  const onerror = (event) => event.target.remove();
  return h("img", {
    class: "thumbnail",
    src: address("picture", { url }),
    alt: "",
    loading: "lazy",
    onerror,
  });
}

/** A value's text; for a URL, or a link with no label, its address. */
export const caption = ({ text, url }) => (url && (!text || text === url) ? shortened(url) : text);

/** Such as an amount or a date, which is kept on one line. */
const isShort = (cell) => !cell.members && caption(cell).length <= 24;

function value(cell, open) {
  if (cell.members) {
    const members = cell.members.map((member) =>
      h("li", { class: isShort(member) ? "short" : null }, value(member, open)),
    );
    return [
      h(
        "ul",
        { class: "members" },
        members,
        cell.more > 0 && h("li", {}, `${figure(cell.more)} more`),
      ),
    ];
  }
  const kind = caption(cell) === cell.text && cell.text !== cell.url ? "" : "address";
  const text = cell.page
    ? h(
        "button",
        { class: `link ${kind}`, title: cell.page, onclick: () => open(cell.page) },
        caption(cell),
      )
    : h("span", { class: kind, title: cell.url }, caption(cell));
  return [cell.picture && thumbnail(cell.picture), text];
}

export function table(columns, rows, { start, sort, descending, sortBy, open, why }) {
  const numeric = columns.map((_, at) =>
    rows.some((row) => row.cells[at].number) ? "number" : null,
  );
  const heading = (name, at) => {
    const sorted = at === sort ? (descending ? "descending" : "ascending") : null;
    const button = h("button", { onclick: () => sortBy(at) }, name, icon("down"));
    return h("th", { scope: "col", class: numeric[at], "aria-sort": sorted }, button);
  };
  const line = ({ number, cells }, at) =>
    h(
      "tr",
      {},
      h("td", { class: "place" }, figure(start + at + 1)),
      cells.map((cell, column) =>
        h(
          "td",
          { class: `cell ${numeric[column] ?? ""} ${isShort(cell) ? "short" : ""}` },
          value(cell, open),
        ),
      ),
      h(
        "td",
        { class: "why" },
        iconButton("why", `Why row ${start + at + 1}`, () => why(number)),
      ),
    );
  const unseen = (label) => h("th", { scope: "col" }, h("span", { class: "unseen" }, label));
  const made = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, unseen("Row"), columns.map(heading), unseen("Proof"))),
    h("tbody", {}, rows.map(line)),
  );
  arrowsAmong(made, ".why button");
  return made;
}
