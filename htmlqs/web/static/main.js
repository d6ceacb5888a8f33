// Starts the page, and switches between its tabs.

import { server } from "./common/api.js";
import "./builder/builder.js";
import { choices } from "./common/choices.js";
import { byId, h, raiseToasts, toast } from "./common/dom.js";
import * as explore from "./explore/explore.js";
import "./query/guide.js";
import { drawIcons } from "./common/icons.js";
import { recall, remember } from "./common/memory.js";
import * as library from "./saved/library.js";

function showTab(name) {
  markTab(name);
  remember("tab", name);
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
window.addEventListener("popstate", () => showTab("explore"));
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener(
    "click",
    ({ target }) => target.closest("[data-closes]") && dialog.close(),
  );
  dialog.addEventListener("close", raiseToasts);
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
}

drawIcons();
byId("served").append(h("span", {}, server.label));
byId("served").title = server.sources.join("\n");
document.title = `${server.label} – htmlqs`;
if (navigator.platform.startsWith("Mac")) document.querySelector("#run kbd").textContent = "⌘ ↵";
showTab(recall("tab", "explore"));
explore.begin();
