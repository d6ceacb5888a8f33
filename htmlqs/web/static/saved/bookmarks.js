// Adding bookmarks, which several parts of the page do.

import { post } from "../common/api.js";
import { counted, toast } from "../common/dom.js";

const announce = () => document.dispatchEvent(new Event("saved"));

/** Undo takes away only those that were new. */
export async function bookmark(urls) {
  const { added } = await post("bookmarks", { urls });
  if (!added.length) return toast("Already bookmarked");
  const undo = () => post("bookmarks/remove", { urls: added }).then(announce);
  toast(`Bookmarked ${counted(added.length, "page")}`, undo);
  announce();
}
