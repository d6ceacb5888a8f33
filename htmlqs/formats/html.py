"""A page of tables, in which the only markup is this writer's own."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import BinaryIO

from htmlqs.formats.grid import Grid, cell_text
from htmlqs.formats.plain import sole
from htmlqs.formats.stream import write_text
from htmlqs.model.objects import Gathered, Link, Object, Tuple, Url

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


def markup(grid: Grid) -> Iterator[str]:
    """The pieces of a `table` element."""
    yield "<table>\n"
    if grid.name:
        yield f"<caption>{escape(grid.name)}</caption>\n"
    if grid.columns:
        headings = "".join(f"<th>{escape(column)}</th>" for column in grid.columns)
        yield f"<thead><tr>{headings}</tr></thead>\n"
    yield "<tbody>\n"
    for row in grid.rows:
        yield "<tr>" + "".join([f"<td>{_cell(cell)}</td>" for cell in row]) + "</tr>\n"
    yield "</tbody>\n</table>\n"


def grids(found: Sequence[Grid], out: BinaryIO) -> None:
    """A table for each grid, with its name as the caption."""
    title = ", ".join(grid.name for grid in found if grid.name) or "Tables"
    write_text([_TOP.format(title=escape(title))], out)
    for grid in found:
        write_text(markup(grid), out)
