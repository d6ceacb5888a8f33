// Pages, one after another, in a sandbox.

import { lastPart, shortened } from "../common/addresses.js";
import { get } from "../common/api.js";
import { bookmark } from "../saved/bookmarks.js";
import { byId, figure, turns } from "../common/dom.js";
import { framed } from "../common/frame.js";

const SECONDS_EACH = 4;
const dialog = byId("slides");
const turn = turns();
let urls, place, timer;
let playing = false;

export function showSlides(given) {
  if (!given.length) return;
  urls = given;
  byId("slide-steps").hidden = urls.length < 2;
  dialog.showModal();
  show(0);
}

function show(number) {
  const current = turn();
  clearTimeout(timer);
  place = (number + urls.length) % urls.length;
  const url = urls[place];
  byId("slide-title").textContent = lastPart(url);
  byId("slide-url").textContent = shortened(url);
  byId("slide-place").textContent = `${figure(place + 1)} of ${figure(urls.length)}`;
  const frame = framed(url, (page) => page.addEventListener("keydown", pressed));
  frame.addEventListener("load", async () => {
    wait();
    const { title } = await get("title", { url });
    if (title && current()) byId("slide-title").textContent = title;
  });
  byId("slide").replaceChildren(frame);
}

/** Keys go to the frame after a click in it, so it listens too. */
function pressed(event) {
  if (event.key === "Escape") return dialog.close();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || urls.length < 2) return;
  if (!dialog.contains(event.target)) byId("slide-next").focus();
  show(place + step);
}

function wait() {
  clearTimeout(timer);
  if (playing)
    timer = setTimeout(
      () => (place + 1 < urls.length ? show(place + 1) : play(false)),
      SECONDS_EACH * 1000,
    );
}

function play(value) {
  playing = byId("slide-play").ariaPressed = value;
  wait();
}

byId("slide-previous").addEventListener("click", () => show(place - 1));
byId("slide-next").addEventListener("click", () => show(place + 1));
byId("slide-play").addEventListener("click", () => play(!playing));
byId("slide-bookmark").addEventListener("click", () => bookmark([urls[place]]));
byId("slide-explore").addEventListener("click", () => {
  dialog.close();
  document.dispatchEvent(new CustomEvent("explore", { detail: urls[place] }));
});
dialog.addEventListener("keydown", pressed);
dialog.addEventListener("close", () => {
  play(false);
  byId("slide").replaceChildren();
});
