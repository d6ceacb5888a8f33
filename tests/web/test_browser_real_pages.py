"""Pointing at real pages, in Chromium. The rows expected are read by regular expressions."""

import html
import re

import pytest

from tests.web.steps import open_page, point, press

pytestmark = pytest.mark.slow


def test_ten_quotes_give_ten_rows(visit, serve, rows, data):
    folder = data / "pages/quotes"
    page = visit(serve(folder))
    open_page(page, folder / "page/1/index.html")
    point(page, "The world as we have")
    point(page, "Albert Einstein")
    rows(page, None)
    page.get_by_role("checkbox", name="Every record").check()
    quote = re.compile(r'itemprop="text">(.*?)</span>.*?itemprop="author">(.*?)<', re.S)
    texts = [(folder / f"page/{n}/index.html").read_text("utf-8") for n in range(1, 11)]
    expected = [
        [" ".join(html.unescape(t).split()) for t in q] for q in quote.findall("".join(texts))
    ]
    assert [row[1:] for row in rows(page, 10)] == expected[:10]
    page.get_by_role("checkbox", name="Next pages").check()
    assert [row[1:] for row in rows(page, 100)] == expected
    point(page, "deep-thoughts")
    press(page, "Add a missed value to Tag")
    point(page, "change", 1)
    assert rows(page, 100)[1][3] == "abilities; choices"


def test_every_country_keeps_its_row_and_its_population(visit, expect, serve, rows, data):
    folder = data / "factbook-2020"
    page = visit(serve(folder))
    open_page(page, folder / "geos/gm.html")
    point(page, "80,159,662")
    point(page, "Berlin", 3)
    page.get_by_role("checkbox", name="Whole site").check()
    found = {row[0].rpartition("/")[2]: row[1:] for row in rows(page, None)}
    field = re.compile(r'id="field-population">.*?(?=id="field-)', re.S)
    number = re.compile(r'<span class="subfield-number">([\d,]+)')
    expected = {
        path.name: figure[1]
        for path in (folder / "geos").glob("*.html")
        if (part := field.search(path.read_text("utf-8"))) and (figure := number.search(part[0]))
    }
    assert len(expected) > 220 and found["fr.html"][1].startswith("Paris")
    assert [name for name, text in expected.items() if text not in found[name][0]] == []
    pages = {path.name: path.read_text("utf-8") for path in (folder / "geos").glob("*.html")}
    assert [n for n, text in pages.items() if field.search(text) and not found[n][0]] == []
    assert [
        n for n, text in pages.items() if 'id="field-capital"' not in text and found[n][1]
    ] == []
    lacking = sum(not capital for _, capital in found.values())
    expect(page.locator("#gaps")).to_contain_text(f"is missing on {lacking} of {len(found)} pages")


def test_the_tree_is_that_of_the_page_opened_last(visit, expect, serve, data):
    folder = data / "pages/wikipedia/wiki"
    page = visit(serve(folder))
    open_page(page, folder / "Science.html")
    page.get_by_role("radio", name="Tree").click()
    expect(page.locator("#tree li").first).to_contain_text("Science")
    press(page, "Open another page")
    open_page(page, folder / "Java_(programming_language).html")
    expect(page.locator("#tree li").first).to_contain_text("Java")
    expect(page.locator("#page-notes")).to_be_hidden()
