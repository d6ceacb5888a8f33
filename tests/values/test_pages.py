"""Values that come from a page's address, and not from its text."""

import htmlqs


def test_the_size_of_a_page_is_in_bytes(table):
    page = table(D=["a"])
    found = htmlqs.query("$_U : {Title=>$_}, $B = bytes($_U), $B < 1 kB, $B > 20", page)
    assert list(found) == [{"B": page.stat().st_size}]


def test_a_text_that_opens_no_page_is_noted(table):
    notes = htmlqs.query("{*D=>$D}, $T = title($D)", table(D=["TBA"])).notes
    assert "1 text is no link or URL, so it opens no page: 'TBA'" in notes
