"""Routes for Explore: listing pages, opening one, and learning a query from clicks on it."""

from typing import Any

from flask import Blueprint, request

from htmlqs.web.jobs import attended
from htmlqs.web.pointing.opened import OpenPages
from htmlqs.web.pointing.picks import read_picks
from htmlqs.web.pointing.teaching import Teacher
from htmlqs.web.pointing.tree import Tree, at
from htmlqs.web.routes.messages import field, has_left
from htmlqs.web.sources.listing import Listing
from htmlqs.web.sources.served import Served


def add_routes(api: Blueprint, served: Served, listing: Listing) -> None:
    opened = OpenPages(served)
    teacher = Teacher(served, listing, opened)

    @api.get("/pages")
    def pages() -> Any:
        return listing.find(request.args.get("words", ""))

    @api.post("/open")
    def open_page() -> Any:
        return opened.open(field("url", str).strip(), field("typed", bool, False))

    @api.post("/tree")
    def tree() -> Any:
        page = opened.get(field("url", str))
        path, item = at(page.model, field("path", list, []))
        start = max(0, field("start", int, 0))
        return Tree(page.alignment, field("words", str, "")).members(item, path, start)

    @api.post("/learn")
    def learn() -> Any:
        picks, shown = read_picks(field("picks", dict)), field("page", str)
        return attended(lambda job: teacher.learn(picks, shown, job.check), has_left())
