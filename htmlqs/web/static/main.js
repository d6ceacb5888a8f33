// Starts the page, and switches between its tabs.

import { server } from "./api.js";
import "./builder.js";
import { choices } from "./choices.js";
import { byId, h, toast } from "./dom.js";
import * as explore from "./explore.js";
import "./guide.js";
import { drawIcons } from "./icons.js";
import * as library from "./library.js";

function showTab(name) {
  markTab(name);
  for (const panel of document.querySelectorAll(".side > section"))
    panel.hidden = panel.id !== name;
  if (name === "library") library.refresh();
}

const markTab = choices(byId("tabs"), showTab);

window.addEventListener("unhandledrejection", ({ reason }) => toast(reason.message));
document.addEventListener("explore", ({ detail: url }) => {
  showTab("explore");
  explore.open(url);
});
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener(
    "click",
    ({ target }) => target.closest("[data-closes]") && dialog.close(),
  );
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
}

drawIcons();
byId("served").append(h("span", {}, server.label));
byId("served").title = server.sources.join("\n");
document.title = `${server.label} – htmlqs`;
if (navigator.platform.startsWith("Mac")) document.querySelector("#run kbd").textContent = "⌘ ↵";
showTab("explore");
explore.begin();
