"""Routes for saved queries and bookmarks."""

from typing import Any

from flask import Blueprint, Response

from htmlqs.repository.library import Library
from htmlqs.web.routes.messages import attachment, field, list_field, over_field
from htmlqs.web.sources.served import Served


def add_routes(api: Blueprint, served: Served) -> None:
    library = Library(served.db.repository)

    @api.get("/library")
    def contents() -> Any:
        return {
            "queries": [query._asdict() for query in library.queries()],
            "bookmarks": [bookmark._asdict() for bookmark in library.bookmarks()],
        }

    @api.post("/queries")
    def save_query() -> Any:
        replace = field("replace", bool, False)
        library.save_query(field("name", str), field("text", str), over_field(), replace)
        return {}

    @api.post("/queries/remove")
    def remove_query() -> Any:
        library.remove_query(field("name", str))
        return {}

    @api.post("/bookmarks")
    def add_bookmarks() -> Any:
        urls = list_field("urls", str)
        title = field("title", str, "")
        return {"added": library.add_bookmarks((url, title or served.title(url)) for url in urls)}

    @api.post("/bookmarks/remove")
    def remove_bookmarks() -> Any:
        library.remove_bookmarks(list_field("urls", str))
        return {}

    @api.get("/bookmarks/download")
    def bookmarks_file() -> Response:
        return attachment(library.bookmarks_file().encode(), "bookmarks.html")
