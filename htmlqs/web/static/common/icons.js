// Line icons, on a grid of 24.

import { h, svg } from "./dom.js";

const PATHS = {
  blocks: "M4 4h6v6H4zM14 14h6v6h-6zM7 10v7h7M10 7h7v7",
  book: "M12 6c-2-1.5-5-2-8-1.5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-13c-3-.5-6 0-8 1.5zM12 6v13",
  bookmark: "M6 4h12v16l-6-4-6 4z",
  close: "M6 6l12 12M18 6L6 18",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6z",
  first: "M17 6l-6 6 6 6M7 6v12",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  folder: "M3 6h6l2 2h10v11H3z",
  go: "M7 17L17 7M9 7h8v8",
  last: "M7 6l6 6-6 6M17 6v12",
  left: "M15 6l-6 6 6 6",
  minus: "M5 12h14",
  page: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  play: "M7 5l12 7-12 7z",
  plus: "M12 5v14M5 12h14",
  pointer: "M5 4l14 6-6 3-3 6z",
  right: "M9 6l6 6-6 6",
  search: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l4 4",
  slides: "M3 5h18v12H3zM8 21h8M10 8.5l4 2.5-4 2.5z",
  stop: "M6 6h12v12H6z",
  table: "M3 5h18v14H3zM3 10h18M9 5v14",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  why: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 115 0c0 2-2.5 2-2.5 4M12 16.5v.1",
};

export const icon = (name) =>
  svg(
    "svg",
    { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );

export const iconButton = (name, label, onclick, attributes = {}) =>
  h(
    "button",
    { class: "icon", "aria-label": label, title: label, onclick, ...attributes },
    icon(name),
  );

/** What fills a pane that has nothing to show yet. */
export const blank = (name, title, advice) =>
  h("div", { class: "blank" }, icon(name), h("h3", {}, title), advice && h("p", {}, advice));

export function drawIcons() {
  for (const node of document.querySelectorAll("[data-icon]"))
    node.prepend(icon(node.dataset.icon));
}
