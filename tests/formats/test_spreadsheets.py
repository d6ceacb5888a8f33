import csv
import io
from decimal import Decimal

import openpyxl
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from htmlqs.errors import LimitError, UsageError
from htmlqs.formats.csv import _joined, _quoted
from htmlqs.model.objects import Gathered, Link
from htmlqs.model.results import Bindings

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1", "-1+cmd|' /C calc'!A0"]


def column(*cells, name="out", heading="X"):
    return Bindings(name, (heading,), [(cell,) for cell in cells])


def read_csv(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def read_sheet(content):
    return [row[0] for row in openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows()]


def test_csv_gives_each_text_back(written):
    texts = [
        "007",
        'a "b", c',
        "two\nlines",
        "cr\rhere",
        "crème",
        "",
        "a=b",
        "-",
        "-5",
        "-1,234.5%",
    ]
    assert read_csv(written("csv", column(*texts))) == [[text] for text in ["X", *texts]]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.integers(0, 2), st.data())
def test_the_quick_way_to_csv_is_the_plain_way(width, data):
    cell = st.sampled_from(["", "a", "1"]) | st.text('a1,"\r\n =-', max_size=2)
    rows = data.draw(st.lists(st.tuples(*[cell] * width), min_size=1, max_size=2))
    assert _joined(rows) in (None, _quoted(rows))


def test_csv_is_marked_as_utf8_only_where_that_matters(written):
    assert written("csv", column("é")) == "\ufeffX\r\né\r\n".encode()
    assert written("csv", column("e", Decimal("-1.50"))) == b"X\r\ne\r\n-1.50\r\n"
    assert written("csv", column("é"), terminal=True) == "X\r\né\r\n".encode()


def test_csv_is_marked_in_a_file_and_not_in_a_pipe(cli, root, tmp_path):
    query = ["query", "--format", "csv", "{*Adult fare=>$F}", root / "samples" / "ferry"]
    assert cli(*query).stdout.startswith("F\n£")
    cli(*query, "--out", tmp_path / "fares")
    (saved,) = (tmp_path / "fares").iterdir()
    assert saved.read_bytes().startswith("\ufeffF\r\n£".encode())


@pytest.mark.parametrize("formula", FORMULAS)
def test_csv_runs_no_formula(written, formula):
    first = column(formula, Link(formula, "https://a.test/"), name=formula, heading=formula)
    assert read_csv(written("csv", first, column()))[:4] == [[f"'{formula}"]] * 4


def test_csv_keeps_several_heads_apart(written):
    content = written("csv", column("1", name="a"), column("2", name="b"))
    assert read_csv(content) == [["a"], ["X"], ["1"], [], ["b"], ["X"], ["2"]]


def test_xlsx_keeps_texts_as_texts(written):
    texts = ["007", "crème", "1e5", "-0", "1234567890123456", "<r><t>x</t></r>", "=1+1", "{=A1}"]
    cells = read_sheet(written("xlsx", column(*texts, heading="=A2")))
    assert [(cell.value, cell.data_type) for cell in cells] == [(t, "s") for t in ["=A2", *texts]]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["-5", "12", "0.5", "n/a"], [-5, 12, 0.5, "n/a"]),
        (["4.50", "4.25"], [4.5, 4.25]),
        (["2.10", "2.1"], ["2.10", "2.1"]),
        (["007", "120", "-3"], ["007", "120", -3]),
        (["999", "1,234"], ["999", "1,234"]),
        ([Decimal("-1.5"), None, 3], [-1.5, None, 3]),
    ],
)
def test_xlsx_has_numbers_where_nothing_is_lost(written, cells, values):
    assert [cell.value for cell in read_sheet(written("xlsx", column(*cells)))[1:]] == values


def test_xlsx_shows_a_number_as_the_page_wrote_it(written):
    assert read_sheet(written("xlsx", column("4.50")))[1].number_format == "0.00"


def test_xlsx_has_a_sheet_for_each_head(written):
    names = ["a/b", "A B", "'x'", "History", "n" * 40, "n" * 41, "?"]
    content = written("xlsx", *[column("1", name=name) for name in names])
    assert openpyxl.load_workbook(io.BytesIO(content)).sheetnames == (
        ["a b", "A B 2", "x", "History 2", "n" * 31, "n" * 25 + " 2", "Table 7"]
    )


def test_xlsx_refuses_what_it_would_cut_short(written):
    with pytest.raises(LimitError, match="32,767 characters"):
        written("xlsx", column("x" * 40_000))
    with pytest.raises(LimitError, match="1,048,576 rows"):
        written("xlsx", Bindings("out", ("X",), [("x",)] * 1_048_576))


def test_parquet_has_a_type_for_each_column(written):
    rows = [("007", 1, Decimal("1.50"), Gathered(["a"]), 10**30), (None, None, 2, None, 1)]
    content = written("parquet", Bindings("out", ("T", "I", "D", "S", "T"), rows))
    assert pyarrow.parquet.read_table(io.BytesIO(content)).to_pydict() == {
        "T": ["007", None],
        "I": [1, None],
        "D": [Decimal("1.50"), Decimal("2.00")],
        "S": [["a"], None],
        "T.1": [str(10**30), "1"],
    }


def test_parquet_holds_one_head(written):
    with pytest.raises(UsageError, match="--show"):
        written("parquet", column(), column())


@pytest.mark.parametrize("format", ["xlsx", "parquet"])
def test_binary_formats_refuse_a_terminal(written, format):
    with pytest.raises(UsageError, match="not text"):
        written(format, column("a"), terminal=True)
