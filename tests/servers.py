"""A real web site on loopback, for tests.

with Site({"/": page("Home", "a"), "/a": Reply(status=404)}) as site:
    ...  # fetch site.url, or site.at("/a")
    assert site.hits["/a"] == 1

`site.pages` can be changed at any time. A value is HTML (text or bytes), a `Reply`, or a function
that is given the handler and returns one of those, or None once it has answered by itself.
"""

import hashlib
import mimetypes
import sys
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote


class Reply(NamedTuple):
    body: str | bytes = ""
    status: int = 200
    headers: dict | None = None
    type: str | None = "text/html; charset=utf-8"


class Seen(NamedTuple):
    """A request, as the server saw it."""

    path: str
    headers: dict
    time: float
    #: What a POST sent.
    body: bytes | None = None


def page(title, *links, text=""):
    """A small page. Each link's label is its address."""
    anchors = "".join(f'<li><a href="{link}">{link}</a>' for link in links)
    return f"<!doctype html><title>{title}</title><p>{text}</p><ul>{anchors}</ul>"


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


def in_turn(*answers):
    """Gives each answer once, and then the last for ever."""
    left = list(answers)
    return lambda _: left.pop(0) if len(left) > 1 else left[0]


class Site:
    """Serves `pages` by path, then the files of `folder`, then whatever `otherwise` answers.

    Successes get an ETag, and a 304 when it matches, unless `etags` is false. `host` may be any
    loopback address, and `tls` an `ssl.SSLContext`.
    """

    def __init__(
        self, pages=None, *, folder=None, otherwise=None, latency=0, etags=True, host="127.0.0.1",
        port=0, tls=None,
    ):  # fmt: skip
        self.pages = dict(pages or {})
        self.folder = folder and Path(folder)
        self.otherwise = otherwise or Reply(status=404)
        self.latency = latency
        self.etags = etags
        #: Every request, and the path of each whose body was sent with a 200.
        self.requests = []
        self.bodies = []
        #: The most requests that were waiting out the latency at once.
        self.most_at_once = 0
        #: Set when the site closes. A handler that stalls should wait on it.
        self.closing = threading.Event()
        self._at_once = 0
        self._lock = threading.Lock()
        self._server = _Server((host, port), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        self.host = f"{host}:{self.port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def at(self, path):
        return self.url + path.removeprefix("/")

    @property
    def hits(self):
        """How often each path was asked for, robots.txt aside."""
        return Counter(seen.path for seen in self.requests if seen.path != "/robots.txt")

    @property
    def posts(self):
        return [seen for seen in self.requests if seen.body is not None]

    def forget(self):
        self.requests.clear()
        self.bodies.clear()

    def _find(self, path):
        if path in self.pages:
            return self.pages[path]
        if self.folder:
            file = self.folder / unquote(path.partition("?")[0]).lstrip("/")
            file = file / "index.html" if file.is_dir() else file
            if file.is_file():
                return Reply(file.read_bytes(), type=mimetypes.guess_type(file)[0])
        return Reply(status=404) if path == "/robots.txt" else self.otherwise

    def _delay(self):
        with self._lock:
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        self.closing.wait(self.latency)
        with self._lock:
            self._at_once -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):  # Clients are free to hang up.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        self.do_GET(self.rfile.read(int(self.headers["Content-Length"] or 0)))

    def do_GET(self, body=None):
        self.body = body
        site = self.site = self.server.site
        if site.closing.is_set():
            self.close_connection = True
            return
        site.requests.append(Seen(self.path, dict(self.headers), time.monotonic(), body))
        if site.latency:
            site._delay()
        answer = site._find(self.path)
        while callable(answer):
            answer = answer(self)
        if answer is None:
            self.close_connection = True
        else:
            self._send(answer if isinstance(answer, Reply) else Reply(answer))

    def begin(self, status=200, **headers):
        """For a function that answers by itself: `begin(Content_Length=9)`, then `wfile.write`."""
        self.send_response(status)
        for name, value in {"Content_Type": "text/html", **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def _send(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        status, headers = reply.status, dict(reply.headers or {})
        if status == 200 and self.site.etags:
            headers.setdefault("ETag", f'"{hashlib.sha1(body).hexdigest()}"')
            if self.headers["If-None-Match"] == headers["ETag"]:
                status, body = 304, b""
        if status != 304:
            headers["Content-Length"] = len(body)
            if reply.type:
                headers.setdefault("Content-Type", reply.type)
        if status == 200:
            self.site.bodies.append(self.path)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
