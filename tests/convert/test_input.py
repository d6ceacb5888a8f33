"""Bytes as people save them, and pages past the limits."""

import codecs

import pytest

from htmlqs.errors import HtmlqsError, LimitError, UsageError
from htmlqs.model.objects import text_of
from htmlqs.readers.html import convert, title_and_links
from tests.convert.laws import depth, exact
from tests.convert.shapes import URL, body

PAGE = (
    "<title>Café</title>\n<h1>“Menu”</h1>\n<p><b>Crème:</b> 5 €</p>\n<pre>\na\nb</pre>\n"
    "<table>\n<tr><th>Thé<th>Prix\n<tr><td>vert<td>3\n</table>"
)


def upper_tags(html):
    for tag in ("title", "h1", "pre", "table", "tr", "th", "td", "p", "b"):
        html = html.replace(f"<{tag}>", f"<{tag.upper()}>").replace(f"/{tag}>", f"/{tag.upper()}>")
    return html


@pytest.mark.parametrize("parser", ["lexbor", "html5lib"])
@pytest.mark.parametrize(
    "saved",
    [
        PAGE.encode(),
        PAGE.encode("utf-8-sig"),
        "\ufeff" + PAGE,
        PAGE.replace("\n", "\r\n").encode(),
        PAGE.replace("\n", "\r").encode(),
        codecs.BOM_UTF16_LE + PAGE.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + PAGE.encode("utf-16-be"),
        PAGE.encode("cp1252"),
        b"<meta charset=iso-8859-1>" + PAGE.encode("cp1252"),
        upper_tags(PAGE).encode(),
    ],
    ids=range(10),
)
def test_a_page_reads_the_same_however_it_was_saved(saved, parser):
    assert exact(convert(saved, URL, parser=parser).model) == exact(convert(PAGE, URL).model)


def test_the_http_charset_wins_over_the_page():
    source = "<meta charset=utf-8>Река".encode("koi8-r")
    assert body(source, content_type="text/html; charset=KOI8-R") == "Река"


def test_xhtml_has_empty_elements():
    html = '<html><head><title/><script src="a"/></head><body>a<br/>b</body></html>'
    assert body(html, content_type="application/xhtml+xml") == "a, b"


def test_html5lib_encoding_tests(data):
    """All but declarations that are malformed or stand in a script, where browsers differ too."""
    sentence = "Le café était fermé, mais le thé à côté était prêt."
    odd = (b"<script", b"<style", b'"Content-Type "', b"<meta charset=euc-jp")
    checked = 0
    for path in (data / "pages/html5lib-tests/encoding").glob("*.dat"):
        for case in path.read_bytes().split(b"#data\n")[1:]:
            html, label = case.split(b"\n#encoding\n")
            encoding = codecs.lookup(label.strip().decode()).name
            if any(part in html for part in odd) and "yahoo" not in path.name:
                continue
            words = {"iso8859-2": "Żółta łódź", "euc_jp": "日本語の頁"}.get(encoding, sentence)
            source = html + b"\"'>-->" * 2 + f"</style></title><p>{words}".encode(encoding)
            assert words in text_of(convert(source, URL).model), html
            checked += 1
    assert checked > 60


@pytest.mark.parametrize(
    "source",
    [b"%PDF-1.7\n", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\x1f\x8b\x08\0", bytes(range(256))],
)
def test_binary_content_is_refused(source):
    with pytest.raises(HtmlqsError, match=r"page\.html: this is binary content"):
        convert(source, URL)


def test_odd_text_is_not_binary():
    assert body("<p>it's \\ \0\x01 😀".encode()) == "it's \\ \x01 😀"
    assert body(b"") == ""


def test_an_unknown_parser_is_named():
    with pytest.raises(UsageError, match="no parser 'lxml'"):
        convert("", URL, parser="lxml")


@pytest.mark.parametrize("read", [convert, title_and_links])
@pytest.mark.parametrize("end", ["", "</div>"])
def test_deep_markup_is_refused(read, end):
    with pytest.raises(LimitError, match=r"page\.html: .* 20,000 levels"):
        read("<div>" * 100_000 + end * 100_000, URL)


def test_large_pages_and_grids_are_refused():
    with pytest.raises(LimitError, match=r"page\.html: .* 64 MiB"):
        convert(bytes((64 << 20) + 1), URL)
    with pytest.raises(LimitError, match=r"page\.html: .* 5,000,000 grid slots"):
        convert("<table>" + "<tr><td colspan=1000 rowspan=9999>x" * 200, URL)


@pytest.mark.parametrize("unit", ["<li><span>a", "<tr><td><font>a", "<p>a<br>", "<svg><g/></svg>a"])
def test_tags_that_end_by_themselves_are_no_depth(unit):
    html = "<table>" * unit.startswith("<tr>") + unit * 21_000
    assert text_of(convert(html, URL).model).count("a") == 21_000


@pytest.mark.parametrize(
    "unit",
    [
        "<div>z",
        "<font>z ",
        "<ul><li>z",
        "<table><tr><th>a<td>z",
        "<article><h1>a</h1><h2>b</h2><h3>z</h3><p><b>L:</b>",
        "<div class=a><p>a<p>b</div><div class=a><h2>z</h2>y",
        "<a href=x>z<object>",
        "<dl><dt>a<dd>z",
    ],
)
def test_unclosed_tags_are_read_flat(unit):
    page = convert(unit * 1000, URL)
    assert depth(page.model) <= 100
    assert 1000 <= text_of(page.model).count("z") < 20_000


@pytest.mark.parametrize("unit", ["<table><tr><th>a<th>b<tr><td colspan=2>", "<dl><dt>a<dt>b<dd>"])
def test_copies_of_copies_are_refused(unit):
    with pytest.raises(LimitError, match="grid slots"):
        convert(unit * 24, URL)


@pytest.mark.parametrize(
    "html",
    [
        f"<table><tr>{'<th>a' * 200}<tr><td>1<td colspan=199 rowspan=0>LONG{'<tr><td>x' * 200}",
        "<table><tr><th>a<th><a href=LONG>b</a>" + "<tr><td>1<td>2" * 30_000,
        "<dl>" + "<dt>a" * 30_000 + "<dd>LONG",
    ],
    ids=["span", "heading", "definition"],
)
def test_a_small_page_that_would_make_a_vast_model_is_refused(html):
    with pytest.raises(LimitError, match="repeat more than the limit"):
        convert(html.replace("LONG", "x" * 10_000), URL)
    assert convert(html, URL).model


def test_structure_survives_unclosed_inline_tags():
    page = convert("<font>a " * 3000 + "<h2>B</h2><table><tr><th>K<td>1", URL)
    assert page.tables[0].rows == [["K", "1"]]
    assert page.model.items[-1].name == "B"


@pytest.mark.parametrize(
    "html",
    [
        "".join(f"<p><font size={n}>x" for n in range(10_000)),
        "".join(f"<DIV><B id={n}>x</DIV>" for n in range(3_000)),
        "<ul><li>" + "".join(f"<i class=c{n}>" for n in range(300)) + "<li>x" * 10_000,
        f"<p><a href={'x' * 100_000}>" + "<p>x" * 10_000,
    ],
    ids=["paragraphs", "blocks", "items", "long link"],
)
def test_formatting_that_is_copied_into_every_paragraph_is_refused(html):
    with pytest.raises(LimitError, match=r"page\.html: formatting tags .* are left open"):
        convert(html, URL)


@pytest.mark.parametrize(
    "unit",
    ["<p><font size=2>x", "<p><font size=N><b>x</b></font>", "<tr><td><p><font size=N>x"],
    ids=["equal", "closed", "in cells"],
)
def test_formatting_that_does_not_pile_up_is_read(unit):
    html = "<table>" * ("<tr>" in unit) + "".join(unit.replace("N", str(n)) for n in range(3_000))
    assert text_of(convert(html, URL).model).count("x") == 3_000
