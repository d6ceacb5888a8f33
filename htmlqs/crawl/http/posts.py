"""Forms that are sent by POST.

Rules open pages by URL, and a POST has none. So each gets a made-up one, the form's action with a
digest of the body: `https://ferry.test/book?htmlqs-post=3f9c…`.
"""

from htmlqs.crawl.http.messages import Post, Response
from htmlqs.crawl.policy.login import Login


class Posts:
    """What a session may POST, and what came of it: nothing is sent twice, or stored."""

    def __init__(self) -> None:
        #: The form's action and the body to send, by address.
        self.forms: dict[str, tuple[str, Post]] = {}
        #: The response, or why there is none.
        self.outcomes: dict[str, Response | Exception] = {}
        self.login = Login()

    def add(self, action: str, post: Post) -> str:
        """The address that stands for this POST."""
        from hashlib import sha256

        digest = sha256(post.content_type.encode() + b"\0" + post.body).hexdigest()[:24]
        url = f"{action}{'&' if '?' in action else '?'}htmlqs-post={digest}"
        self.forms[url] = action, post
        return url
