"""Units and currencies in whole queries."""

import importlib.util
import random
from decimal import Decimal

import pytest

import htmlqs
from htmlqs.errors import HtmlqsError

#: Sizes from the units' legal definitions, in the last unit of each kind.
KINDS = [
    {"{} mi": "1609.344", "{} feet": "0.3048", "{}km": "1000", "{} cm": "0.01", "{} m": "1"},
    {"{} ha": "10000", "{} sq km": "1e6", "{} acres": "4046.8564224", "{} m²": "1"},
    {"{} gal": "3.785411784", "{} ml": "0.001", "{} cu m": "1000", "{} litres": "1"},
    {"{} lb": "453.59237", "{} kg": "1000", "{} tonnes": "1e6", "{} g": "1"},
    {"{} h": "3600", "{} days": "86400", "{} min": "60", "{} s": "1"},
    {"{} mph": "1.609344", "{} m/s": "3.6", "{} knots": "1.852", "{} km/h": "1"},
    {"{} GB": "1e9", "{} KiB": "1024", "{} MB": "1e6", "{} bytes": "1"},
    {"£{}": "100", "{} GBP": "100", "{}p": "1"},
]


def values(query, *pages):
    return [next(iter(row.values())) for row in htmlqs.query(query, *pages)]


@pytest.mark.parametrize("seed", range(2 * len(KINDS)))
def test_other_units_change_no_comparison_order_or_sum(table, seed):
    draw, sizes = random.Random(seed), KINDS[seed % len(KINDS)]
    base = list(sizes)[-1]
    drawn = [(draw.choice(list(sizes)), Decimal(draw.randint(1, 40)) / 4) for _ in range(25)]
    amounts = [number * Decimal(sizes[unit]) for unit, number in drawn]
    mixed = table(D=[unit.format(number) for unit, number in drawn])
    uniform = table(D=[base.format(f"{amount:f}") for amount in amounts])
    (unit, number), pivot = drawn[0], amounts[0]
    rows = [(f"r{at}", amount) for at, amount in enumerate(amounts)]
    each, to_base = "{*{No=>$N, D=>$_D}}", f'"{base.format("").strip()}"'
    expected = {
        f'{each}, $_D > "{unit.format(number)}"': [n for n, size in rows if size > pivot],
        f'{each}, $_D == "{unit.format(number)}"': [n for n, size in rows if size == pivot],
        f"{each}, order($_D, desc)": [n for n, _ in sorted(rows, key=lambda row: -row[1])],
        f"{{*D=>$_D}}, $_T = sum($_D), $S = number($_T, {to_base})": [sum(amounts)],
        f"{{*D=>$_D}}, $_T = max($_D) - min($_D), $S = number($_T, {to_base})": [
            max(amounts) - min(amounts)
        ],
    }
    with htmlqs.connect() as db:
        for query, answer in expected.items():
            for page in (mixed, uniform):
                assert [next(iter(row.values())) for row in db.query(query, page)] == answer, query


@pytest.mark.parametrize(
    ("cells", "rest", "expected"),
    [
        (["5 km", "2 km"], "$T = sum($_D)", [7]),
        (["5 km", "900 m"], "$T = sum($_D)", ["5.9 km"]),
        (["5 km", "2 km"], "$T = sum($_D) + 500 m", ["7.5 km"]),
        (["1 h 40 min", "2 h 5 min"], "$T = round(avg($_D))", ["113 min"]),
        (["$ 1,200", "300", "(100)"], "$T = sum($_D)", [1400]),
        (["5 km", "900 m"], "$T = $_D * 2", ["10 km", "1800 m"]),
        (["£3", "$4"], "$T = sum(number($_D))", [7]),
        (["£3", "$4", "50p"], '$T = sum(number($_D, "£"))', [Decimal("3.5")]),
        (["5 km", "900 m", "0"], "$_D > 0, $T = count($_D)", [2]),
        (["12 seats", "1 seat"], "$_D > 5, $T = $_D", ["12 seats"]),
        (["$2 bn f.o.b.", "$3 million"], "$T = min($_D)", [3_000_000]),
        (["Up", "8 Mile", "21 Grams", "Jaws", "Big"], "$T = $_D, order($T), limit(1)", ["8 Mile"]),
        (["1900 Paris", "1896 Athens", "1908 London"], "$T = $_D, order($T), limit(1)",
         ["1896 Athens"]),
    ],
)  # fmt: skip
def test_results(table, cells, rest, expected):
    assert values(f"{{*D=>$_D}}, {rest}", table(D=cells)) == expected


@pytest.mark.parametrize(
    ("cells", "rest"),
    [
        (["£3", "$4"], "$T = sum($_D * 2)"),
        (["£3", "$4"], "order($_D)"),
        (["5 km", "3 kg"], "$T = max($_D)"),
        (["5 km", "900 m"], "$_D > 2"),
        (["5 km", "900 m"], "$T = $_D + 2"),
        (["$5 MM", "$3,000"], "$_D > 1000"),
        (["₹5 Cr", "₹900"], "$T = sum($_D)"),
        (["5 MM", "3,000"], "$_D > 1000"),
    ],
)
def test_values_that_do_not_fit_stop_the_run(table, cells, rest):
    with pytest.raises(HtmlqsError, match=r"number\(\$X\)") as stop:
        htmlqs.query(f"{{*{{No=>$N, D=>$_D}}}}, {rest}".replace("$N,", "$_N,"), table(D=cells))
    assert stop.value.status == 1
    assert "*" in rest or all(cell in str(stop.value) for cell in cells)


def test_values_are_only_set_against_those_that_they_meet(table):
    page = table(C=["GBP", "USD", "GBP"], P=["£9", "$4", "£3"])
    each = "{*{P=>$P, C=>$_C}}"
    assert values(f"{each}, order($_C), order($P)", page) == ["£3", "£9", "$4"]
    assert values(f"{each}, $P > 3, $_C == GBP", page) == ["£9"]
    assert values("{*{C=>$C, P=>$_P}}, $T = sum($_P), $T > 0", page) == ["GBP", "USD"]


def test_a_join_by_equality_converts(table):
    page = table(A=["1 km", "2 km", "5"], B=["2000 m", "1 mi", "1000 m"])
    assert values("{*A=>$A}, {*B=>$_B}, $A == $_B", page) == ["1 km", "2 km"]


@pytest.mark.parametrize(
    ("call", "note"),
    [
        ("date($D)", "2 texts are no dates: 'TBA', '3 kg'"),
        ('number($D, "km")', "1 text does not convert to km: '3 kg'"),
        ("nth(split($D), 3)", "nth() has no value for 2 texts: 'TBA', '3 kg'"),
        ("url($D)", "url() has no value for 2 texts: 'TBA', '3 kg'"),
        ('first(extract($D, "x"))', "first() has no value for 2 texts: 'TBA', '3 kg'"),
        ("$D / 0", "1 text was divided by zero: '3 kg'"),
    ],
)
def test_a_function_with_no_value_says_so(table, call, note):
    assert note in htmlqs.query(f"{{*D=>$D}}, $V = {call}", table(D=["TBA", "3 kg"])).notes


@pytest.mark.slow
def test_the_tables_are_what_the_script_writes(root):
    spec = importlib.util.spec_from_file_location("tables", root / "scripts/value_tables.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    for path, text in script.tables().items():
        assert (root / path).read_text("utf-8") == text, f"run scripts/value_tables.py for {path}"


def test_a_link_in_a_spanning_cell_is_one_place(tmp_path):
    page = tmp_path / "page.html"
    page.write_text(
        "<table><tr><th>Item<th>Map<tr><td>tea<td rowspan=2><a href=a.pdf>Plan</a><tr><td>bun"
        "<tr><td>jam<td><a href=a.pdf>Plan</a></table>"
    )
    assert len(htmlqs.query("{*Plan<$U>}", page)) == 2


@pytest.mark.parametrize("use", ["$X < 4 h", "$X < 1 day", "$Y = $X + 1 h", '$Y = number($X, "h")'])
def test_a_conversion_by_hand_that_meets_a_unit_stops_the_run(table, use):
    with pytest.raises(HtmlqsError, match=r"convert it first with number"):
        htmlqs.query(f"{{*T=>$_T}}, $X = $_T / 60, {use}", table(T=["90 min", "300 min"]))


def test_any_other_scaling_keeps_its_unit(table):
    page = table(T=["90 min", "300 min"])
    assert values("{*T=>$_T}, $X = $_T / 2, $X < 1 h", page) == [45]
    assert values("{*T=>$_T}, $X = 2 * $_T, $X < 4 h", page) == [180]
    assert values("{*T=>$_T}, $X = $_T / 60, $X < 4", page) == [Decimal("1.5")]


def test_counted_things_go_with_each_other_and_with_bare_numbers(table):
    page = table(N=["15 able-bodied men", "2,000", "1 employee", "3 million economically active"])
    assert values("{*N=>$_N}, $S = sum($_N)", page) == [3_002_016]
    page = table(B=["12 births/1,000 population"], D=["8 deaths/1,000 population"])
    assert values("{*B=>$_B, *D=>$_D}, $X = $_B - $_D", page) == [4]


@pytest.mark.parametrize("text", ["5 MM users", "5 dozen", "$5 monthly", "5 quintal", "5 boxes"])
def test_a_word_that_may_change_the_size_still_stops_the_run(table, text):
    with pytest.raises(HtmlqsError, match="what the word stands for"):
        htmlqs.query("{*N=>$_N}, $S = sum($_N)", table(N=[text, "3"]))


def test_a_computed_column_in_several_units_shows_them_all(table):
    assert values("{*D=>$_D}, $X = $_D + 1 km", table(D=["5 km", "900 m"])) == ["6 km", "1900 m"]
    assert values("{*D=>$_D}, $X = $_D * 2", table(D=["£5", "$4"])) == ["£10", "$8"]


def test_units_are_shown_however_late_they_differ(table):
    found = values("{*D=>$_D}, $X = $_D * 2", table(D=["5 km"] * 10_001 + ["900 m"]))
    assert found == ["10 km"] * 10_001 + ["1800 m"]


def test_wql_takes_a_unit_and_groups_cells_by_value(table):
    query = "Select R[2], count(*) Where D contains Row R and R[2] > 1 km Group by R[2]"
    found = htmlqs.wql(query, table(D=["5 km", "900 m", "5 km"]))
    assert [[*row.values()] for row in found] == [["5 km", 2]]


def test_a_query_that_multiplies_by_a_percentage_means_that_share(table):
    assert values("{*P=>$_P}, $X = $_P * 10%", table(P=["£50"])) == [5]


def test_a_note_says_which_unit_bare_cells_were_given(table):
    notes = htmlqs.query("{*L=>$L}, $L > 6 km", table(L=["5", "7"])).notes
    assert notes == ["bare numbers such as '5' were taken to be in km"]
    assert not htmlqs.query("{*L=>$L}, $L > 6", table(L=["5 km", "7 km"])).notes
