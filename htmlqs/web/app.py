"""The routes. Each reads its request, calls one thing, and answers in JSON."""

from collections.abc import Mapping
from typing import Any, TypeVar

from flask import Blueprint, Flask, Response, request
from werkzeug.exceptions import HTTPException

from htmlqs.api.answers import Answers
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.formats import FORMATS, extension_of
from htmlqs.repository.library import Library, NameTaken
from htmlqs.rules.functions import FUNCTIONS
from htmlqs.web import builder, sandbox
from htmlqs.web.guard import SANDBOX, protect
from htmlqs.web.pointing.explore import Explorer
from htmlqs.web.queries import checked, described
from htmlqs.web.results.proofs import laid_out
from htmlqs.web.results.runs import Runs
from htmlqs.web.sources.listing import Listing
from htmlqs.web.sources.served import SITE_PAGES, Served

_T = TypeVar("_T")
#: A request for a run's status waits this many seconds for it to end.
_POLL = 0.25


def make_app(served: Served, listing: Listing, runs: Runs, token: str, port: int) -> Flask:
    app = Flask(__name__, static_url_path=f"/{token}/static")
    app.json.sort_keys = False  # type: ignore[attr-defined]
    # Python's own table comes from the system, which on Windows may call scripts plain text.
    _register_types()
    protect(app, token, port)
    app.add_url_rule(f"/{token}/", "index", lambda: app.send_static_file("index.html"))
    api = Blueprint("api", __name__, url_prefix=f"/{token}/api")
    _writing(api, served)
    _exploring(api, served, listing)
    _running(api, served, runs)
    _keeping(api, served)
    app.register_blueprint(api)
    app.register_error_handler(HtmlqsError, _refused)
    app.register_error_handler(UnicodeError, lambda _: _refused(UsageError("that is not text")))
    app.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))
    return app


def _writing(api: Blueprint, served: Served) -> None:
    @api.get("/start")
    def start() -> Any:
        return {
            "sources": served.urls,
            "label": served.label(),
            "formats": FORMATS,
            "sitePages": served.db.options.max_pages or SITE_PAGES,
            "builder": builder.form(),
            "functions": [[each.signature, each.summary] for each in FUNCTIONS.values()],
        }

    @api.post("/check")
    def check() -> Any:
        with served.confined():
            return checked(_field("text", str))

    @api.post("/build")
    def build() -> Any:
        return {"text": builder.wql_of(_field("state", dict))}


def _exploring(api: Blueprint, served: Served, listing: Listing) -> None:
    explorer = Explorer(served)

    @api.get("/pages")
    def pages() -> Any:
        return listing.find(request.args.get("words", ""))

    @api.post("/open")
    def open_page() -> Any:
        return explorer.open(_field("url", str).strip(), _field("typed", bool, False))

    @api.post("/open/<int:number>/tree")
    def tree(number: int) -> Any:
        start = max(0, _field("start", int, 0))
        return explorer.members(number, _field("path", list, []), start, _field("words", str, ""))

    @api.post("/open/<int:number>/queries")
    def queries(number: int) -> Any:
        return explorer.queries(number, _each("paths", list), _field("scope", str))

    @api.get("/title")
    def title() -> Any:
        return {"title": served.title(request.args["url"])}

    @api.get("/preview")
    def preview() -> Response:
        try:
            page = sandbox.inert_page(served.content(request.args["url"]), served.held)
        except HtmlqsError as error:
            return _sandboxed(str(error), "text/plain", 404)
        return _sandboxed(page, "text/html")

    @api.get("/picture")
    def picture() -> Response:
        content = served.content(request.args["url"], asked=False)
        return _sandboxed(content.body, sandbox.picture_type(content))


def _running(api: Blueprint, served: Served, runs: Runs) -> None:
    @api.post("/runs")
    def start_run() -> Any:
        runs.forget(_field("replaces", int, 0))
        return {"id": runs.start(_field("text", str), _over(), _field("live", bool, False))}

    @api.get("/runs/<int:number>")
    def status(number: int) -> Any:
        run = runs[number]
        run.ended.wait(_POLL)
        return run.status()

    @api.post("/runs/<int:number>/cancel")
    def cancel(number: int) -> Any:
        runs[number].cancel()
        return {}

    @api.get("/runs/<int:number>/<int:head>/rows")
    def rows(number: int, head: int) -> Any:
        start, size = _count("start", 0), _count("size", 100)
        return {"rows": runs[number].sheet(head).window(start, size, *_sorting())}

    @api.get("/runs/<int:number>/<int:head>/pages")
    def result_pages(number: int, head: int) -> Any:
        return {"pages": runs[number].sheet(head).pages(*_sorting())}

    @api.get("/runs/<int:number>/<int:head>/graph")
    def graph(number: int, head: int) -> Any:
        found = runs[number].sheet(head).graph()
        titles = [served.title(url) if found["ofPages"] else url for url in found["nodes"]]
        return found | {"titles": titles}

    @api.get("/runs/<int:number>/<int:head>/proof/<int:row>")
    def proof(number: int, head: int, row: int) -> Any:
        return laid_out(runs[number].proof(head, row))

    @api.get("/runs/<int:number>/<int:head>/download")
    def download(number: int, head: int) -> Response:
        run, format = runs[number], request.args["format"]
        run.sheet(head)
        body = Answers([run.answers.results[head]]).to_bytes(format)
        return _attachment(body, f"answers.{extension_of(format)}")


def _keeping(api: Blueprint, served: Served) -> None:
    library = Library(served.db.repository)

    @api.get("/library")
    def contents() -> Any:
        return {
            "queries": [query._asdict() for query in library.queries()],
            "bookmarks": [bookmark._asdict() for bookmark in library.bookmarks()],
        }

    @api.post("/queries")
    def save_query() -> Any:
        replace = _field("replace", bool, False)
        library.save_query(_field("name", str), _field("text", str), _over(), replace)
        return {}

    @api.post("/queries/remove")
    def remove_query() -> Any:
        library.remove_query(_field("name", str))
        return {}

    @api.post("/bookmarks")
    def add_bookmarks() -> Any:
        urls = _each("urls", str)
        return {"added": library.add_bookmarks((url, served.title(url)) for url in urls)}

    @api.post("/bookmarks/remove")
    def remove_bookmark() -> Any:
        library.remove_bookmark(_field("url", str))
        return {}

    @api.get("/bookmarks/download")
    def bookmarks_file() -> Response:
        return _attachment(library.bookmarks_file().encode(), "bookmarks.html")


def _field(name: str, kind: type[_T], default: _T | None = None) -> _T:
    body = request.get_json()
    value = body.get(name) if isinstance(body, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise UsageError(f"the request needs `{name}`, of type {kind.__name__}")
    return value


def _each(name: str, kind: type[_T]) -> list[_T]:
    values = _field(name, list)
    if not all(isinstance(value, kind) for value in values):
        raise UsageError(f"the members of `{name}` must be of type {kind.__name__}")
    return values


def _over() -> Mapping[str, str]:
    over = _field("over", dict, {})
    if not all(key in ("page", "site") and isinstance(url, str) for key, url in over.items()):
        raise UsageError("`over` gives the address of a `page` or a `site`")
    return over


def _count(name: str, default: int) -> int:
    return max(0, request.args.get(name, default, type=int))


def _sorting() -> tuple[int | None, bool]:
    return request.args.get("sort", type=int), "descending" in request.args


def _refused(error: HtmlqsError) -> Any:
    return described(error), 409 if isinstance(error, NameTaken) else 400


def _sandboxed(body: str | bytes, kind: str, status: int = 200) -> Response:
    return Response(body, status, {"Content-Security-Policy": SANDBOX}, mimetype=kind)


def _attachment(body: bytes, name: str) -> Response:
    response = _sandboxed(body, "application/octet-stream")
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def _register_types() -> None:
    import mimetypes

    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
