// Menus that drop from a button.

import { arrowsAmong } from "./choices.js";
import { h } from "./dom.js";

/** Fills a button's popover each time it opens. `entries()` gives `[label, detail, action]`s. */
export function dropsMenu(button, entries) {
  const menu = button.popoverTargetElement;
  const entry = ([label, detail, action], at) => {
    const onclick = () => {
      menu.hidePopover();
      return action();
    };
    const texts = [h("span", {}, label), h("small", {}, detail)];
    return h("button", { onclick, autofocus: at ? null : "" }, texts);
  };
  arrowsAmong(menu, "button");
  menu.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    menu.replaceChildren(...entries().map(entry));
    const { right, bottom } = button.getBoundingClientRect();
    menu.style.right = `${document.documentElement.clientWidth - right}px`;
    menu.style.top = `${Math.max(8, Math.min(bottom + 4, innerHeight - 330))}px`;
  });
}
