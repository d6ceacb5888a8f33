// The page as it looks: it shows what a click would take, reports clicks, and highlights values.

import { toast } from "../common/dom.js";
import { framed } from "../common/frame.js";
import { addressSpot, caretAt, finder, LINK, NUMBER, spotOf, valueAround } from "./spots.js";

/** A narrower pane shows a styled page smaller, so that it keeps the layout that it has on a desktop. */
const NARROWEST = 860;
const SMALLEST = 0.7;
export const COLOURS = ["#8fe3d6", "#ffd97a", "#c9b8ff", "#9fd0ff", "#ffb8d6", "#c4e88a"];

const STYLE = `
* { cursor: pointer !important; user-select: text !important; -webkit-user-drag: none }
::highlight(htmlqs-hover) { background: #0b726d; color: #fff }
::highlight(htmlqs-picked) { text-decoration: underline 2px #1a212b }
::highlight(htmlqs-rejected) { background: #fdeeee; color: #b9272a; text-decoration: line-through }
[data-htmlqs-mark] { outline: 2px dashed #b9272a !important; outline-offset: 1px }
${COLOURS.map(
  (colour, at) => `::highlight(htmlqs-${at}) { background: ${colour}; color: #1a212b }
  [data-htmlqs-mark="${at}"] { outline: 3px solid ${colour} !important }`,
).join("\n")}
[data-htmlqs-hover] { outline: 2px solid #0b726d !important }`;

export class Surface {
  /**
   * `actions.mode()` says what a click does: `text`, `address` or `open`. `pick(spot, mark)` is told
   * of a click and of any mark under it, and `follow(url, isFrame)` of a link to open.
   */
  constructor(root, actions) {
    Object.assign(this, { root, actions, marks: [], placed: [] });
    new ResizeObserver(() => {
      root.style.setProperty(
        "--scale",
        Math.min(1, Math.max(SMALLEST, root.clientWidth / NARROWEST)),
      );
    }).observe(root);
  }

  show(url) {
    Object.assign(this, { page: null, marks: [], placed: [] });
    const frame = framed(url, (page, own) => {
      if (page === frame.contentDocument) this.prepare(page);
      else page.addEventListener("click", () => this.actions.follow(own, true));
    });
    this.root.ariaBusy = true;
    this.root.replaceChildren(frame);
  }

  prepare(page) {
    const numbered = [...page.querySelectorAll(`[${NUMBER}]`)].reverse();
    this.root.ariaBusy = false;
    if (!numbered.length) {
      this.root.classList.add("unstyled");
      return page.addEventListener("click", () => toast("This file's values are picked in Tree"));
    }
    this.page = page;
    this.finders = new Map();
    this.elements = new Map(numbered.map((each) => [Number(each.getAttribute(NUMBER)), each]));
    this.sheets = page.querySelectorAll(`link[${NUMBER}], style[${NUMBER}]`);
    this.root.classList.toggle("unstyled", !this.sheets.length);
    page.head.append(Object.assign(page.createElement("style"), { textContent: STYLE }));
    page.addEventListener("click", (event) => this.clicked(event));
    page.addEventListener("mousemove", (event) => this.hover(event.buttons ? {} : this.at(event)));
    page.documentElement.addEventListener("mouseleave", () => this.hover({}));
    // The keys of our own page go on working after a click in this one.
    page.addEventListener("keydown", (event) =>
      document.dispatchEvent(new KeyboardEvent("keydown", event)),
    );
    this.setPlain(this.plain);
    this.mark(this.marks);
  }

  /** Without its style sheets, a page shows what they fold away or cover up. */
  setPlain(plain) {
    this.plain = plain;
    for (const sheet of this.page ? this.sheets : []) {
      sheet.dataset.media ??= sheet.media;
      sheet.media = plain ? "not all" : sheet.dataset.media;
    }
  }

  /** What the pointer is on: an `element` that has an address, or a `range` of text; and a `mark`. */
  at(event) {
    const { target } = event;
    const mode = this.actions.mode();
    const picture = target.closest("img[src]");
    const element = mode === "text" ? picture : (target.closest(`[${LINK}]`) ?? picture);
    if (element)
      return {
        element,
        mark: this.placed.find(
          (each) => each.outlined?.contains(element) || element.contains(each.outlined ?? null),
        )?.mark,
      };
    const caret = mode === "text" && caretAt(event);
    if (!caret) return {};
    const isUnder = ({ range }) => range?.isPointInRange(...caret);
    return this.placed.find(isUnder) ?? { range: valueAround(caret[0]) };
  }

  hover({ element, range }) {
    this.hovered?.removeAttribute("data-htmlqs-hover");
    (this.hovered = element)?.setAttribute("data-htmlqs-hover", "");
    this.paint("hover", range ? [range] : [], 2);
  }

  clicked(event) {
    if (event.detail > 1) return;
    const selection = this.page.getSelection();
    if (selection.toString().trim()) {
      this.actions.pick(spotOf(selection.getRangeAt(0)));
      return selection.removeAllRanges();
    }
    const { element, range, mark } = this.at(event);
    this.hover({});
    if (this.actions.mode() === "open") this.actions.follow(element?.getAttribute(LINK));
    else if (element || range)
      this.actions.pick(element ? addressSpot(element) : spotOf(range), mark);
  }

  /** Highlight values. Those that were clicked come first, and have their `click`. */
  mark(marks) {
    this.marks = marks;
    if (!this.page) return;
    for (const { outlined } of this.placed) outlined?.removeAttribute("data-htmlqs-mark");
    this.placed = marks.map((mark) => ({ mark, ...this.place(mark) }));
    const colourOf = ({ column, rejected }) => (rejected ? "rejected" : column % COLOURS.length);
    const ranges = (test) =>
      this.placed.filter(({ mark, range }) => range && test(mark)).map(({ range }) => range);
    for (const name of [...COLOURS.keys(), "rejected"])
      this.paint(
        name,
        ranges((mark) => colourOf(mark) === name),
        name === "rejected" ? 1 : 0,
      );
    this.paint(
      "picked",
      ranges((mark) => mark.click && !mark.rejected),
      1,
    );
    for (const { mark, outlined } of this.placed.toReversed())
      outlined?.setAttribute("data-htmlqs-mark", colourOf(mark));
  }

  /** The `range` of a value's text; or, for an address, the element to be `outlined`. */
  place({ element: number, text }) {
    const element = this.elements.get(number);
    if (number === undefined) return text ? { range: this.find(text, this.page.body) } : {};
    if (!element) return {};
    const range = this.find(text, element);
    if (range) return { range };
    if (/^(https?|file|mailto):/.test(text) || !element.textContent.trim())
      return { outlined: element };
    const whole = this.page.createRange();
    whole.selectNodeContents(element);
    return { range: whole };
  }

  find(text, element) {
    if (!this.finders.has(element)) this.finders.set(element, finder(element));
    return this.finders.get(element)(text);
  }

  paint(name, ranges, priority) {
    const { CSS, Highlight } = this.page.defaultView;
    CSS.highlights.set(`htmlqs-${name}`, Object.assign(new Highlight(...ranges), { priority }));
  }
}
