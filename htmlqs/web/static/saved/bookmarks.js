// Adding bookmarks, which several parts of the page do.

import { post } from "../common/api.js";
import { counted, toast } from "../common/dom.js";

export async function bookmark(urls) {
  const { added } = await post("bookmarks", { urls });
  toast(added ? `Bookmarked ${counted(added, "page")}` : "Already bookmarked");
  document.dispatchEvent(new Event("saved"));
}
