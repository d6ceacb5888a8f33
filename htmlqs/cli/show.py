"""`htmlqs show`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from htmlqs.cli import options, output

if TYPE_CHECKING:
    from htmlqs.api.calls import Connection
    from htmlqs.assist.learn.finding import Place
    from htmlqs.crawl import Options

_WIDTH = 96


@options.opens_pages(without=options.FOLLOWING)
def command(
    db: "Connection",
    source: options.Source,
    find: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help="Print queries that return these words instead."),
    ] = None,
    places: Annotated[
        int, typer.Option(metavar="N", min=1, help="With --find, the most places to give.")
    ] = 10,
    format: Annotated[
        Literal["cm", "json"],
        typer.Option(metavar="FORMAT", case_sensitive=False, help="cm | json"),
    ] = "cm",
) -> None:
    """Print a page's model, as a query sees it, or find the query for a value.

    \b
    htmlqs show fares.html
    htmlqs show fares.html --find "£38.50"
    """
    if find is not None:
        return _find(db, source, find, places, format)
    from htmlqs.model.written import write_tree

    shown = db.open(source)
    if format == "json":
        from htmlqs.formats.json import dumps
        from htmlqs.formats.plain import plain

        output.say(dumps(plain(shown.page.model)))
    else:
        output.say(write_tree(shown.page.model))
    output.finish(shown.notes)


def _find(db: "Connection", source: str, words: str, limit: int, format: str) -> None:
    found = db.find(source, words, limit=limit)
    if format == "json":
        from htmlqs.formats.json import dumps

        rows = [p._asdict() | {"offers": [offer._asdict() for offer in p.offers]} for p in found]
        output.say(dumps(rows))
    elif found:
        arguments = _arguments(source, db.options)
        output.say("\n\n".join("\n".join(_lines(place, arguments)) for place in found))
    if found and (db.options.headers or db.options.cookies or db.options.proxy):
        found.notes.append("add your --header, --cookie or --proxy, which are never printed")
    output.finish(found.notes)


def _arguments(source: str, given: "Options") -> list[str]:
    """What follows the query, for it to see the same page. It holds no credentials."""
    from htmlqs.crawl.addresses import without_user

    arguments = [
        f"./{source}" if source.startswith("-") and source != "-" else without_user(source)
    ]
    arguments += ["--base", without_user(given.base)] if given.base else []
    arguments += ["--parser", given.parser] if given.parser != "lexbor" else []
    if given.render:
        arguments += ["--render"] + ["--anywhere"] * given.anywhere
        arguments += [word for host in given.allow for word in ("--allow", host)]
        arguments += [word for pattern in given.exclude for word in ("--exclude", pattern)]
        arguments += ["--allow-post"] * given.allow_post
    return arguments + ["--offline"] * given.offline + ["--no-robots"] * (not given.robots)


def _lines(place: "Place", arguments: list[str]) -> Iterator[str]:
    """A comment that says where, then commands. Pasted whole, it runs nothing but htmlqs."""
    import shlex

    start = max(0, place.text.find(place.value) - _WIDTH // 4) if len(place.text) > 50 else 0
    names = [_cut(name, _WIDTH // 3) for name in place.names[-3:]]
    yield "# " + " › ".join([*names, "…" * bool(start) + _cut(place.text[start:], _WIDTH * 2 // 3)])
    for offer in place.offers:
        if offer.remark:  # Not after the command, where zsh would take it for sources.
            yield f"# {offer.remark}:"
        yield shlex.join(["htmlqs", "query", offer.query, *arguments])


def _cut(text: str, width: int) -> str:
    """A page's text on one line. In a shell with no comments, it must still start no command."""
    safe = "".join(c if c.isprintable() and c not in "`;&|<>" else " " for c in text)
    line = " ".join(safe.replace("$(", "$ (").split())
    return line if len(line) <= width else line[: width - 1] + "…"
