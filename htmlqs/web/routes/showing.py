"""Routes that send what a site wrote, each under a policy that keeps it harmless."""

from html import escape
from typing import Any

from flask import Blueprint, Response, request, url_for

from htmlqs.errors import HtmlqsError
from htmlqs.web.guard import preview_policy
from htmlqs.web.preview.previews import Previews, picture_type
from htmlqs.web.routes.messages import count_argument, sandboxed
from htmlqs.web.sources.served import Served


def add_routes(api: Blueprint, served: Served) -> None:
    previews = Previews(served)

    @api.get("/title")
    def title() -> Any:
        return {"title": served.title(request.args["url"])}

    @api.get("/preview")
    def preview() -> Response:
        try:
            return _framed(previews.page(served.content(request.args["url"])))
        except HtmlqsError as error:
            return _framed(f"<p>{escape(str(error))}", 404)

    @api.get("/part")
    def part() -> Response:
        url, page, seal = (request.args[name] for name in ("url", "page", "seal"))
        try:
            body, kind = previews.part(url, page, count_argument("depth", 0), seal)
        except HtmlqsError as error:
            return _framed(f"<p>{escape(str(error))}", 404)
        if kind == "text/html":
            return _framed(body)
        response = sandboxed(body, kind)
        response.headers["Cache-Control"] = "private, max-age=60"
        return response

    @api.get("/picture")
    def picture() -> Response:
        content = served.content(request.args["url"], asked=False, render=False)
        return sandboxed(content.body, picture_type(content))


def _framed(html: str | bytes, status: int = 200) -> Response:
    policy = preview_policy(url_for("api.part", _external=True))
    return Response(html, status, {"Content-Security-Policy": policy}, mimetype="text/html")
