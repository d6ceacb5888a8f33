"""`data($U)`: a page's JSON-LD, microdata, OpenGraph, `meta` tags and the JSON in its scripts."""

from collections.abc import Callable, Container

from selectolax.lexbor import LexborHTMLParser

from htmlqs.facts.sieve import keyed
from htmlqs.model.objects import Attribute, List, Object
from htmlqs.readers.html.data.microdata import microdata_items
from htmlqs.readers.html.data.objects import json_object, thing_object
from htmlqs.readers.html.data.scripts import assignments, json_ld_things, json_values
from htmlqs.readers.html.text.pieces import collapse
from htmlqs.urls import Resolver

#: Takes a script as `name:text`, and the page's `meta` tags in that form and `keyed`.
Wanted = Callable[[str, Container[str]], bool]
_OPEN_GRAPH = ("og", "article", "book", "music", "product", "profile", "video")
_JAVASCRIPT = ("", "module", "text/javascript", "application/javascript")


def structured_data(
    tree: LexborHTMLParser, url: str, wanted: Wanted | None = None
) -> tuple[List, list[str]]:
    """The data of a page as it was written, and a note for each block that could not be read.

    There is a list for each thing described and one for OpenGraph, then an attribute for each
    `meta` tag and for each JSON value in a script. `wanted` may rule out a script
    that is not JSON-LD, to save the time of reading it.
    """
    things: list[Object] = []
    in_scripts: list[Object] = []
    notes: list[str] = []
    tags = _meta_tags(tree)
    said = {keyed(f"{t.name}:{t.value}") for t in tags if wanted and isinstance(t, Attribute)}
    for number, script in enumerate(tree.css("script"), 1):
        kind = (script.attrs.get("type") or "").partition(";")[0].strip().lower()
        if not (kind in _JAVASCRIPT or kind.endswith("json")):
            continue
        text = script.text()
        try:
            if kind == "application/ld+json":
                things += map(thing_object, json_ld_things(text))
            elif wanted and not wanted(f"{script.id or 'json'}:{text}", said):
                continue
            elif kind in _JAVASCRIPT:
                found = assignments(text)
                in_scripts += [Attribute(name, json_object(value), None) for name, value in found]
            else:
                name = script.id or "json"
                in_scripts += [Attribute(name, json_object(v), None) for v in json_values(text)]
        except ValueError as error:
            notes.append(f"{url}: data() could not read script {number} ({kind}): {error}")
    urls = Resolver(url)
    if (base := tree.css_first("base[href]")) and (href := urls.resolve(base.attrs["href"] or "")):
        urls = Resolver(href)
    things += map(thing_object, microdata_items(tree, urls))
    return List([*things, *tags, *in_scripts]), notes


def _meta_tags(tree: LexborHTMLParser) -> list[Object]:
    """A list of OpenGraph's properties by their short names, then each tag by its own."""
    graph: list[Object] = []
    tags: list[Object] = []
    for meta in (node.attributes for node in tree.css("meta[content]")):
        if name := meta.get("property") or meta.get("name"):
            content = collapse(meta["content"] or "")
            tags.append(Attribute(name, content))
            prefix, _, short = name.partition(":")
            if short and prefix in _OPEN_GRAPH:
                graph.append(Attribute(short.removesuffix(":amount"), content))
    return [List(graph), *tags] if graph else tags
