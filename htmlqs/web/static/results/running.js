// A run, from its start to its end: progress, cancelling, and what it has to remark.

import { shortened } from "../common/addresses.js";
import { get, post } from "../common/api.js";
import { byId, counted, figure, h, turns } from "../common/dom.js";
import { blank } from "../common/icons.js";
import { recall, remember } from "../common/memory.js";
import * as results from "./results.js";

const turn = turns();
/** The number of the latest run, once the server has given it. */
let latest = Promise.resolve(recall("run", null));
let busy = false;

function setBusy(value) {
  busy = value;
  if (!busy && document.activeElement === byId("cancel")) byId("run").focus();
  byId("progress").hidden = byId("cancel").hidden = !busy;
  byId("results").setAttribute("aria-busy", busy);
}

const seconds = (value) => (value < 1 ? `${Math.ceil(value * 1000)} ms` : `${value.toFixed(1)} s`);

function report(...parts) {
  byId("status").textContent = parts.filter(Boolean).join(" · ");
}

function end(content, ...status) {
  setBusy(false);
  report(...status);
  byId("remarks").replaceChildren();
  results.replace(content);
}

export function start(request) {
  const started = latest.then(async (replaces) => {
    const { id } = await post("runs", { ...request, replaces });
    remember("run", id);
    return id;
  });
  latest = started.catch(() => null);
  return follow(started);
}

/** Wait for a run to end. The server cancels one that no tab is waiting for. */
async function follow(started) {
  const current = turn();
  setBusy(true);
  report("Running");
  try {
    const id = await started;
    if (!current()) return;
    const ending = get(`runs/${id}/end`);
    const pause = () => new Promise((resolve) => setTimeout(resolve, 250));
    while (current()) {
      const status = (await Promise.race([ending, pause()])) ?? (await get(`runs/${id}`));
      if (!current()) return;
      if (status.state !== "running") return await finish(id, status, current);
      const waiting = status.waiting && `${figure(status.waiting)} waiting`;
      const read = status.read && `${counted(status.read, "page")} read`;
      report("Running", read, waiting, `${Math.floor(status.seconds)} s`);
    }
  } catch (error) {
    if (current()) end(failure(error.message), "Failed");
  }
}

const failure = (message) => h("pre", { class: "notice bad", role: "alert" }, message);

async function finish(id, status, current) {
  if (status.state === "cancelled") {
    return end(
      blank("stop", "Cancelled", "The pages read so far are kept for the next run."),
      "Cancelled",
    );
  }
  if (status.state === "failed") return end(failure(status.error), "Failed");
  await results.show(id, status.heads);
  if (!current()) return;
  const rows = status.heads.reduce((sum, head) => sum + head.count, 0);
  setBusy(false);
  report(
    counted(rows, "row"),
    status.read && counted(status.read, "page"),
    seconds(status.seconds),
  );
  const notes = status.notes.map((note) =>
    h(note.includes("\n") ? "pre" : "p", { class: "notice" }, note),
  );
  const unread = status.unknownCount ? [partial(status)] : [];
  byId("remarks").replaceChildren(...status.broken.map(broken), ...unread, ...notes);
}

/** An expectation that failed: its first line, which opens to show the rows at fault. */
function broken(report) {
  const [summary, ...rows] = report.split("\n");
  const listed = h(
    "ul",
    {},
    rows.map((row) => h("li", {}, row)),
  );
  return h(
    "details",
    { class: "notice bad", role: "alert" },
    h("summary", {}, summary.replace(/:$/, "")),
    listed,
  );
}

function partial({ unknown, unknownCount }) {
  const rest = unknownCount - unknown.length;
  return h(
    "details",
    { class: "notice warning" },
    h("summary", {}, `Partial result: ${counted(unknownCount, "page")} could not be read`),
    h(
      "ul",
      {},
      unknown.map(([url, reason]) => h("li", {}, `${shortened(url)}: ${reason}`)),
    ),
    rest > 0 && `and ${figure(rest)} more`,
  );
}

async function cancel() {
  const id = await latest;
  if (busy && id) await post(`runs/${id}/cancel`);
}

export function clear() {
  turn();
  remember("run", null);
  if (busy) latest.then((id) => id && post(`runs/${id}/cancel`));
  end(
    blank(
      "table",
      "Answers appear here",
      "Open a page and click a value, use the builder, or type a query.",
    ),
  );
}

byId("cancel").addEventListener("click", cancel);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open], .menu:popover-open"))
    cancel();
});
if (recall("run", null)) follow(latest);
else clear();
