// A page's model as a tree, for the mouse and the keyboard.

import { counted, figure, h } from "../common/dom.js";
import { icon, iconButton } from "../common/icons.js";
import { caption, thumbnail } from "../results/table.js";
import { COLOURS } from "./surface.js";

const ITEM = "[role=treeitem]";

export class Tree {
  /** The `actions` are those of a `Surface`, and `more(path, start, words)`, which gives members. */
  constructor(root, actions) {
    Object.assign(this, { root, actions, nodes: new WeakMap(), marks: [] });
    root.addEventListener("click", (event) => this.clicked(event));
    root.addEventListener("keydown", (event) => this.pressed(event));
    root.addEventListener("focusin", ({ target }) => this.makeCurrent(target.closest(ITEM)));
  }

  show(model) {
    this.root.replaceChildren(...this.items(model));
    this.makeCurrent(this.root.querySelector(ITEM));
    this.mark(this.marks);
  }

  /** Highlight values. Those that were clicked come first, and have their `click`. */
  mark(marks) {
    this.marks = marks;
    this.byText = Map.groupBy(marks, (mark) => mark.text);
    this.byPath = Map.groupBy(marks, (mark) => String(mark.path));
    for (const item of this.root.querySelectorAll(`${ITEM}[aria-selected]`)) {
      const node = this.nodes.get(item);
      const whole = node.children && this.markOf(wholeSpot(node));
      const mark = whole || this.markOf(textSpot(node)) || this.markOf(addressSpot(node));
      if (!mark && item.ariaSelected === "false") continue;
      item.ariaSelected = Boolean(mark && !mark.rejected);
      item.classList.toggle("whole", Boolean(whole));
      item.style.setProperty("--mark", mark && COLOURS[mark.column % COLOURS.length]);
      if (mark) item.dataset.mark = mark.rejected ? "rejected" : mark.click ? "picked" : "taken";
      else delete item.dataset.mark;
    }
  }

  /** A mark with no path is found by its text, and among equal texts by its element. */
  markOf(spot) {
    if (!spot) return undefined;
    const { text, element, path, whole } = spot;
    const isSame = (mark) => mark.whole === whole && (!mark.click || mark.text === text);
    const here = this.byPath.get(String(path))?.find(isSame);
    if (here || whole) return here;
    return this.byText.get(text)?.find((mark) => {
      if (mark.path) return false;
      if (element === undefined || mark.element === undefined) return true;
      return mark.element <= element && element <= (mark.last ?? mark.element);
    });
  }

  focus() {
    this.current?.focus({ preventScroll: true });
  }

  makeCurrent(item) {
    if (this.current) this.current.tabIndex = -1;
    this.current = item;
    if (item) item.tabIndex = 0;
  }

  items({ children, next, words, size, path }) {
    const items = children.map((child) => this.item(child));
    if (next === undefined) return items;
    const more = h(
      "li",
      { role: "treeitem", tabindex: -1, class: "more" },
      h("div", { class: "line" }, `Show ${figure(size - next)} more`),
    );
    this.nodes.set(more, { rest: [path, next, words] });
    return [...items, more];
  }

  item(node) {
    const label = [node.name, node.value].filter(Boolean).map(caption).join(": ");
    const item = h("li", {
      role: "treeitem",
      tabindex: -1,
      "aria-selected": false,
      "aria-label": label || (node.children ? counted(node.size, "item") : "empty"),
    });
    this.nodes.set(item, node);
    const line = h("div", { class: "line" });
    item.append(line);
    if (node.name) line.append(shown(node.name, "name"));
    if (node.value) line.append(shown(node.value, "value"));
    if (linkOf(node))
      line.append(
        iconButton("go", "Open this link", null, { tabindex: -1, "data-does": "follow" }),
      );
    if (!node.children) return item;
    item.classList.add(node.compact ? "compact" : "branch");
    item.ariaExpanded = !node.closed;
    line.prepend(h("span", { class: "twisty", "data-does": "toggle" }, icon("down")));
    if (!node.name)
      line.append(h("span", { class: "size", "data-does": "toggle" }, counted(node.size, "item")));
    line.append(h("span", { class: "all", "data-does": "whole", "aria-hidden": true }, "Pick all"));
    item.append(h("ul", { role: "group" }, this.items(node)));
    return item;
  }

  clicked({ target }) {
    const item = target.closest(".line")?.parentNode;
    if (item) this.act(item, target.closest("[data-does]")?.dataset.does);
  }

  async act(item, action) {
    const node = this.nodes.get(item);
    if (node.rest) return this.extend(item, node);
    if (action === "follow") return linkOf(node) && this.actions.follow(linkOf(node));
    const mode = this.actions.mode();
    if (action === "toggle" || (action !== "whole" && !node.name && !node.value))
      return void (item.ariaExpanded = item.ariaExpanded !== "true");
    if (mode === "open") return this.actions.follow(linkOf(node));
    const isAddress = mode === "address" || !textSpot(node);
    const spot =
      action === "whole" && node.children
        ? wholeSpot(node)
        : isAddress
          ? addressSpot(node)
          : textSpot(node);
    if (spot) this.actions.pick(spot, this.markOf(spot));
  }

  async extend(item, node) {
    const items = this.items(await this.actions.more(...node.rest));
    if (!item.isConnected) return;
    item.replaceWith(...items);
    items[0]?.focus();
    this.mark(this.marks);
  }

  pressed(event) {
    const item = event.target.closest(ITEM);
    if (!item || event.ctrlKey || event.metaKey || event.altKey) return;
    // A compact row has no line of its own to stand on.
    const stops = () => [
      ...this.root.querySelectorAll(`${ITEM}:not(.compact, [aria-expanded=false] *)`),
    ];
    const move = (step) => {
      const all = stops();
      all[all.indexOf(item) + step]?.focus();
    };
    const pick = () => this.act(item, event.shiftKey ? "whole" : undefined);
    const action = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      ArrowRight: () => (item.ariaExpanded === "false" ? this.act(item, "toggle") : move(1)),
      ArrowLeft: () =>
        item.ariaExpanded === "true"
          ? this.act(item, "toggle")
          : item.parentNode.closest(".branch")?.focus(),
      Home: () => stops()[0].focus(),
      End: () => stops().at(-1).focus(),
      Enter: pick,
      " ": pick,
      o: () => this.act(item, "follow"),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

const linkOf = (node) => node.value?.page ?? node.name?.page;

/** What a click on a line of the tree can take: its text, its address, or all that is under it. */
function textSpot({ name, value, element, place: path }) {
  const { text, picture } = value ?? name ?? {};
  return text && !picture ? { text, element, path, part: true, label: value && name?.text } : null;
}

function addressSpot({ name, value, element, place: path }) {
  const { url, picture } = value ?? name ?? {};
  return url || picture ? { text: url ?? picture, element, path, address: true } : null;
}

const wholeSpot = ({ name, size, path }) => ({
  text: name?.text ?? counted(size, "item"),
  path,
  whole: true,
  label: name?.text,
});

function shown(cell, role) {
  const kind = cell.url ? " linked" : "";
  return h(
    "span",
    { class: role + kind, title: cell.url },
    cell.picture && thumbnail(cell.picture),
    caption(cell) || "–",
  );
}
