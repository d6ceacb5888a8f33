// Building the page. Whatever came from a site or a user goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

/** An element. Attributes named `on…` are listeners, and empty children are left out. */
export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Show a message in an element, or with none hide it. */
export function say(node, message) {
  node.textContent = message ?? "";
  node.hidden = !message;
}

export const figure = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

export function debounced(action, milliseconds) {
  let timer;
  const call = (...args) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...args);
  };
  call.cancel = () => clearTimeout(timer);
  return call;
}

/** Each call of the result gives a test of whether no later call has been made. */
export function turns() {
  let latest = 0;
  return () => {
    const mine = ++latest;
    return () => mine === latest;
  };
}

/** A brief message. One with an `undo` stays longer, and no later message displaces it. */
export function toast(message, undo) {
  const list = byId("toasts");
  const node = h("p", { class: undo ? "toast" : "toast brief" }, message);
  const onclick = () => {
    node.remove();
    return undo();
  };
  if (undo) node.append(h("button", { class: "link", onclick: singly(onclick) }, "Undo"));
  list.querySelector(".brief")?.remove();
  list.append(node);
  setTimeout(() => node.remove(), undo ? 20000 : 4000);
  raiseToasts();
}

/** While a dialog is open, only what is inside it can be clicked. */
export function raiseToasts() {
  const list = byId("toasts");
  (document.querySelector("dialog[open]") ?? document.body).append(list);
  list.showPopover();
}

/** A listener that ignores the second click of a double click, which may land on something new. */
export const singly = (listener) => (event) => (event.detail > 1 ? null : listener(event));
