// The builder's pages, drawn with the links between them. Each is the tab of its panel.

import { server } from "../common/api.js";
import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";

export const TITLES = { in: "Link-in", main: "Main", out: "Link-out" };
const VARIABLES = { main: "D1", in: "D2", out: "D3" };
const FIELDS = server.builder.groups.flatMap((group) =>
  group.fields.map((field) => ({ ...field, group })),
);

/** A panel's criteria in a few words each. The anchor's text stands on the arrow. */
function summary(name, panel) {
  const presences = server.builder.groups
    .filter(({ type }) => panel.has?.[type])
    .map(({ type, label }) =>
      h("small", {}, h("i", {}, label), panel.has[type] === "no" ? " none" : " any"),
    );
  const criteria = FIELDS.flatMap(({ key, label, group }) => {
    const { value, test = "" } = panel.fields[key] ?? {};
    if (!value?.trim() || (name !== "main" && key === "Link.TextualAnchor")) return [];
    const subject = group.type === "Doc" ? label : group.label;
    const relation = test.replace(/ ?(like|mentions)/, "");
    return [h("small", {}, h("i", {}, subject), ` ${relation} ${value}`)];
  });
  return [...presences, ...criteria];
}

function box(name, panel) {
  const attributes = {
    role: "tab",
    class: panel ? "box" : "box absent",
    "data-value": name,
    "aria-label": TITLES[name],
  };
  if (!panel) return h("button", attributes, icon("plus"), h("b", {}, TITLES[name]));
  const lines = summary(name, panel);
  const title = h("b", {}, TITLES[name], h("code", {}, VARIABLES[name]));
  return h(
    "button",
    attributes,
    title,
    lines.length ? lines : h("small", {}, h("i", {}, "any page")),
  );
}

function arrow(panel) {
  const { value, test = "" } = panel?.fields["Link.TextualAnchor"] ?? {};
  const anchor = value?.trim() && `${test.startsWith("not") ? "not " : ""}“${value}”`;
  const depth = panel?.depth > 1 ? `up to ${panel.depth} links` : "";
  return h(
    "div",
    { class: panel ? "arrow" : "arrow absent", "aria-hidden": true },
    h("small", { title: anchor }, anchor),
    h("span"),
    h("small", {}, depth),
  );
}

export const linkage = (state) => [
  box("in", state.in),
  arrow(state.in),
  box("main", state.main),
  arrow(state.out),
  box("out", state.out),
];
