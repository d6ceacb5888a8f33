"""Questions about the elements of an open page."""

import pytest

from htmlqs.errors import UsageError
from htmlqs.readers.html import Document
from tests.convert.shapes import URL, shape

SHOP = """<meta name=author content=Ann><div><p>
<article data-id=7><h3><a href=a>Rope</a></h3><p class=price>5<i hidden>0</i></article>
<article data-id><h3>Tar</h3><p class=price>7</article>"""


def test_select_converts_elements():
    document = Document(SHOP, URL)
    (rope, card), (tar, _) = document.select("article, [data-id]")
    assert shape(card) == "Rope<a>=>{5}"
    assert [price for _, price in document.select(".price", tar)] == ["7"]
    assert document.select("article", rope) == []
    assert len(document.select(":is(div, ul) a")) == 1
    assert Document(SHOP, URL).select("article")[0][0] == rope


def test_lang():
    assert Document("<meta http-equiv=Content-Language content=de>", URL).lang == "de"


def test_attributes_are_as_written():
    document = Document(SHOP, URL)

    def values(css, name):
        return [document.attribute(number, name) for number, _ in document.select(css)]

    assert values("article", "DATA-ID") == ["7", ""]
    assert values("a, meta", "href") == [None, "a"]
    assert values("i", "hidden") == [""]


@pytest.mark.parametrize("css", ["a[", "", "a::text"])
def test_a_bad_selector_is_a_usage_error(css):
    with pytest.raises(UsageError, match="not a valid CSS selector"):
        Document(SHOP, URL).select(css)


@pytest.mark.parametrize(
    "html",
    [
        "x<main><nav>x</nav><h1>T</h1>the text of it</main>x",
        "<header>x</header><article><header><h1>T</h1></header>the text of it</article>"
        "<aside>x</aside><footer>x</footer>",
        "<div class=top-nav>x</div><h1>T</h1>the text of it<div id=footer>x</div>",
        "<div class='with-sidebar'><h1>T</h1>the text of it</div>",
    ],
)
def test_main_leaves_out_the_furniture(html):
    assert shape(Document(html, URL).main()) == "{T=>{the text of it}}"


@pytest.mark.parametrize(
    ("fragment", "expected"),
    [
        ("a", "A=>{one, B=>{two}}"),
        ("b", "B=>{two}"),
        ("old", "C=>{t=>d, three}"),
        ("t", "t=>d"),
        ("%C3%A9", "three"),
        ("missing", None),
    ],
)
def test_section(fragment, expected):
    html = (
        "<div id=a><h2>A</h2></div>one<h3><span id=b>B</span></h3><p>two<a name=old></a>"
        "<h2>C</h2><dl><dt id=t>t<dd>d</dl><p id=é>three"
    )
    assert shape(Document(html, URL).section(fragment)) == expected


def test_data():
    html = """<meta property=og:title content=Rope><meta name=author content=Ann>
    <script type=application/ld+json>{"@context": "https://schema.org", "@graph": [
      {"@type": "Product", "color": ["red", "tan"], "offers": {"price": 5.10}}]}</script>
    <script type=application/ld+json>{broken</script>
    <div itemscope itemtype=https://schema.org/Person><b itemprop=name>Ann</b></div>"""
    assert shape(Document(html, URL).data()) == (
        "{{type=>Product, color=>red, color=>tan, offers=>{price=>5.10}},"
        " {type=>Person, name=>Ann}, {title=>Rope}, og:title=>Rope, author=>Ann}"
    )


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        (
            "<tr><th>Port<th>Fare<tr><td rowspan=2>A<td>1<tr><td>2<tr><th colspan=2>Notes",
            ["{Port, Fare}", "{Port=>A, Fare=>1}", "{Port=>A, Fare=>2}", "Notes"],
        ),
        ("<tr><th>Port<th>Fare<tr><th>A<td>1", ["{Port, Fare}", "{Port=>A, Fare=>1}"]),
        ("<tr><td><th>Fare<th>Tax<tr><th>A<td>1<td>2", ["{Fare, Tax}", "{A, Fare=>1, Tax=>2}"]),
        ("<tr><td>a<td>b<tr><td>c<td>d", ["{a, b}", "{c, d}"]),
    ],
)
def test_a_selected_row_has_the_names_of_its_columns(table, rows):
    found = Document(f"<table>{table}</table>", URL).select("tr")
    assert [shape(row) for _, row in found] == rows
