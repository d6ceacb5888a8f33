// After each change to the picks the server writes the query, and says what it takes on this page.

import { post } from "../common/api.js";
import { byId, h } from "../common/dom.js";
import * as query from "../query/query.js";
import { picks, settleNames } from "./picks.js";

let waiting;

/**
 * Gives what was learnt, or null if a later call has taken over. The query is put in the editor
 * and run if the picks have `changed`, and not if only the page has.
 */
export async function learn(page, changed) {
  // A change that is still being learnt must not be lost to a change of page.
  changed ||= waiting?.changed;
  waiting?.abort();
  const { signal } = (waiting = Object.assign(new AbortController(), { changed }));
  byId("learning").hidden = false;
  const learnt = picks.columns.length
    ? await post("learn", { picks, page: page.url }, signal).catch((error) => ({
        refusal: error.message,
      }))
    : {};
  if (signal.aborted) return null;
  if (learnt.continues !== undefined) return learnt;
  waiting = null;
  byId("learning").hidden = true;
  const { text, names, notes = [], unmet = [], refusal, taken = [], records } = learnt;
  byId("learning-notes").replaceChildren(
    ...(refusal ? [h("p", { class: "notice bad", role: "alert" }, refusal)] : []),
    ...unmet.map((note) => h("p", { class: "notice warning" }, note)),
    ...notes.map((note) => h("p", { class: "notice" }, note)),
  );
  if (names) settleNames(names);
  const bounded = page.url.startsWith("http");
  if (changed && text) query.offer({ text, over: {}, writer: "explore", bounded });
  else if (changed) query.withdraw("explore");
  return { taken, records };
}
