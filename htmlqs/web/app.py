"""The Flask application: the static page, the guard, the routes, and errors as JSON."""

import mimetypes
from typing import Any

from flask import Blueprint, Flask
from werkzeug.exceptions import HTTPException

from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.repository.library import NameTaken
from htmlqs.web.guard import protect
from htmlqs.web.queries import described
from htmlqs.web.results.runs import Runs
from htmlqs.web.routes import exploring, keeping, running, showing, writing
from htmlqs.web.sources.listing import Listing
from htmlqs.web.sources.served import Served


def make_app(served: Served, listing: Listing, runs: Runs, token: str, port: int) -> Flask:
    app = Flask(__name__, static_url_path=f"/{token}/static")
    app.json.sort_keys = False  # type: ignore[attr-defined]
    # Python's own table comes from the system, which on Windows may call scripts plain text.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    protect(app, token, port)
    app.add_url_rule(f"/{token}/", "index", lambda: app.send_static_file("index.html"))
    api = Blueprint("api", __name__, url_prefix=f"/{token}/api")
    writing.add_routes(api, served)
    exploring.add_routes(api, served, listing)
    running.add_routes(api, runs)
    showing.add_routes(api, served)
    keeping.add_routes(api, served)
    app.register_blueprint(api)
    app.register_error_handler(HtmlqsError, _refused)
    app.register_error_handler(UnicodeError, lambda _: _refused(UsageError("that is not text")))
    app.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))
    return app


def _refused(error: HtmlqsError) -> Any:
    return described(error), 409 if isinstance(error, NameTaken) else 400
