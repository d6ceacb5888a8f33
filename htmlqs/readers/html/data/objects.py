"""JSON values from a page, as objects. Numbers stay the texts that the page wrote."""

import re
from html import unescape
from typing import Any

from htmlqs.model.objects import Attribute, List, Object
from htmlqs.readers.html.limits import MAX_MODEL_DEPTH
from htmlqs.readers.html.text.pieces import collapse

_ROOM = MAX_MODEL_DEPTH // 2 - 2
_VOCABULARY = re.compile(r"^https?://(?:www\.)?schema\.org/")
#: With its semicolon, since `&copy=2` in an address is no entity. Some sites escape twice.
_ENTITY = re.compile(r"&(?:amp;)*(#?\w+;)")


def json_object(value: Any, room: int = _ROOM) -> Object:
    """An object is a list of attributes, and an array is a list. A null member is left out."""
    if isinstance(value, str):
        return collapse(value)
    if not isinstance(value, dict | list):
        return None if value is None else str(value).lower()
    if not room:
        return ""
    if isinstance(value, list):
        return List([json_object(each, room - 1) for each in value if each is not None])
    members = ((name, each) for name, each in value.items() if each is not None)
    return List([Attribute(name, json_object(each, room - 1)) for name, each in members])


def thing_object(value: Any, room: int = _ROOM) -> Object:
    """A thing of JSON-LD or microdata. A property with several values is repeated."""
    if not (room and isinstance(value, dict | list)):
        return json_object(value, room)
    if isinstance(value, list):
        return List([thing_object(member, room - 1) for member in value])
    if "@value" in value:
        return thing_object(value["@value"], room - 1)
    members: list[Object] = []
    for key, values in value.items():
        name = _VOCABULARY.sub("", key.removeprefix("@"))
        for one in values if isinstance(values, list) else [values]:
            if one is not None and key != "@context":
                short = _VOCABULARY.sub("", one) if isinstance(one, str) else one
                members.append(Attribute(name, thing_object(short, room - 1)))
    return List(members)


def without_entities(value: Any) -> Any:
    """A JSON value with `&frac12;` and the like in its texts replaced, as sites mean them to be."""
    if isinstance(value, str):
        return _ENTITY.sub(lambda found: unescape("&" + found[1]), value) if "&" in value else value
    if isinstance(value, list):
        return [*map(without_entities, value)]
    if isinstance(value, dict):
        return {name: without_entities(each) for name, each in value.items()}
    return value
