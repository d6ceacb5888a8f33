"""Whether a session has logged in by a form, and so fetches pages that are for it alone.

Many sites set a cookie on any visit, and a page fetched with such a cookie is still what anyone
would get. That ends once a form has been sent that may be a login: one that is sent by POST, has a
password, or is answered with a new cookie. From then on, each page that is fetched with a cookie
from the server is stored under a variant that no other session knows.
"""

import os
import time

from htmlqs.repository.records import LOGGED_IN


class Login:
    """One session's state. It is used on the session's own thread."""

    def __init__(self) -> None:
        self.variant = LOGGED_IN + os.urandom(16).hex()
        #: The names of the cookies that servers have set. The empty name stands for any others.
        self.cookies: set[str] = set()
        #: When the first form that may be a login was sent.
        self.since: float | None = None
        #: For the address of each form that is sent by GET, whether it has a password in it.
        self.forms: dict[str, bool] = {}

    @property
    def is_active(self) -> bool:
        """Might the next request carry a cookie that says who is asking?"""
        return self.since is not None and bool(self.cookies)

    def begin(self) -> None:
        self.since = self.since or time.time()

    def hear(self, url: str, cookies_sent: bool, cookies_set: tuple[str, ...]) -> bool:
        """Take note of a response, and say whether it is for this session alone."""
        has_new_cookie = not self.cookies.issuperset(cookies_set)
        if logs_in := url in self.forms and (self.forms[url] or has_new_cookie):
            self.begin()
        self.cookies.update(cookies_set, [""] * cookies_sent)
        return logs_in or (cookies_sent and self.since is not None)
