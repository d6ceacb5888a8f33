"""Reading a request's fields, with a clear refusal of bad ones, and making a reply."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from flask import Response, request

from htmlqs.errors import UsageError
from htmlqs.web.guard import SANDBOX

_T = TypeVar("_T")


def field(name: str, kind: type[_T], default: _T | None = None) -> _T:
    body = request.get_json()
    value = body.get(name) if isinstance(body, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise UsageError(f"the request needs `{name}`, of type {kind.__name__}")
    return value


def list_field(name: str, kind: type[_T]) -> list[_T]:
    values = field(name, list)
    if not all(isinstance(value, kind) for value in values):
        raise UsageError(f"the members of `{name}` must be of type {kind.__name__}")
    return values


def over_field() -> Mapping[str, str]:
    over = field("over", dict, {})
    if not all(key in ("page", "site") and isinstance(url, str) for key, url in over.items()):
        raise UsageError("`over` gives the address of a `page` or a `site`")
    return over


def count_argument(name: str, default: int) -> int:
    return max(0, request.args.get(name, default, type=int))


def sorting() -> tuple[int | None, bool]:
    return request.args.get("sort", type=int), "descending" in request.args


def sandboxed(body: str | bytes, kind: str) -> Response:
    """What a site wrote, to be loaded as a picture, a font or a style sheet, and never as a page.

    As a page, an SVG picture could have the browser connect to a host, which no policy forbids.
    """
    headers = {"Content-Security-Policy": SANDBOX, "Content-Disposition": "attachment"}
    return Response(body, 200, headers, mimetype=kind)


def attachment(body: bytes, name: str) -> Response:
    response = sandboxed(body, "application/octet-stream")
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def has_left() -> Callable[[], bool]:
    """A test of whether the browser has given up on this request."""
    test: Callable[[], bool] = request.environ["waitress.client_disconnected"]
    return test
