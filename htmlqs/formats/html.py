"""A page of tables, in which the only markup is this writer's own."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import BinaryIO

from htmlqs.formats.grid import Grid, cell_text
from htmlqs.formats.plain import columns_of, sole
from htmlqs.formats.stream import write_text
from htmlqs.model.conventions import misread
from htmlqs.model.objects import Gathered, Link, Marked, Object, Tuple, Url

#: For each mark, a language that writes numbers and dates in that way.
_LANGUAGES = {"comma": "de", "dmy": "en-GB", "mdy": "en-US", "ymd": "ja", "hr": "hr", "pl": "pl"}

_TOP = """\
<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font-family: system-ui, sans-serif }}
table {{ border-collapse: collapse; margin: 1.5em 0 }}
caption {{ font-weight: bold; padding: .4em .8em; text-align: left }}
th, td {{ border-bottom: 1px solid #8886; padding: .4em .8em; text-align: left }}
td {{ vertical-align: top; white-space: pre-wrap }}
</style>
"""


def _anchor(text: str, url: str) -> str:
    if url.startswith(("http://", "https://", "file://", "mailto:")):
        return f'<a href="{escape(url)}" rel="noreferrer">{escape(text or url)}</a>'
    return escape(text)


def _cell(cell: Object) -> str:
    cell = sole(cell)
    if isinstance(cell, Gathered | Tuple):
        return "; ".join(map(_cell, cell.items))
    if isinstance(cell, Link):
        return _anchor(cell_text(cell), cell.url)
    return _anchor(cell, cell) if isinstance(cell, Url) else escape(cell_text(cell))


def _with_language(cell: Object) -> str:
    """A `td` whose `lang` says how its text reads, where the column alone would not."""
    text = sole(cell.label if isinstance(cell, Link) else cell)
    lang = f' lang="{_LANGUAGES[text.mark]}"' if isinstance(text, Marked) else ""
    return f"<td{lang}>{_cell(cell)}</td>"


def markup(grid: Grid) -> Iterator[str]:
    """The pieces of a `table` element."""
    yield "<table>\n"
    if grid.name:
        yield f"<caption>{escape(grid.name)}</caption>\n"
    if grid.columns:
        headings = "".join(f"<th>{escape(column)}</th>" for column in grid.columns)
        yield f"<thead><tr>{headings}</tr></thead>\n"
    yield "<tbody>\n"
    doubtful = {at for at, column in enumerate(columns_of(grid.rows)) if misread(column)}
    for row in grid.rows:
        cells = [
            _with_language(cell) if at in doubtful else f"<td>{_cell(cell)}</td>"
            for at, cell in enumerate(row)
        ]
        yield f"<tr>{''.join(cells)}</tr>\n"
    yield "</tbody>\n</table>\n"


def grids(found: Sequence[Grid], out: BinaryIO) -> None:
    """A table for each grid, with its name as the caption."""
    title = ", ".join(grid.name for grid in found if grid.name) or "Tables"
    write_text([_TOP.format(title=escape(title))], out)
    for grid in found:
        write_text(markup(grid), out)
