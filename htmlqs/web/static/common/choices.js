// Tabs and radio groups: one stop for Tab, and arrows inside.

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * Makes the buttons of a group a choice of one, and gives the function that marks one by its name.
 * Where choosing has a cost, `eager` is false: arrows then move, and Enter or Space chooses.
 */
export function choices(group, chosen, eager = true) {
  const state = group.role === "tablist" ? "aria-selected" : "aria-checked";
  const buttons = () => [...group.querySelectorAll("[role=tab], [role=radio]")];
  const nameOf = (button) => button.dataset.value ?? button.getAttribute("aria-controls");

  function mark(name) {
    for (const button of buttons()) {
      button.setAttribute(state, nameOf(button) === name);
      button.tabIndex = nameOf(button) === name ? 0 : -1;
    }
  }

  group.addEventListener("click", (event) => {
    const button = buttons().find((each) => each.contains(event.target));
    if (!button) return;
    mark(nameOf(button));
    chosen(nameOf(button));
  });
  group.addEventListener("keydown", (event) => {
    const all = buttons();
    const place = all.indexOf(event.target);
    if (place < 0 || !(event.key in STEPS)) return;
    event.preventDefault();
    const next = all.at((place + STEPS[event.key]) % all.length);
    next.focus();
    if (eager) next.click();
  });
  return mark;
}

/** Up and down arrows move among the elements of a list that match a selector. */
export function arrowsAmong(list, selector) {
  list.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const all = [...list.querySelectorAll(selector)];
    const next = step && all[all.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}
