"""A filled form as a query string or the body of a POST, by the HTML standard's rules."""

import re
from collections.abc import Sequence
from hashlib import sha256
from urllib.parse import quote_plus

from htmlqs.crawl.http.messages import Post
from htmlqs.engine.functions.forms.controls import Control, Form

_NEWLINE = re.compile(r"\r\n|\r|\n")


def query_of(form: Form, controls: Sequence[Control]) -> str:
    def escaped(data: bytes) -> str:
        return quote_plus(data, "*").replace("~", "%7E")

    return "&".join(f"{escaped(name)}={escaped(value)}" for name, value in _pairs(form, controls))


def post_of(form: Form, controls: Sequence[Control], page: str) -> Post:
    pairs = _pairs(form, controls)
    if form.enctype == "text/plain":
        return Post(form.enctype, b"".join(b"%s=%s\r\n" % pair for pair in pairs), page)
    if form.enctype != "multipart/form-data":
        return Post("application/x-www-form-urlencoded", query_of(form, controls).encode(), page)
    # The same form must give the same bytes, or it would be sent again.
    boundary = sha256(repr(pairs).encode()).hexdigest()[:40]
    parts = []
    for control, (name, value) in zip(controls, pairs, strict=True):
        name = name.replace(b"\r\n", b"%0D%0A").replace(b'"', b"%22")
        head = b'Content-Disposition: form-data; name="%s"' % name
        if control.kind == "file":
            head += b'; filename=""\r\nContent-Type: application/octet-stream'
        parts.append(b"--%s\r\n%s\r\n\r\n%s\r\n" % (boundary.encode(), head, value))
    body = b"".join(parts) + b"--%s--\r\n" % boundary.encode()
    return Post(f"{form.enctype}; boundary={boundary}", body, page)


def _pairs(form: Form, controls: Sequence[Control]) -> list[tuple[bytes, bytes]]:
    def encoded(text: str) -> bytes:
        return _NEWLINE.sub("\r\n", text).encode(form.encoding, "xmlcharrefreplace")

    def value_of(control: Control) -> str:
        is_charset = control.kind == "hidden" and control.name.lower() == "_charset_"
        return form.charset if is_charset else control.value

    return [(encoded(control.name), encoded(value_of(control))) for control in controls]
