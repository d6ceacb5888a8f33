// The builder's form. Its state goes to the server, which writes the WQL.

import { post, server } from "../common/api.js";
import { choices } from "../common/choices.js";
import { byId, debounced, h, say, toast, turns } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { recall, remember } from "../common/memory.js";
import { linkage, TITLES } from "./linkage.js";
import * as query from "../query/query.js";

const ABOUT = {
  main: "The pages to find",
  in: "Pages linking to them",
  out: "Pages they link to",
};
const PRESENCE = { "": "has one, if any criterion is given", yes: "has one", no: "has none" };
const fresh = () => ({ main: { fields: { "Doc.URL": { project: true } } } });
const turn = turns();
let { state, shown } = recall("builder", { state: fresh(), shown: "main" });

async function build() {
  const current = turn();
  const built = await post("build", { state }).catch((error) => ({ error }));
  if (!current()) return;
  say(byId("builder-error"), built.error?.message);
  if (built.text) query.offer({ text: built.text, over: query.manyPages(), writer: "builder" });
}

const buildSoon = debounced(build, 350);

function changed() {
  drawLinkage();
  buildSoon();
}

/** Put another form in place of this one, with an offer to go back. */
function replace(next, message) {
  const show = (form, panel) => {
    state = form;
    showPanel(panel);
    changed();
  };
  const before = [state, shown];
  show(next, "main");
  toast(message, () => show(...before));
}

function drawLinkage() {
  remember("builder", { state, shown });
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
  remember("builder", { state, shown });
  const panel = state[name];
  byId("panel").ariaLabel = TITLES[name];
  byId("panel").replaceChildren(
    heading(panel),
    ...server.builder.groups.map((each) => group(each, panel)),
  );
}

function menu(label, options, value, set, attributes = {}, names = { "": "none" }) {
  const onchange = (event) => {
    set(event.target.value);
    changed();
  };
  const made = h(
    "select",
    { "aria-label": label, onchange, ...attributes },
    options.map((each) => h("option", { value: each }, names[each] ?? each)),
  );
  made.value = value;
  return made;
}

function heading(panel) {
  const title = h("h2", {}, ABOUT[shown]);
  if (shown === "main") return h("div", { class: "section-head" }, title);
  const depths = Array.from({ length: server.builder.deepest }, (_, at) => at + 1);
  const remove = () => {
    replace({ ...state, [shown]: undefined }, `Removed ${TITLES[shown]}`);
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
  const isGiven = type === "Doc" || (type === "Link" && shown !== "main");
  const has = (panel.has ??= {});
  const rows = fields.map((field) => row(field, label, (panel.fields[field.key] ??= {})));
  const presence = menu(
    `Has ${label}`,
    Object.keys(PRESENCE),
    has[type] ?? "",
    (chosen) => (has[type] = chosen),
    {},
    PRESENCE,
  );
  return h(
    "details",
    { open: used || isGiven || has[type] ? "" : null },
    h("summary", {}, icon("down"), label),
    !isGiven && h("label", { class: "presence" }, "The page", presence),
    rows,
  );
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
byId("builder-reset").addEventListener("click", () => replace(fresh(), "Cleared the form"));
drawLinkage();
showPanel(shown);
