"""Which `form` element a query means.

A query holds only a form's model, which lacks the hidden fields. So the page is converted again,
and the element whose model is equal, or stands at the same place, is the one to send.
"""

from collections.abc import Sequence
from typing import NamedTuple

from htmlqs.crawl import Content
from htmlqs.engine.functions.forms.controls import Form, forms_in
from htmlqs.model.objects import Attribute, Link, List, Object
from htmlqs.readers.html.page import Prepared, converting
from htmlqs.readers.html.source import decode_with_charset, parse
from htmlqs.readers.sniffing import charset_of


class Found(NamedTuple):
    form: Form
    #: `Form=>{…}`, or None if the form is hidden.
    model: Attribute | None
    #: The ids of its element and of those around it.
    elements: frozenset[int]


class PageForms:
    def __init__(self, content: Content) -> None:
        body, url, content_type = content.body, content.final_url, content.content_type
        html, codec = decode_with_charset(body, url, content_type or None)
        tree = parse(html)
        ids = {node.mem_id: number for number, node in enumerate(tree.css("*"))}
        around: dict[int, set[int]] = {}
        for form in tree.css("form"):
            around[form.mem_id], node = set(), form
            while node.mem_id in ids and node.parent is not None:
                around[form.mem_id].add(ids[node.mem_id])
                node = node.parent
        with converting(url):
            prepared = Prepared(tree, url, content.root, content.sheets, codec)
            walker = prepared.walker()
            before: list[Object] = [None] * bool(walker.links.redirect(prepared.survey.metas))
            items = before + prepared.content(walker, prepared.root)
            self._model = prepared.page(walker, items).model
        models = {key: model for key, (model, _) in walker.forms.found.items()}
        forms = forms_in(html, url, prepared.urls, charset_of(body, content_type, url))
        self._all = [
            Found(form, models.get(key), frozenset(elements))
            for form, (key, elements) in zip(forms, around.items(), strict=False)
        ]

    def meant(self, model: Object, element: int | None, path: Sequence[Object]) -> list[Found]:
        """The forms with this model, if one is given, that are an element or lie in it.

        Of forms that look alike, the one at the end of `path` is meant, if that leads to one.
        """
        found = [
            each
            for each in self._all
            if element is None or element in each.elements
            if model is None or (each.model and model in (each.model, each.model.value))
        ]
        there = _at(self._model, path)
        exact = [
            each
            for each in found
            if each.model and (there is each.model or there is each.model.value)
        ]
        return exact or found


def _at(item: Object, path: Sequence[Object]) -> Object:
    """Follow a place of `prolog/match.pl`, outermost step first."""
    for step in path:
        if isinstance(item, List) and isinstance(step, int) and step <= len(item):
            item = item.items[step - 1]
        elif isinstance(item, Attribute) and step in ("name", "value"):
            item = item.name if step == "name" else item.value
        elif isinstance(item, Link) and step == "label":
            item = item.label
        else:
            return None
    return item.items[0] if isinstance(item, List) and len(item) == 1 else item
