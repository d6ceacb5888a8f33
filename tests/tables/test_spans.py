"""A cell that spans several slots is one place."""

import htmlqs


def test_a_spanning_cell_is_one_place_in_a_table_without_headings(tmp_path):
    page = tmp_path / "page.html"
    page.write_text("<table><tr><td rowspan=2>5<td>a<td>b<tr><td>c<td>d<tr><td>5<td>e<td>f</table>")
    assert [row["S"] for row in htmlqs.query("{*[$_X, $_, $_]}, $S = sum($_X)", page)] == [10]
    assert len(htmlqs.query("{*[$X@5, $Y, $_]}", page)) == 3
