"""`title_and_links` gives the whole model's titles and links, and is spared the rest."""

import pytest

from htmlqs.readers.html import title_and_links
from tests.convert.laws import check_laws, titles
from tests.convert.shapes import URL


@pytest.mark.parametrize(
    "html",
    [
        "<p>Title: Emma",
        "<p>• <b>TITLE</b> : Emma",
        "<h1>T<small>ITLE</small></h1>Emma",
        "<h2>Ti&shy;tle [<a href=e>edit</a>]</h2>Emma",
        "<dl><dt>Ｔｉｔｌｅ<dd>Emma</dl>",
        "<details><summary>Title</summary>Emma</details>",
        "<table><tr><td>Title:</table>Emma",
        "<table summary=Title><tr><th>a<td>Emma</table>",
        "<h1><img src=t alt=Title></h1>Emma",
        "<h1><a href=t aria-label=Title><svg></svg></a></h1>Emma",
    ],
)
def test_a_second_title_is_found(html):
    source = "<title>Books</title>" + html
    assert len(titles(check_laws(source, URL).model)) == 2
    assert len(titles(title_and_links(source, URL).model)) == 2


def test_the_word_in_prose_or_markup_does_not_cost_a_whole_conversion():
    html = "<h1 class=title>Its title: none</h1><p>Titles <a href=a title=Title>A</a>"
    assert [link.label for link in title_and_links(html, URL).model.items[1]] == ["A"]


@pytest.mark.parametrize(
    "html",
    [
        "<p>Coast: <a href=h><img src=i></a><p><a href=v>9</a>",
        "<p><a href=c>Coast</a> <a href=h><img src=i></a>: <a href=v>9</a>",
        "<p>Coast: <sup>[<a href=#n>1</a>]</sup><p><a href=v>9</a>",
        "<p>Coast: <a href=#n role=doc-noteref>1</a><p><a href=v>9</a>",
        "<p>Coast: <span role=tooltip><a href=h>more</a></span><p><a href=v>9</a>",
        "<table><tr><th>Coast<td><a href=h><img src=i></a><tr><td colspan=2><a href=v>9</a>",
    ],
)
def test_links_beside_a_label_keep_the_order_of_the_model(html):
    check_laws(html, URL)
