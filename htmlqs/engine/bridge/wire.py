"""Read the messages that `prolog/host/wire.pl` writes."""

from decimal import Decimal
from typing import NamedTuple

from htmlqs.model.objects import (
    BY_MARK,
    Attribute,
    Embed,
    Gathered,
    Link,
    List,
    Object,
    Tuple,
    Url,
)

_LISTS = {"L": List, "S": Gathered, "T": Tuple}


class Message(NamedTuple):
    request: str
    objects: list[Object]


def read_message(text: str, separator: str) -> Message | None:
    """None if one of the message's texts holds the separator."""
    tokens = text.split(separator)
    if len(tokens) != int(tokens[0]) + 2:
        return None
    # Nodes come in prefix order, so from the end, each finds its parts on top of a stack.
    stack: list[Object] = []
    push, pop = stack.append, stack.pop
    for tag, body in zip(tokens[-2:1:-2], tokens[:2:-2], strict=True):
        if tag == "t":
            push(body)
        elif tag == "u":
            push(Url(body))
        elif tag in BY_MARK:
            push(BY_MARK[tag](body))
        elif tag == "n":
            push(int(body) if body.lstrip("-").isdigit() and len(body) < 4000 else Decimal(body))
        elif tag in "le":
            push((Link if tag == "l" else Embed)(pop(), body))
        elif tag in "as":
            push(Attribute(pop(), pop(), body if tag == "a" else None))
        elif tag in _LISTS:
            push(_LISTS[tag]([pop() for _ in range(int(body))]))
        elif tag == "i":
            line, members = pop(), stack[-1]
            assert isinstance(line, str) and isinstance(members, List)
            members.line = line
        else:
            push(None)
    stack.reverse()
    return Message(tokens[1], stack)
