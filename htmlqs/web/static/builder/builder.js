// The builder's form. Its state goes to the server, which writes the WQL.

import { post, server } from "../common/api.js";
import { choices } from "../common/choices.js";
import { byId, debounced, h, say, turns } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { linkage, TITLES } from "./linkage.js";
import * as query from "../query/query.js";

const ABOUT = {
  main: "The pages to find",
  in: "Pages linking to them",
  out: "Pages they link to",
};
const fresh = () => ({ main: { fields: { "Doc.URL": { project: true } } } });
const turn = turns();
let state = fresh();
let shown = "main";

async function build() {
  const current = turn();
  const built = await post("build", { state }).catch((error) => ({ error }));
  if (!current()) return;
  say(byId("builder-error"), built.error?.message);
  if (built.text) query.offer([built.text], query.manyPages());
}

const buildSoon = debounced(build, 350);

function changed() {
  drawLinkage();
  buildSoon();
}

function drawLinkage() {
  const hadFocus = byId("linkage").contains(document.activeElement);
  byId("linkage").replaceChildren(...linkage(state));
  markPanel(shown);
  if (hadFocus) byId("linkage").querySelector("[aria-selected=true]").focus();
}

function showPanel(name) {
  shown = name;
  if (!state[name]) {
    state[name] = { depth: 1, fields: {} };
    changed();
  }
  const panel = state[name];
  byId("panel").ariaLabel = TITLES[name];
  byId("panel").replaceChildren(
    heading(panel),
    ...server.builder.groups.map((each) => group(each, panel)),
  );
}

function menu(label, options, value, set, attributes = {}) {
  const onchange = (event) => {
    set(event.target.value);
    changed();
  };
  const made = h(
    "select",
    { "aria-label": label, onchange, ...attributes },
    options.map((each) => h("option", { value: each }, each || "none")),
  );
  made.value = value;
  return made;
}

function heading(panel) {
  const title = h("h2", {}, ABOUT[shown]);
  if (shown === "main") return h("div", { class: "section-head" }, title);
  const depths = Array.from({ length: server.builder.deepest }, (_, at) => at + 1);
  const remove = () => {
    delete state[shown];
    showPanel("main");
    changed();
    byId("linkage").querySelector("[aria-selected=true]").focus();
  };
  return h(
    "div",
    { class: "section-head" },
    title,
    h(
      "label",
      { class: "depth" },
      "Depth",
      menu("Depth", depths, panel.depth, (depth) => (panel.depth = Number(depth))),
    ),
    h("button", { class: "button quiet", onclick: remove }, icon("trash"), "Remove"),
  );
}

function group({ type, label, fields }, panel) {
  const used = fields.some(({ key }) => Object.values(panel.fields[key] ?? {}).some(Boolean));
  const open = used || type === "Doc" || (type === "Link" && shown !== "main");
  const rows = fields.map((field) => row(field, label, (panel.fields[field.key] ??= {})));
  return h("details", { open: open ? "" : null }, h("summary", {}, icon("down"), label), rows);
}

function row(field, groupLabel, setting) {
  const name = `${groupLabel} ${field.label}`;
  const oninput = (event) => {
    setting.value = event.target.value;
    value.classList.toggle("unset", !setting.value);
    setting.test ??= field.tests[0];
    changed();
  };
  const type = { date: "date", number: "number" }[field.kind] ?? "text";
  const value = h("input", {
    type,
    min: 0,
    class: setting.value ? null : "unset",
    "aria-label": name,
    placeholder: field.example,
    value: setting.value,
    spellcheck: false,
    oninput,
  });
  const test = menu(
    `Test of ${name}`,
    field.tests,
    setting.test ?? field.tests[0],
    (chosen) => (setting.test = chosen),
  );

  const toggle = () => {
    project.ariaPressed = setting.project = !setting.project;
    changed();
  };
  const project = h(
    "button",
    {
      class: "key",
      title: "Show this attribute",
      "aria-label": `Project ${name}`,
      "aria-pressed": Boolean(setting.project),
      onclick: toggle,
    },
    "P",
  );

  const face = h("span", { "aria-hidden": true }, setting.aggregate || "A");
  const setAggregate = (chosen) => {
    face.textContent = (setting.aggregate = chosen) || "A";
    aggregate.classList.toggle("on", Boolean(chosen));
  };
  const functions = menu(
    `Aggregate ${name}`,
    ["", ...field.aggregates],
    setting.aggregate ?? "",
    setAggregate,
    { title: "Aggregate this attribute" },
  );
  const aggregate = h("span", { class: setting.aggregate ? "key on" : "key" }, face, functions);

  return h(
    "div",
    { class: "field" },
    h("span", { class: "label" }, field.label),
    test,
    value,
    project,
    aggregate,
  );
}

const markPanel = choices(byId("linkage"), showPanel, false);
byId("builder-reset").addEventListener("click", () => {
  state = fresh();
  showPanel("main");
  changed();
});
drawLinkage();
showPanel(shown);
