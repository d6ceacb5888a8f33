"""Routes for Explore: listing pages, opening one, and learning a query from clicks on it."""

from typing import Any

from flask import Blueprint, request

from htmlqs.web.pointing.explore import Explorer
from htmlqs.web.routes.messages import (
    field,
    list_field,
)
from htmlqs.web.sources.listing import Listing
from htmlqs.web.sources.served import Served


def add_routes(api: Blueprint, served: Served, listing: Listing) -> None:
    explorer = Explorer(served)

    @api.get("/pages")
    def pages() -> Any:
        return listing.find(request.args.get("words", ""))

    @api.post("/open")
    def open_page() -> Any:
        return explorer.open(field("url", str).strip(), field("typed", bool, False))

    @api.post("/open/<int:number>/tree")
    def tree(number: int) -> Any:
        start = max(0, field("start", int, 0))
        return explorer.members(number, field("path", list, []), start, field("words", str, ""))

    @api.post("/open/<int:number>/queries")
    def queries(number: int) -> Any:
        return explorer.queries(number, list_field("paths", list), field("scope", str))
