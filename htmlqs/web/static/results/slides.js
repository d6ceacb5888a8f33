// Pages, one after another, in a sandbox.

import { lastPart, shortened } from "../common/addresses.js";
import { address, get } from "../common/api.js";
import { bookmark } from "../saved/bookmarks.js";
import { byId, figure, h, turns } from "../common/dom.js";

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
  const onload = async () => {
    wait();
    const { title } = await get("title", { url });
    if (title && current()) byId("slide-title").textContent = title;
  };
  // A new frame each time, so that the browser's history gains nothing.
  const frame = h("iframe", {
    sandbox: "",
    title: "The page",
    src: address("preview", { url }),
    onload,
  });
  byId("slide").replaceChildren(frame);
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
dialog.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && urls.length > 1) show(place + step);
});
dialog.addEventListener("close", () => {
  play(false);
  byId("slide").replaceChildren();
});
