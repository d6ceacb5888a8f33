"""The arguments and options that commands share.

A command that opens pages is decorated with `@opens_pages`, and takes `db: Connection`.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal

import typer

from htmlqs.errors import UsageError
from htmlqs.formats import FORMATS


def _option(kind: Any, metavar: str | None, help: str, *names: str, **settings: Any) -> Any:
    option = typer.Option(*names, metavar=metavar, help=help, show_default=False, **settings)
    return Annotated[kind | None, option]


def _flag(name: str, help: str, callback: Callable[[bool], bool | None] | None = None) -> Any:
    return _option(bool, None, help, name, callback=callback)


def _negated(given: bool) -> bool | None:
    return False if given else None


def _known_format(name: str | None) -> str | None:
    if name is not None and name.lower() not in FORMATS:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(FORMATS)}.")
    return name and name.lower()


_SOURCE = "A URL, a file, a folder, a WARC file, @FILE of URLs, or - for standard input."

Source = Annotated[str, typer.Argument(metavar="SOURCE", help=_SOURCE)]
Sources = Annotated[list[str], typer.Argument(metavar="SOURCE...", help=_SOURCE)]
TextAndSources = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[TEXT] [SOURCE]...",
        help="The query, unless -f gives it. Then URLs, files, folders, WARC files, @FILE of URLs, "
        "or - for standard input. With no source, a source variable ranges over the repository.",
    ),
]
File = Annotated[
    list[str] | None,
    typer.Option(
        "--file", "-f", metavar="FILE", help="Read the query from a file (-: input). Repeatable."
    ),
]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="X=VALUE", help="Bind $X to a value, as data. Repeatable."),
]
Show = Annotated[
    list[str] | None,
    typer.Option(
        "--show", metavar="NAME", help="Show this head, not those that none reads. Repeatable."
    ),
]
Consult = Annotated[
    list[str] | None,
    typer.Option("--consult", metavar="FILE.pl", help="Let rules call this file's predicates."),
]
Format = Annotated[
    str | None,
    typer.Option("--format", metavar="FORMAT", help=" | ".join(FORMATS), callback=_known_format),
]
Out = Annotated[
    str | None,
    typer.Option(
        "--out", metavar="DIR", help="Write each head to DIR/name, in its extension's format."
    ),
]
Typed = Annotated[
    bool, typer.Option("--typed", help="Write a column as numbers, dates or times if all are.")
]
Since = _option(str, "FILE", "Print the rows added, removed and changed since this saved result.")
Key = _option(list[str], "COLUMN", "With --since, match rows by this column. Repeatable.")
Download = _option(str, "DIR", "Save the files that the result links to in this folder.")
Update = Annotated[
    bool, typer.Option("--update", help="With --since, save a whole result in place of the file.")
]
Database = Annotated[
    str | None,
    typer.Option(
        "--db", metavar="FILE", help="The repository. Default: HTMLQS_DB, or your data folder's."
    ),
]

#: The option for each field of `htmlqs.crawl.Options`, which holds the defaults.
FETCH_OPTIONS = {
    "offline": _flag("--offline", "Make no request; use only stored pages."),
    "base": _option(str, "URL", "The address of the one file, or of standard input."),
    "parser": _option(Literal["lexbor", "html5lib"], "NAME", "lexbor (default) or html5lib."),
    "headers": _option(list[str], "'NAME: VALUE'", "Send it to the site named.", "--header", "-H"),
    "cookies": _option(list[str], "NAME=VALUE", "Send it to the site named.", "--cookie"),
    "proxy": _option(str, "URL", "Fetch through this proxy."),
    "timeout": _option(float, "SECONDS", "The time for a whole response. Default: 30."),
    "retries": _option(int, "N", "Further tries after a failure that may pass. Default: 3."),
    "robots": _flag("--no-robots", "Disregard robots.txt.", _negated),
    "render": _flag("--render", "Read pages after their scripts have run, in Chromium."),
    "allow_post": _flag("--allow-post", "Let submit() and a rendered page's scripts POST."),
    "cluster": _option(str, "ADDRESS", "Work on the workers of this dask scheduler."),
    "connections": _option(int, "N", "Requests at a time to one host. Default: 8."),
    "depth": _option(int, "N", "Follow at most N links from a source."),
    "max_pages": _option(int, "N", "Open at most N pages."),
    "include": _option(list[str], "PATTERN", "Follow only links whose URL holds this."),
    "exclude": _option(list[str], "PATTERN", "Follow no link whose URL holds this."),
    "allow": _option(list[str], "HOST", "Also follow links to this host."),
    "anywhere": _flag("--anywhere", "Follow links to any public site."),
    "sitemaps": _flag("--no-sitemaps", "Do not read sitemaps.", _negated),
}
#: The options that only a command that follows links has a use for. Those that set the scope are
#: not among them: it also bounds what a rendered page's scripts may ask for.
FOLLOWING = ("cluster", "depth", "max_pages", "include", "sitemaps")

Command = Callable[..., None]


def opens_pages(*, without: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Gives a command `--db` and the fetch options, and passes it their `Connection` as `db`."""
    shared = {"db": Database} | {k: v for k, v in FETCH_OPTIONS.items() if k not in without}

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**arguments: Any) -> None:
            from htmlqs.api.calls import connect

            given = {name: v for name in shared if (v := arguments.pop(name)) not in (None, [])}
            with connect(given.pop("db", None), **given) as db:
                command(db=db, **arguments)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "db"]
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in shared.items()
        ]
        run.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
        run.__annotations__ = {p.name: p.annotation for p in own + added}
        return run

    return decorate


def query_and_sources(
    words: list[str] | None, files: list[str] | None
) -> tuple[str, str, list[str]]:
    """The text of the query, where it came from, and the sources."""
    words = words or []
    if files:
        from htmlqs.api.arguments import read_queries

        if "-" in files and {"-", "@-"} & set(words):
            raise UsageError("standard input cannot be both the query and a source")
        return *read_queries(files), words
    if not words:
        raise UsageError("give a query, such as '{*Price=>$P}', or -f FILE")
    if words[0].lower().endswith((".hql", ".wql")) and "{" not in words[0]:
        raise UsageError(f"to run the query in a file, write: -f {words[0]}")
    return words[0], "query", words[1:]


def parameters(settings: list[str] | None) -> dict[str, object]:
    """What `--set` binds."""
    bound: dict[str, object] = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        name = name.strip().removeprefix("$")
        if not equals or not name:
            raise UsageError(f"--set takes NAME=VALUE, not {setting!r}")
        if name in bound:
            raise UsageError(f"--set gives ${name} twice")
        bound[name] = value
    return bound
