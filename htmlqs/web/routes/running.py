"""Routes for starting and cancelling a run, and for each view of its answers."""

from typing import Any

from flask import Blueprint, Response, request

from htmlqs.api.answers import Answers
from htmlqs.formats import extension_of
from htmlqs.web.results.proofs import laid_out
from htmlqs.web.results.runs import Asked, Runs
from htmlqs.web.results.sheets import WINDOW
from htmlqs.web.routes.messages import (
    attachment,
    count_argument,
    field,
    has_left,
    over_field,
    sorting,
)

#: The seconds that a run outlives its tab, so that a reload can take it up again.
_GRACE = 8


def add_routes(api: Blueprint, runs: Runs) -> None:
    @api.post("/runs")
    def start_run() -> Any:
        runs.forget(field("replaces", int, 0))
        live, bounded = field("live", bool, False), field("bounded", bool, False)
        return {"id": runs.start(Asked(field("text", str), over_field(), live, bounded))}

    @api.get("/runs/<int:number>")
    def status(number: int) -> Any:
        return runs[number].status()

    @api.get("/runs/<int:number>/end")
    def end(number: int) -> Any:
        run = runs[number]
        run.job.wait(has_left(), _GRACE)
        return run.status()

    @api.post("/runs/<int:number>/cancel")
    def cancel(number: int) -> Any:
        runs[number].job.cancel()
        return {}

    @api.get("/runs/<int:number>/<int:head>/rows")
    def rows(number: int, head: int) -> Any:
        start, size = count_argument("start", 0), count_argument("size", WINDOW)
        return {"rows": runs[number].sheet(head).window(start, size, *sorting())}

    @api.get("/runs/<int:number>/<int:head>/pages")
    def result_pages(number: int, head: int) -> Any:
        return {"pages": runs[number].sheet(head).pages(*sorting())}

    @api.get("/runs/<int:number>/<int:head>/graph")
    def graph(number: int, head: int) -> Any:
        return runs[number].graph(head)

    @api.get("/runs/<int:number>/<int:head>/proof/<int:row>")
    def proof(number: int, head: int, row: int) -> Any:
        return laid_out(runs[number].proof(head, row, sorting(), has_left()))

    @api.get("/runs/<int:number>/<int:head>/download")
    def download(number: int, head: int) -> Response:
        run, format = runs[number], request.args["format"]
        run.sheet(head)
        body = Answers([run.answers.results[head]]).to_bytes(format)
        return attachment(body, f"answers.{extension_of(format)}")
