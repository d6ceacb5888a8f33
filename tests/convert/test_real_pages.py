"""What a reader expects of particular real pages."""

import io
import json
import re

import pytest

from htmlqs.model.objects import Attribute, Link, List, text_of
from htmlqs.readers.html import Document, convert
from htmlqs.urls import resolve
from tests.convert.laws import parts, seen_tree


def load(path):
    return convert(path.read_bytes(), path.as_uri())


def values(model, name):
    attributes = (item for item in parts(model) if isinstance(item, Attribute))
    return [item.value for item in attributes if text_of(item.name) == name]


@pytest.mark.parametrize(
    ("edition", "people", "borders"),
    [
        ("2006", "33,098,932", "border countries"),
        ("2011", "34,030,589", "border countries"),
        ("2020", "37,694,085", "border countries (1)"),
    ],
)
def test_factbook_fields_hold_their_values(data, edition, people, borders):
    model = load(data / f"factbook-{edition}/geos/ca.html").model
    assert text_of(values(model, "Coastline")[0]).partition(" note: ")[0] == "202,080 km"
    assert text_of(values(model, "Capital")[0]).startswith("name: Ottawa")
    assert text_of(values(model, "Population")[0]).startswith(people)
    assert values(values(model, "Land boundaries")[0], borders)[0].startswith("US 8")


def test_infobox_fields_are_reached_by_label(data):
    model = load(data / "pages/wikipedia/wiki/Java_(programming_language).html").model
    assert text_of(values(model, "Designed by")[0]) == "James Gosling"
    assert text_of(values(model, "First appeared")[0]) == "1995; 21 years ago"
    assert text_of(values(model, "Dialects")[0]) == "Generic Java, Pizza"


def test_each_quote_and_book_is_one_list(data):
    def cards(path, pattern):
        lists = (item for item in parts(load(path).model) if isinstance(item, List))
        texts = (text_of(item) for item in lists if item.line is None)
        return [text for text in texts if len(re.findall(pattern, text)) == 1]

    for number in range(1, 11):
        quotes = cards(data / f"pages/quotes/page/{number}/index.html", r"\(about\)")
        assert len(quotes) == 10
        assert all(quote.startswith("“") for quote in quotes)
    books = cards(data / "pages/books/index.html", "£")
    assert len([book for book in books if not book.startswith("£")]) == 20


@pytest.mark.parametrize("name", ["banklist", "spam", "valid_markup", "wikipedia_states"])
def test_tables_agree_with_pandas(data, name):
    """pandas keeps no-break spaces and footnote marks and sort keys, adds columns where
    a span overshoots the table, and loses the row of Gold Canyon Bank, which lacks its `<tr>`."""
    pandas = pytest.importorskip("pandas")
    path = data / f"pages/pandas/{name}.html"
    ours = load(path).tables[0]
    options = {"keep_default_na": False, "thousands": None}
    if name != "wikipedia_states":  # Its numbers have commas, and so stay texts as they are.
        options["converters"] = dict.fromkeys(range(len(ours.columns)), str)
    match = ours.columns[1].split()[0]
    theirs = pandas.read_html(io.BytesIO(path.read_bytes()), match=match, **options)
    rows = [row for row in ours.rows if row[0] != "Gold Canyon Bank"]
    for row, expected in zip(rows, theirs[0].values.tolist(), strict=True):
        texts = [" ".join(re.sub(r"\[\w\]|^!\S+\s", "", str(cell)).split()) for cell in expected]
        assert row[0].endswith(texts[0])
        assert row[1:] == texts[1 : len(row)]


def test_sections_of_a_manual_stand_side_by_side(data):
    model = load(data / "postgres/sql-select.html").model
    names = [item.name for item in model if isinstance(item, Attribute)]
    assert names[:5] == ["Title", "SELECT", "Synopsis", "Description", "Parameters"]


def test_parameters_keywords_and_modules(data, shared):
    jobs = json.loads((shared / "cases/jobs.json").read_text())
    found = [
        (match[1], match[2], path.name)
        for path in sorted((data / "postgres").glob("runtime-config-*.html"))
        for item in parts(load(path).model)
        if isinstance(item, Attribute)
        and (match := re.fullmatch(r"(\w+) \(([\w ]+)\)", text_of(item.name)))
    ]
    assert set(found) == {tuple(row.values()) for row in jobs[0]["answer"]}
    keywords = load(data / "postgres/sql-keywords-appendix.html").tables
    assert [table.columns[:2] for table in keywords] == [["Key Word", "PostgreSQL"]]
    lists = parts(load(data / "sqlite/lang_keywords.html").model)
    assert [len(item) for item in lists if type(item) is List and "ABORT" in item.items] == [147]
    rows = load(data / "python/py-modindex.html").tables[0].model
    deprecated = {text_of(row.items[1]).split()[0] for row in rows if values(row, "Deprecated")}
    assert deprecated == {row["module"] for row in jobs[2]["answer"]}


@pytest.mark.parametrize("name", ["library/cgi", "howto/logging", "glossary", "whatsnew/3.8"])
def test_main_has_the_links_of_the_main_content(data, name):
    path = data / f"python/{name}.html"
    main = Document(path.read_bytes(), path.as_uri()).main()
    written = seen_tree(path.read_bytes())[0].css("[role=main] a[href]")
    leaving = [a for a in written if not a.attributes["href"].startswith("#")]
    links = [item for item in parts(main) if type(item) is Link]
    ours = {link.url for link in links if not link.url.startswith(path.as_uri())}
    expected = {resolve(a.attributes["href"], path.as_uri()) for a in leaving}
    assert ours == {url for url in expected if not url.startswith(path.as_uri())}
