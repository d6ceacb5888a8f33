"""A very large page is parsed in slices, and has the model that it would have whole."""

import pytest

from htmlqs.readers.html import convert, page, slices
from tests.convert.laws import exact
from tests.convert.shapes import URL

HEAD = "<style>.no{display:none}tr:last-child{font-weight:bold}</style><h1>Stock</h1>"
TABLE = "<table><thead><tr><th>Id<th>Note<tbody>ROWS</table>"


def read_both_ways(html, monkeypatch):
    """The sliced page, and the size of the largest markup that was parsed for it."""
    whole = convert(html, URL)
    sizes = [0]
    parse = slices.parse_with_lexbor
    monkeypatch.setattr(page, "LARGE", 0)
    monkeypatch.setattr(slices, "_SLICE", 2000)
    monkeypatch.setattr(slices, "parse_with_lexbor", lambda m: sizes.append(len(m)) or parse(m))
    monkeypatch.setattr(page, "read_tree", lambda *a, f=page.read_tree: sizes.append(1e9) or f(*a))
    sliced = convert(html, URL)
    assert exact(sliced.model) == exact(whole.model)
    assert sliced.links == whole.links
    assert [table.rows for table in sliced.tables] == [table.rows for table in whole.tables]
    return max(sizes)


def rows(row):
    return "".join(row.replace("N", str(number)) for number in range(900))


@pytest.mark.parametrize(
    "row",
    [
        "<tr><td>kN</td><td>é N</td></tr>\n",
        "<TR class=r><TD><a href=N>kN</a><TD><b>Was:</b> <s>1</s> N<span class=no>x</span>",
        "<tr><td rowspan=2>kN<td>Note: N<tr><td><i aria-label=Yes></i>",
        "<tr class=no><td>x<td>x<tr><td>kN<td><font size=N>N",
    ],
)
def test_long_tables_are_parsed_in_slices(row, monkeypatch):
    html = HEAD + TABLE.replace("ROWS", rows(row)) * 2 + "<p>End"
    assert read_both_ways(html, monkeypatch) < len(html) / 5


@pytest.mark.parametrize(
    "html",
    [
        TABLE.replace("ROWS", rows("<!--<tr><td>x<tr><td>y--><tr><td>kN<td>N")),
        TABLE.replace("ROWS", "<tr><td>a<td>1" * 20 + rows("<tr><td>kN<td>N</tr>stray N ")),
        TABLE.replace("ROWS", rows("<tr><td>kN<td><input name=qN value=N>")),
        "<table>" + rows("<tr><td><b>AN</b> 1<tr><td><b>BN</b> 2"),
        "<pre><table>" + rows("<tr><td>kN<td>N"),
        "<textarea>" + rows("<tr><td>kN<td>N"),
        rows("<p>Only prose, N"),
    ],
    ids=["comments", "stray text", "controls", "layout", "listing", "no markup", "no table"],
)
def test_other_pages_are_parsed_whole(html, monkeypatch):
    assert read_both_ways(html, monkeypatch) == 1e9
