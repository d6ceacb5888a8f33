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

let toastTimer;

export function toast(message, action) {
  const node = byId("toast");
  const act = () => {
    node.hidePopover();
    action.run();
  };
  node.replaceChildren(message);
  if (action) node.append(h("button", { class: "link", onclick: act }, action.label));
  node.togglePopover(false); // Shown anew, it stands above any dialog.
  node.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => node.hidePopover(), action ? 12000 : 4000);
}
