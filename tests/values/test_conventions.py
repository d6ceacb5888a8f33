"""The column, then the language, settles a decimal mark and the order of a date."""

import subprocess
from decimal import Decimal

import pytest

import htmlqs
from htmlqs.errors import HtmlqsError


def first(function, *sources, name="D"):
    return htmlqs.query(f"{{*{name}=>$_D}}, $V = {function}($_D)", *sources)[0]["V"]


@pytest.mark.parametrize(
    ("lang", "cells", "number"),
    [
        ("", ["1.234"], Decimal("1.234")),
        ("de", ["1.234"], 1234),
        ("de-CH", ["1.234"], Decimal("1.234")),
        ("en", ["1.234 €", "1.200.000 €"], 1234),
        ("", ["1.234 €", "12,50 €"], 1234),
        ("", ["1,234", "0,5"], Decimal("1.234")),
        ("de", ["1.234", "0.5"], Decimal("1.234")),
        ("de", ["1,234", "1,234.5"], 1234),
        ("en", ["12,345"] * 9 + ["12,34"], 12345),
        ("en", ["1,234", "1,2", "1,2,3"], 1234),
    ],
)
def test_decimal_mark(table, lang, cells, number):
    assert first("number", table(lang, D=cells)) == number


@pytest.mark.parametrize(
    ("lang", "columns", "date"),
    [
        ("en-GB", {"D": ["03/04/24"]}, "2024-04-03"),
        ("en-US", {"D": ["03/04/24"]}, "2024-03-04"),
        ("ja", {"D": ["24/04/03"]}, "2024-04-03"),
        ("fr", {"D": ["03/04/2024"]}, "2024-04-03"),
        ("en-US", {"D": ["03/04/2024", "25/04/2024"]}, "2024-04-03"),
        ("de", {"D": ["03.04.2024", "04.25.2024"]}, "2024-03-04"),
        ("", {"D": ["3-4-2024", "4-25-2024"], "E": ["3-4-2024", "25-4-2024"]}, "2024-03-04"),
        ("en", {"D": ["03/04/2024", "01/02/2024"], "E": ["25/04/2024", "-"]}, "2024-04-03"),
        ("", {"D": ["<a href=a.pdf>03/04/2024</a>", "25/04/2024"]}, "2024-04-03"),
    ],
)
def test_date_order(table, lang, columns, date):
    assert first("date", table(lang, **columns)) == date


@pytest.mark.parametrize(
    ("lang", "cells"),
    [("en", ["03/04/2024"]), ("en-GB", ["03/04/2024", "25/04/2024", "04/25/2024"])],
)
def test_an_unsettled_date_stops_only_a_query_that_depends_on_it(table, lang, cells):
    page = table(lang, D=cells)
    with pytest.raises(HtmlqsError, match=r'"03/04/2024".*date\(\$X, "dmy"\)'):
        first("date", page)
    assert len(htmlqs.query("{*D=>$D}, $D > 2023-12-31", page)) == len(cells)
    assert htmlqs.query('{*D=>$_D}, $V = date($_D, "mdy")', page)[0] == {"V": "2024-03-04"}


def test_a_capture_reads_as_its_line_does(table):
    page = table(D=["filed 03/04/2024 late", "filed 25/04/2024 late"])
    assert htmlqs.query('{*D=>~"filed $_D late"}, $V = date($_D)', page)[0] == {"V": "2024-04-03"}


def test_a_text_keeps_its_reading_in_hand_written_prolog(table):
    pages = table("de", D=["1.234", "x"]), table("en", D=["1.234", "y"])
    with htmlqs.connect() as db:
        rows = db.prolog("page_attribute(_, 'D', _V), value_number(_V, N)", *pages)
    assert [row["N"] for row in rows] == [1234, Decimal("1.234")]


def test_the_nearest_lang_counts(tmp_path):
    page = tmp_path / "page.html"
    page.write_text(
        "<html lang=en-US><p>A: 1.234<div lang=de><p>B: 1.234</div><p>C: 1.234"
        "<p>D: <span lang=en-GB>03/04/2024</span><p>E: 03/04/2024"
    )
    assert [first("number", page, name=name) > 2 for name in "ABC"] == [False, True, False]
    assert [first("date", page, name=name) for name in "DE"] == ["2024-04-03", "2024-03-04"]


@pytest.mark.parametrize("format", ["cm", "json", "jsonl", "csv"])
@pytest.mark.parametrize(
    ("cell", "number"),
    [("1.234 €", 1234), ("1,234", Decimal("1.234")), ("<a href=a.html>1.234</a>", 1234)],
)
def test_a_number_keeps_its_meaning_when_saved(table, tmp_path, format, cell, number):
    saved = tmp_path / f"saved.{format}"
    answers = htmlqs.query("{*{No=>$N, D=>$D}}", table("de", D=[cell, "999"]))
    saved.write_bytes(answers.to_bytes(format))
    assert first("number", saved) == number


@pytest.mark.parametrize("format", ["cm", "json", "jsonl"])
def test_dates_of_two_orders_keep_their_meanings_when_saved(table, tmp_path, format):
    saved = tmp_path / f"saved.{format}"
    pages = table("en-GB", D=["03/04/2024", "x"]), table("en-US", D=["12/25/2024", "05/06/2024"])
    saved.write_bytes(htmlqs.query("{*D=>$D}", *pages).to_bytes(format))
    dates = [row["V"] for row in htmlqs.query("{*D=>$_D}, $V = date($_D)", saved)]
    assert dates == ["2024-04-03", "2024-12-25", "2024-05-06"]


def test_a_column_that_explains_itself_is_saved_as_it_is(table):
    answers = htmlqs.query("{*D=>$D}", table("de", D=["1.234", "1.234,5"]))
    assert answers.to_bytes("jsonl") == b'{"D": "1.234"}\n{"D": "1.234,5"}\n'
    assert answers.to_bytes("csv") == b'D\r\n1.234\r\n"1.234,5"\r\n'


def test_csv_that_is_appended_has_one_byte_order_mark(table, tmp_path):
    command = f"htmlqs query '{{*D=>$D}}' {table(D=['£3', '£4'])} --format csv >> all.csv"
    subprocess.run(f"{command} && {command}", shell=True, check=True, cwd=tmp_path)
    assert (tmp_path / "all.csv").read_text("utf-8") == "\ufeff" + "D\n£3\n£4\n" * 2


@pytest.mark.parametrize("lang, month", [("hr", 10), ("pl", 11), ("cs", 11), ("", None)])
def test_a_month_with_two_meanings_goes_by_the_language(table, tmp_path, lang, month):
    page = table(lang, D=["5. listopada 2024."])
    saved = tmp_path / "saved.cm"
    saved.write_bytes(htmlqs.query("{*D=>$D}", page).to_bytes("cm"))
    for source in (page, saved):
        found = htmlqs.query("{*D=>$_D}, $D = date($_D)", source)
        assert [row["D"] for row in found] == ([f"2024-{month}-05"] if month else [])


def test_a_month_goes_by_the_nearest_language(tmp_path):
    page = tmp_path / "page.html"
    page.write_text("<html lang=pl><p lang=hr>D: 5 listopada 2024<p>D: 6 listopada 2024")
    found = htmlqs.query("{*D=>$_D}, $D = date($_D)", page)
    assert [row["D"] for row in found] == ["2024-10-05", "2024-11-06"]


@pytest.mark.parametrize(
    "lang, text, call, meant",
    [("de", "1.234", "number", 1234), ("en-GB", "03/04/2024", "date", "2024-04-03")],
)
def test_a_value_keeps_its_meaning_in_html(table, tmp_path, lang, text, call, meant):
    saved = tmp_path / "saved.html"
    saved.write_bytes(htmlqs.query("{*{No=>$No, D=>$D}}", table(lang, D=[text])).to_bytes("html"))
    assert list(htmlqs.query(f"{{*D=>$_D}}, $D = {call}($_D)", saved)) == [{"D": meant}]


def test_a_comma_after_zero_settles_its_column(table):
    found = htmlqs.query("{*D=>$_D}, $N = number($_D) * 1000", table(D=["0,125", "1,250"]))
    assert [row["N"] for row in found] == [125, 1250]
