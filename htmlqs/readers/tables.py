"""The data tables of a body in any format, as texts, for `htmlqs tables`.

A page is read only where its tables are. CSV is one table. In JSON and XML, each list of records
is a table: `[{"hut": "Corrie", "bunks": 8}]` has the columns `hut` and `bunks`.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from htmlqs.errors import HtmlqsError
from htmlqs.model.objects import Attribute, Link, List, Object, text_of
from htmlqs.readers.html.limits import check_slots
from htmlqs.readers.html.page import Prepared, converting
from htmlqs.readers.html.slices import LARGE, Sliced, UnevenError
from htmlqs.readers.html.source import in_utf8, read_tree
from htmlqs.readers.html.style.kept import Sheets
from htmlqs.readers.html.survey import survey
from htmlqs.readers.html.tables.export import TextTable
from htmlqs.readers.html.tables.shortcuts import LazyResolver, PlainRows, pass_over_the_rest
from htmlqs.readers.table import CSV, HTML, markup_of, read, reader_for


def read_tables(
    body: bytes, url: str, content_type: str, header: range | None = None, **settings: Any
) -> list[TextTable]:
    """`header` sets the heading rows. `settings` are those of `readers.html.convert`."""
    reader = reader_for(content_type, url, body) or HTML
    if reader.is_page:
        markup = markup_of(body, url, content_type) or (body, url, content_type)
        return _of_page(*markup, header, **settings)
    if reader is CSV:
        return _delimited(body, url, content_type, header)
    model = read(body, url, content_type, **settings).model
    with converting(url):
        tables = [*_tables_in(model, None)]
    return [t if t.columns or not header else _headed(t.caption, t.rows, header) for t in tables]


def _of_page(
    body: bytes,
    url: str,
    content_type: str,
    header: range | None,
    root: str | None = None,
    parser: str = "lexbor",
    sheets: Sheets | None = None,
) -> list[TextTable]:
    if len(body) > LARGE and parser == "lexbor":
        html, charset = in_utf8(body, url, content_type or None)
        with suppress(UnevenError), converting(url):
            sliced = Sliced(html, lambda tree: survey(tree, url, root, sheets or {}, charset))
            found = _walk(Prepared(sliced.tree, url, root, sheets, charset), header, sliced)
            sliced.check(sum(len(table.rows) for table in found))
            return found
    tree, charset = read_tree(body, url, content_type or None, parser)
    with converting(url):
        return _walk(Prepared(tree, url, root, sheets, charset), header)


def _walk(page: Prepared, header: range | None, sliced: Sliced | None = None) -> list[TextTable]:
    page.survey = page.survey._replace(urls=LazyResolver(page.urls.base))
    walker = page.walker()
    if sliced:
        walker.rows_of = partial(sliced.rows_of, walker)
    tables = walker.tables
    tables.header, tables.plain = header, PlainRows(walker)
    grids = [node for node in page.survey.grids if walker.tag_of(node) == "table"]
    if nodes := page.root.css("table") + grids:
        pass_over_the_rest(walker, page.root, nodes)
        page.content(walker, page.root)
    walker.release()
    texts = [part for table in tables.found if table for part in table.texts()]
    tables.found.clear()  # Else the collector, once it resumes, would look at every cell.
    return texts


def _delimited(body: bytes, url: str, content_type: str, header: range | None) -> list[TextTable]:
    from htmlqs.readers.csv import all_rows, split_table
    from htmlqs.readers.data_files import decoded

    text = decoded(body, url, content_type or None)
    try:
        with converting(url):
            if header is not None and header.stop < len(rows := all_rows(text)):
                return [_headed(None, rows, header)]
            title, names, rows = split_table(text)
    except ValueError as error:
        raise HtmlqsError(f"{url}: {error}") from None
    return [TextTable(title or None, names, rows)] if names else []


def _headed(caption: str | None, rows: list[list[str]], header: range) -> TextTable:
    """Rows of one width, under the headings that a user has pointed to."""
    if header.stop >= len(rows):
        return TextTable(caption, [], rows)
    title = " ".join(cell for row in rows[: header.start] for cell in row if cell)
    stacks = zip(*rows[header.start : header.stop], strict=True)
    columns = [" ".join(filter(None, stack)) for stack in stacks]
    return TextTable(caption or title or None, columns, rows[header.stop :])


def _tables_in(item: Object, name: str | None) -> Iterator[TextTable]:
    """The outermost lists of records, each with the name that it is under as its caption."""
    if type(item) is Attribute:
        yield from _tables_in(item.value, text_of(item.name))
    if not isinstance(item, List) or item.line is not None or not item.items:
        return
    members = item.items
    if _are_records(members):
        inner = [*_tables_in(members[0], name)] if len(members) == 1 else []
        yield from inner or [_of_records(name, members)]
    elif all(_is_tuple(member) for member in members) and len(members) > 1:
        rows = [[*map(_text, row.items)] for row in members if isinstance(row, List)]
        width = max(map(len, rows))
        check_slots(width * len(rows))
        yield TextTable(name, [], [row + [""] * (width - len(row)) for row in rows])
    else:
        yield from _tables_among(members, name)


def _tables_among(members: list[Object], name: str | None) -> Iterator[TextTable]:
    """XML writes a list as elements of one name, which may have others around them."""
    named = [m for m in members if type(m) is Attribute and _is_record(m.value)]
    counts = Counter(text_of(member.name) for member in named)
    for member in members:
        own = text_of(member.name) if type(member) is Attribute else ""
        if own not in counts or counts[own] == 1:
            yield from _tables_in(member, name)
        elif counts[own]:
            counts[own] = 0
            yield _of_records(own, [m.value for m in named if text_of(m.name) == own])


def _are_records(members: list[Object]) -> bool:
    """A JSON object with one name is a lone attribute. Only its fellows show it is a record."""
    lone = [member for member in members if type(member) is Attribute]
    if len(lone) < len(members):
        others = [m for m in members if type(m) is not Attribute and m is not None]
        return bool(others) and all(map(_is_record, others))
    alike = len(lone) > 1 and len({text_of(member.name) for member in lone}) == 1
    return alike and not any(_is_record(member.value) for member in lone)


def _is_record(item: Object) -> bool:
    if isinstance(item, List):
        return not item.items or Attribute in map(type, item.items)
    return isinstance(item, Link)


def _is_tuple(item: Object) -> bool:
    return isinstance(item, List) and not any(isinstance(m, List | Attribute) for m in item.items)


def _of_records(caption: str | None, records: list[Object]) -> TextTable:
    rows: list[dict[tuple[str, ...], str]] = []
    for record in records:
        row: dict[tuple[str, ...], str] = {}
        rows.append(row)
        for path, text in _fields(record, ()):
            row[path] = f"{row[path]}; {text}" if path in row else text
    paths = dict.fromkeys(path for row in rows for path in row)
    # A null where other records have an object is that object's empty cells, and no column.
    stems = {path[:end] for path in paths for end in range(len(path))}
    columns = [p for p in paths if p not in stems or any(row.get(p) for row in rows)]
    check_slots(len(columns) * len(rows))
    texts = [[row.get(path, "") for path in columns] for row in rows]
    return TextTable(caption, [" ".join(path) for path in columns], texts)


def _fields(item: Object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each value of a record, with the names above it, which stack as headings do."""
    if isinstance(item, Link):  # JSON's reader makes one of an object with these two names.
        yield from _fields(item.label, (*path, "label"))
        yield (*path, "url"), item.url
    elif type(item) is Attribute and isinstance(item.name, Link):
        yield from chain(_fields(item.name, path), _fields(item.value, (*path, "value")))
    elif type(item) is Attribute:
        yield from _fields(item.value, (*path, text_of(item.name)))
    elif isinstance(item, List) and item.line is None and item.items:
        for member in item.items:
            yield from _fields(member, path)
    else:
        yield path, _text(item)


def _text(item: Object) -> str:
    return str(text_of(item))  # A subclass, such as a URL, could not be stored.
