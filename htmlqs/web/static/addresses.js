// Addresses, shortened for reading.

import { server } from "./api.js";

const parents = server.sources
  .filter((url) => url.startsWith("file:"))
  .map((url) => url.replace(/[^/]+\/?$/, ""));

/** Without its scheme; for a file, from the name of its source on. */
export function shortened(url) {
  const parent = parents.find((each) => url.startsWith(each));
  const rest = parent ? url.slice(parent.length) : url.replace(/^(https?|file):\/\//, "");
  return rest.replace(/(%[89a-f][0-9a-f]|%20)+/gi, readable);
}

/** Escaped letters are shown as letters, but not the marks that would reorder an address. */
function readable(escaped) {
  try {
    const text = decodeURIComponent(escaped);
    return /\p{C}/u.test(text) ? escaped : text;
  } catch {
    return escaped;
  }
}

export const lastPart = (url) => shortened(url).replace(/\/$/, "").split("/").pop();
