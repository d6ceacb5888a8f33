// Why a row is an answer: each step's rule, and the places in pages that it matched.

import { shortened } from "../common/addresses.js";
import { get } from "../common/api.js";
import { byId, counted, h } from "../common/dom.js";
import { blank, icon } from "../common/icons.js";
import { showSlides } from "./slides.js";
import { caption } from "./table.js";

let waiting;
byId("proof").addEventListener("close", () => waiting.abort());

export async function showProof(path, order) {
  const { signal } = (waiting = new AbortController());
  const body = byId("proof-body");
  body.replaceChildren(h("div", { class: "progress" }), blank("why", "Working it out"));
  byId("proof").showModal();
  const { steps, skipped, error } = await get(path, order, signal).catch((error) => ({ error }));
  if (signal.aborted) return;
  if (error)
    return body.replaceChildren(h("p", { class: "notice bad", role: "alert" }, error.message));
  body.replaceChildren(h("ol", { class: "steps" }, steps.map(step)));
  if (skipped)
    body.prepend(
      h(
        "p",
        { class: "notice" },
        `The first ${counted(skipped, "step")} are left out; htmlqs query --why prints them all.`,
      ),
    );
}

function step({ number, conclusion, rule, premises, pages, more }, _, all) {
  const firstUse = all.find((each) => each.rule === rule).number;
  const from = premises.length
    ? `From step${premises.length > 1 ? "s" : ""} ${premises.join(", ")}, by`
    : "By";
  return h(
    "li",
    { "data-number": number },
    h("h3", {}, conclusion),
    rule &&
      h(
        "small",
        {},
        firstUse < number ? `${from} the rule of step ${firstUse}` : `${from} the rule`,
      ),
    rule && firstUse === number && h("pre", {}, rule),
    pages.map(evidence),
    more > 0 && h("small", {}, `and ${counted(more, "more place")}`),
  );
}

function evidence({ url, places }) {
  const line = ({ path, value, computed }) =>
    h(
      "li",
      {},
      h("span", {}, [...(computed ? ["(computed)"] : []), ...path].join(" › ")),
      h("b", {}, caption(value)),
    );
  return h(
    "div",
    { class: "evidence" },
    url &&
      h(
        "button",
        { class: "link", onclick: () => showSlides([url]) },
        icon("page"),
        shortened(url),
      ),
    h("ul", {}, places.map(line)),
  );
}
