// Saved queries and bookmarks.

import { shortened } from "../common/addresses.js";
import { download, get, post } from "../common/api.js";
import { byId, h, say, singly, toast } from "../common/dom.js";
import { iconButton } from "../common/icons.js";
import * as query from "../query/query.js";
import { showSlides } from "../results/slides.js";

let bookmarks = [];
/** The name that the user has been told is taken, and may now overwrite. */
let taken = null;

const entry = (title, detail, open, remove) =>
  h(
    "li",
    {},
    h(
      "button",
      { class: "entry", onclick: singly(open) },
      h("b", {}, title),
      h("small", {}, detail),
    ),
    iconButton("trash", `Remove ${title}`, singly(remove)),
  );

const orElse = (entries, advice) =>
  entries.length ? entries : [h("li", { class: "nothing" }, advice)];

async function change(path, body) {
  await post(path, body);
  await refresh();
}

/** Removes something at once, and offers to put it back. */
async function remove(kind, key, restored, name) {
  await change(`${kind}/remove`, key);
  toast(`Removed ${name}`, () => change(kind, restored));
  byId("tab-library").focus();
}

export async function refresh() {
  const library = await get("library");
  bookmarks = library.bookmarks.map((each) => each.url);
  const queries = library.queries.map(({ name, text, over }) =>
    entry(
      name,
      text,
      () => query.offer({ text, over, name, writer: "library" }),
      () => remove("queries", { name }, { name, text, over }, name),
    ),
  );
  const pages = library.bookmarks.map(({ url, title }) =>
    entry(
      title,
      shortened(url),
      () => showSlides([url]),
      () => remove("bookmarks", { urls: [url] }, { urls: [url], title }, title),
    ),
  );
  byId("saved-queries").replaceChildren(
    ...orElse(queries, "Press Save above a query to keep it here."),
  );
  byId("bookmarks").replaceChildren(
    ...orElse(pages, "Bookmark a page, or all the pages of a result."),
  );
  byId("bookmarks-show").hidden = byId("bookmarks-export").hidden = !pages.length;
}

function warn(name, message) {
  taken = name;
  say(byId("naming-error"), message);
  byId("naming-save").textContent = name ? "Replace" : "Save";
}

byId("save").addEventListener("click", () => {
  if (!query.current().text.trim()) return toast("There is no query to save yet");
  warn(null);
  byId("query-name").value = query.current().name ?? "";
  byId("naming").showModal();
  byId("query-name").select();
});
byId("query-name").addEventListener("input", () => warn(null));
byId("naming-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const name = byId("query-name").value.trim().replace(/\s+/g, " ");
  const { text, over } = query.current();
  const replaced = (await get("library")).queries.find((each) => each.name === name);
  try {
    await change("queries", { name, text, over, replace: name === taken });
  } catch (error) {
    return warn(error.status === 409 ? name : null, error.message);
  }
  byId("naming").close();
  query.setName(name);
  if (!replaced) return toast(`Saved ${name}`);
  toast(`Replaced ${name}`, () => change("queries", { ...replaced, replace: true }));
});
byId("bookmarks-show").addEventListener("click", () => showSlides(bookmarks));
byId("bookmarks-export").addEventListener("click", () => download("bookmarks/download"));
document.addEventListener("saved", refresh);
