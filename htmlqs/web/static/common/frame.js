// A page as it looks, in a frame that runs none of its scripts.

import { address } from "./api.js";
import { h } from "./dom.js";

/**
 * The frame for a URL. `ready(document, url)` is called once its markup is there, before its
 * pictures are; and again for each frame inside it. Links and forms in it do nothing.
 */
export function framed(url, ready) {
  const src = address("preview", { url });
  // A new frame for each page adds nothing to the browser's history.
  const frame = h("iframe", { sandbox: "allow-same-origin", title: "The page", src });
  whenParsed(frame, ready);
  return frame;
}

function whenParsed(frame, ready) {
  const timer = setInterval(() => {
    const page = frame.contentDocument;
    if (!frame.isConnected || !page) return clearInterval(timer);
    if (page.URL === "about:blank" || page.readyState === "loading") return;
    clearInterval(timer);
    page.addEventListener("click", (event) => {
      if (event.target.closest("a, area, button, input, label")) event.preventDefault();
    });
    ready(page, new URL(page.URL).searchParams.get("url"));
    for (const inner of page.querySelectorAll("frame[src], iframe[src]")) whenParsed(inner, ready);
  }, 30);
}
