"""Who may talk to the server, and what a browser may do with its answers.

The token is the first segment of every path. A cookie would also be sent to every other port of
this machine.
"""

from hmac import compare_digest

from flask import Flask, Response, request

LONGEST_REQUEST = 16 << 20

_OWN_PAGE = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
#: For whatever a site wrote: an origin of its own, no scripts, and no requests at all.
SANDBOX = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


def preview_policy(parts: str) -> str:
    """For a page in the frame. It runs no script, and loads only from the address `parts`.

    It shares our origin, so that our own script can see what is clicked in it.
    """
    return (
        f"sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline' {parts}; "
        f"img-src data: {parts}; font-src data: {parts}; frame-src {parts}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    )


def protect(app: Flask, token: str, port: int) -> None:
    """Refuse requests from anything but this run's own page."""
    suffix = "" if port == 80 else f":{port}"
    hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    @app.before_request
    def admit() -> Response | None:
        host = request.headers.get("Host", "").lower()
        if host not in hosts:
            return _refusal("This server answers only to 127.0.0.1 and localhost.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return _refusal("This server answers only to its own page.")
        given = request.path.removeprefix("/").partition("/")[0]
        if not compare_digest(given.encode(errors="replace"), token.encode()):
            return _refusal("Open the whole address that `htmlqs serve` printed, token included.")
        return None

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _OWN_PAGE)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["X-DNS-Prefetch-Control"] = "off"
        return response


def _refusal(message: str) -> Response:
    return Response(message + "\n", 403, mimetype="text/plain")
