"""Dates and typed columns in the formats that have types."""

import io
from datetime import date, datetime, time
from decimal import Decimal

import openpyxl
import pyarrow.parquet
import pytest

import htmlqs
from htmlqs.formats import write_tables
from htmlqs.formats.values import in_order, typed_tables


def in_sheet(content):
    return [row[-1].value for row in openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows()]


def in_parquet(answers):
    return pyarrow.parquet.read_table(io.BytesIO(answers.to_bytes("parquet")))[-1].to_pylist()


def test_computed_dates_are_dates(table):
    page = table(D=["3 May 2024", "TBA", "4 July 1776"])
    answers = htmlqs.query("{*D=>$D}, optional($V = date($D))", page)
    assert type(answers[0]["V"]) is str
    assert answers.to_pandas()["V"].dt.year.dropna().tolist() == [2024, 1776]
    assert answers.to_pandas()["D"][0] == "3 May 2024"
    assert in_parquet(answers) == [date(2024, 5, 3), None, date(1776, 7, 4)]
    assert in_sheet(answers.to_bytes("xlsx")) == ["V", datetime(2024, 5, 3), None, "1776-07-04"]


def test_a_column_with_a_time_holds_times(table):
    answers = htmlqs.query("{*D=>$_D}, $V = date($_D)", table(D=["3 May 2024", "3 May 2024 9 pm"]))
    assert in_parquet(answers) == [datetime(2024, 5, 3), datetime(2024, 5, 3, 21)]


@pytest.mark.parametrize(
    ("cells", "heading", "expected"),
    [
        (["1,200", "", "(5)"], "D", [1200, None, -5]),
        (["£3", "50p"], "D (£)", [3, Decimal("0.5")]),
        (["5 km", "900 m"], "D (km)", [5, Decimal("0.9")]),
        (["1.234 €", "1.234,5 €"], "D (€)", [1234, Decimal("1234.5")]),
        (["03/04/24", "25/04/24"], "D", [date(2024, 4, 3), date(2024, 4, 25)]),
        (["09:30", "1:05 pm"], "D", [time(9, 30), time(13, 5)]),
        (["007", "12"], "D", None),
        (["2.1", "2.10"], "D", None),
        (["+441632960001", "+441632960002"], "D", None),
        (["£3", "$4"], "D", None),
        (["5", "n/a"], "D", None),
        (["03/04/24", "01/05/24"], "D", None),
        (["3:45", "1:02:10"], "D", None),
        (["5 minute read", "5 minute walk"], "D", None),
        (["1st Army", "2nd Fleet"], "D", None),
    ],
)
def test_a_column_gets_the_type_of_all_its_values(table, cells, heading, expected):
    page = table(D=cells)
    answers = htmlqs.query("{*{No=>$N, D=>$D}}", page).typed()
    assert (answers.columns, in_parquet(answers)) == (["N", heading], expected or cells)
    (typed,) = typed_tables(htmlqs.tables(page))
    assert typed.columns == ["No", heading]
    assert [row[1] for row in typed.rows] == [row[heading] for row in answers]


def test_a_typed_frame(table):
    page = table("de", P=["1.234 €", "999 €"], D=["03.04.2024", "01.05.2024"])
    frame = htmlqs.query("out : {Preis=>$P, Tag=>$D} :- $U : {*{P=>$P, D=>$D}}", page).to_pandas(
        typed=True
    )
    assert frame["Preis (€)"].tolist() == [1234, 999]
    assert frame["Tag"].dt.month.tolist() == [4, 5]


def test_a_sheet_does_not_take_a_german_thousand_for_a_fraction(table):
    page, out = table("de", D=["1.234", "-2.500", "999"]), io.BytesIO()
    write_tables(htmlqs.tables(page), "xlsx", out)
    expected = ["D", "1.234", "-2.500", "999"]
    assert in_sheet(htmlqs.query("{*D=>$D}", page).to_bytes("xlsx")) == expected
    assert in_sheet(out.getvalue()) == expected


def test_cells_sort_as_order_does():
    assert in_order(["b", None, "5 km", "900 m", "3 May 2024"], descending=True) == [2, 3, 4, 0, 1]
