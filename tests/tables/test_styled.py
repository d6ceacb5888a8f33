"""ARIA grids and CSS tables."""

import pytest

from tests.convert.laws import check_laws
from tests.convert.shapes import URL, body

STYLE = """<style>.t{display:table}.r{display:table-row}.r>*{display:table-cell}
.h{font-weight:bold}.g{display:table-header-group}</style>"""
KILNS = "{{Kiln=>North, Heat=>1180}, {Kiln=>South, Heat=>1260}}"


def aria(role, *cells, more=""):
    return f"<div role=row{more}>{''.join(f'<span role={role}>{c}</span>' for c in cells)}</div>"


def css(*cells, more=""):
    return f"<div class='r {more}'>{''.join(f'<div>{cell}</div>' for cell in cells)}</div>"


def numbered(row, column, text):
    cell = f"<div role=gridcell aria-colindex={column}>{text}</div>"
    return f"<div role=row aria-rowindex={row}>{cell}</div>"


HEAD = aria("columnheader", "Kiln", "Heat")
ROWS = aria("cell", "North", 1180) + aria("cell", "South", 1260)
CSS_ROWS = css("North", 1180) + css("South", 1260)
PIECES = [(3, 1, "South"), (2, 1, "North"), (2, 2, 1180), (3, 2, 1260)]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"<div role=table>{HEAD}{ROWS}</div>", KILNS),
        (
            f"<div role=grid><div role=rowgroup>{HEAD}</div><div><div>{ROWS}</div></div></div>",
            KILNS,
        ),
        (f"<div role=grid aria-label=K>{HEAD}{ROWS}<p>Page 1</div>", f"Page 1, K=>{KILNS}"),
        (f"<div role=grid>{HEAD}{''.join(numbered(*piece) for piece in PIECES)}</div>", KILNS),
        (f"{STYLE}<div class=t>{css('Kiln', 'Heat', more='h')}{CSS_ROWS}</div>", KILNS),
        (f"{STYLE}<div class=t><div class=g>{css('Kiln', 'Heat')}</div>{CSS_ROWS}</div>", KILNS),
        (
            f"<div role=table>{HEAD}<div role=row><a role=cell href=n>North</a><i role=cell>1</i>",
            "{{Kiln=>North<n>, Heat=>1}}",
        ),
        (f"{STYLE}<div class=t>{css('Menu', '<h1>News</h1>x')}</div>", "Menu, News=>{x}"),
    ],
)
def test_models(html, expected):
    # A name comes before its value, so the laws allow a table, like a figure, its own order.
    check_laws(f"<figure>{html}", URL)
    assert body(html) == expected


def test_a_row_that_is_a_link_keeps_its_link():
    row = "<a class=r href={0}><span>{0}</span><span>5</span></a>"
    page = check_laws(f"{STYLE}<div class=t>{row.format('a')}{row.format('b')}</div>", URL)
    assert len(page.links) == 2
