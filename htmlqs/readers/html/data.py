"""What a page says to machines: JSON-LD, microdata, OpenGraph and `meta` tags."""

import json
import re
from typing import Any

from extruct.jsonld import JsonLdExtractor
from extruct.utils import parse_html
from extruct.w3cmicrodata import MicrodataExtractor

from htmlqs.model.objects import Attribute, List, Object
from htmlqs.readers.html.limits import MAX_MODEL_DEPTH
from htmlqs.readers.html.text.pieces import collapse

_VOCABULARY = re.compile(r"^https?://(?:www\.)?schema\.org/")
_OPEN_GRAPH = ("og", "article", "book", "music", "product", "profile", "video")


def structured_data(html: str, base: str, metas: list[dict[str, str | None]]) -> List:
    """One list for each thing described, then one for OpenGraph, then the `meta` tags."""
    things: list[Any] = []
    if "ld+json" in html or "itemscope" in html.lower():
        tree = parse_html(html.encode(errors="replace"), "utf-8")
        for script in tree.xpath('//script[@type="application/ld+json"]'):
            things += _json_ld(script, base)
        things += MicrodataExtractor().extract_items(tree, base)
    members = [_object(thing) for thing in things]
    graph: list[Object] = []
    tags: list[Object] = []
    for meta in metas:
        name, content = meta.get("property") or meta.get("name"), meta.get("content")
        if name and content is not None:
            tags.append(Attribute(name, collapse(content)))
            prefix, _, short = name.partition(":")
            if short and prefix in _OPEN_GRAPH:
                graph.append(Attribute(short.removesuffix(":amount"), collapse(content)))
    return List([*members, *([List(graph)] if graph else []), *tags])


def _json_ld(script: Any, base: str) -> list[Any]:
    """The things in one script. Numbers keep their spelling; a broken script says nothing."""
    try:
        try:
            found = json.loads(script.text or "", strict=False, parse_float=str, parse_int=str)
        except ValueError:  # extruct reads the comments and stray commas that pages have.
            found = JsonLdExtractor().extract_items(script, base)
    except (ValueError, RecursionError):
        return []
    things = []
    for thing in found if isinstance(found, list) else [found]:
        if isinstance(thing, dict):
            graph = thing.pop("@graph", [])
            things += [thing] if thing.keys() - {"@context"} else []
            things += graph if isinstance(graph, list) else [graph]
    return things


def _object(value: Any, room: int = MAX_MODEL_DEPTH // 2 - 2) -> Object:
    """A thing is a list of attributes. A property with several values is repeated."""
    if isinstance(value, dict | list) and not room:
        return ""
    if isinstance(value, list):
        return List([_object(member, room - 1) for member in value])
    if not isinstance(value, dict):
        return collapse(value) if isinstance(value, str) else json.dumps(value)
    if "@value" in value:
        return _object(value["@value"], room - 1)
    fields = list(value.items())
    if isinstance(value.get("properties"), dict) and "@type" not in value:
        fields = [field for field in fields if field[0] != "properties"]
        fields += value["properties"].items()
    members: list[Object] = []
    for key, values in fields:
        name = _VOCABULARY.sub("", key.removeprefix("@"))
        for one in values if isinstance(values, list) else [values]:
            if one is not None and key != "@context":
                short = _VOCABULARY.sub("", one) if isinstance(one, str) else one
                members.append(Attribute(name, _object(short, room - 1)))
    return List(members)
