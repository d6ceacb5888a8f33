"""Routes for the editor and the builder: checking a query, and writing one from the form."""

from typing import Any

from flask import Blueprint

from htmlqs.formats import FORMATS
from htmlqs.languages.wql.keywords import RESERVED
from htmlqs.rules.functions import FUNCTIONS
from htmlqs.web import builder
from htmlqs.web.queries import checked
from htmlqs.web.routes.messages import field
from htmlqs.web.sources.served import Served


def add_routes(api: Blueprint, served: Served) -> None:
    @api.get("/start")
    def start() -> Any:
        return {
            "sources": served.urls,
            "label": served.label(),
            "formats": FORMATS,
            "builder": builder.form(),
            "keywords": sorted(RESERVED),
            "functions": [[each.signature, each.summary] for each in FUNCTIONS.values()],
        }

    @api.post("/check")
    def check() -> Any:
        with served.confined():
            return checked(field("text", str))

    @api.post("/build")
    def build() -> Any:
        return {"text": builder.wql_of(field("state", dict))}
