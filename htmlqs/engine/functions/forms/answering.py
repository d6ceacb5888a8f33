"""The Python half of `submit`, which answers the requests of `prolog/site/forms.pl`.

Labels are compared loosely, and only Prolog knows how. So there are three steps: `find` the form
and list its texts, get their loose `keys` from Prolog, and `fill` it in to make the URL to open.
"""

from collections.abc import Sequence
from functools import lru_cache

from htmlqs.crawl import Options, Pages
from htmlqs.crawl.addresses import WEB, without_user
from htmlqs.engine.functions.forms.filling import Filler, Given
from htmlqs.engine.functions.forms.finding import PageForms
from htmlqs.engine.functions.forms.sending import post_of, query_of
from htmlqs.errors import UsageError
from htmlqs.facts.terms import quote
from htmlqs.model.objects import List, Object, text_of
from htmlqs.urls import without_fragment

_TAKES = (
    'submit takes a form: what *Form=>$Form binds, or a member of css($U, "form"), '
    "and then a set of label=>value"
)


class Forms:
    """The forms that one query has met, by number."""

    def __init__(self, pages: Pages, options: Options) -> None:
        self._pages = pages
        self._allow_post = options.allow_post
        self._fillers: list[Filler] = []
        self._forms_on = lru_cache(maxsize=8)(lambda url: PageForms(pages.content(url)))

    def answer(self, request: str, args: Sequence[Object]) -> str:
        match request, args:
            case "find", [model, List(urls), int() | None as element, List(path)]:
                return self._find(model, [text_of(url) for url in urls], element, path)
            case "keys", [int(number), *keys]:
                filler = self._fillers[number]
                filler.keys = dict(zip(filler.texts, map(text_of, keys), strict=True))
                return "ok"
            case "fill", [int(number), *fields]:
                return self._fill(self._fillers[number], [_pairs(field) for field in fields])
        raise UsageError(_TAKES)

    def _find(self, model: Object, urls: list[str], element: int | None, path: list[Object]) -> str:
        """`form(Number, Texts)`, where Prolog is to give the key of each text."""
        found = [(u, each) for u in urls for each in self._forms_on(u).meant(model, element, path)]
        if not found:
            raise UsageError(_TAKES)
        url, first = found[0]
        if any(each.form != first.form for _, each in found):
            raise UsageError(
                f"submit cannot tell which of {len(found):,} forms is meant, as on {url}; "
                "match the form on its page in the rule that submits it, or pick one with css()"
            )
        self._fillers.append(filler := Filler(first.form, first.model, url))
        return f"form({len(self._fillers) - 1},[{','.join(map(quote, filler.texts))}])"

    def _fill(self, filler: Filler, fields: list[list[Given]]) -> str:
        """`url(Url)`, or `none` where a browser would send nothing."""
        form = filler.form
        controls = filler.filled([(label, values) for label, *values in fields])
        action = without_user(without_fragment(form.action))
        if controls is None or form.method == "dialog" or not action.startswith((*WEB, "file:")):
            return "none"
        post = None
        if form.method != "post":
            action = f"{action.partition('?')[0]}?{query_of(form, controls)}"
        elif not self._allow_post:
            raise UsageError(
                f"submit: the form on {filler.page} is sent by POST, which may change something "
                f"at {action}; --allow-post (in Python, allow_post=True) permits that"
            )
        elif action.startswith(WEB):
            post = post_of(form, controls, self._pages.content(filler.page).final_url)
        secret = any(control.kind == "password" for control in controls)
        return f"url({quote(self._pages.sent_from(filler.page, action, post, secret))})"


def _pairs(field: Object) -> list[Given]:
    """A label and its values, each of which is followed by its key."""
    items = field.items if isinstance(field, List) else []
    return [Given(item, text_of(key)) for item, key in zip(items[::2], items[1::2], strict=True)]
