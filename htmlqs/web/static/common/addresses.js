// Addresses, shortened for reading.

import { server } from "./api.js";

const local = server.sources.filter((url) => url.startsWith("file:"));
const parents = local.map((url) => url.replace(local.length > 1 ? /[^/]+\/?$/ : /[^/]*$/, ""));

/** Without its scheme. A file is named from its folder on, or within it if that is the only one. */
export function shortened(url) {
  const parent = parents.find((each) => url.startsWith(each) && url !== each);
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
