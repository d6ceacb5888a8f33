"""Tables as a reader sees them: headings by their looks, figures whole, and records together."""

import pytest

from htmlqs.readers.html import convert
from tests.convert.laws import check_laws
from tests.convert.shapes import URL, body


def table(*rows):
    """Rows of cells between bars. `*` is bold, `#` a `th`, `<2` a colspan and `^2` a rowspan."""

    def cell(text):
        text, _, down = text.strip().partition("^")
        text, _, across = text.partition("<")
        spans = f" colspan={across}" * bool(across) + f" rowspan={down}" * bool(down)
        content = f"<b>{text[1:]}</b>" if text[:1] == "*" else text.removeprefix("#")
        if text[:1] == "@":
            content = f"<a href={text[1]}>{text[1:]}</a>"
        return f"<{'th' if text[:1] == '#' else 'td'}{spans}>{content}"

    return f"<table>{''.join('<tr>' + ''.join(map(cell, r.split('|'))) for r in rows)}</table>"


def exported(html):
    """Each table's headings and rows, with bars between the cells."""
    tables = [part for each in check_laws(html, URL).tables for part in each.texts()]
    return [["|".join(row) for row in (part.columns, *part.rows)] for part in tables]


REPORTS = {
    "signs in cells of their own": (
        ["#Line|#2024<3|#2023<3", "Sales|$|4,210||$|3,980|", "Net|$|(315|)|$|122|"],
        ["Line|2024|2023", "Sales|$4,210|$3,980", "Net|$(315)|$122"],
    ),
    "spans and spacers": (
        ["<3|Quarter<7", "<3|2025<3||2024<3", "Sales<3|€|9|||€|8|", "Margin<3|(4)<2|%||5<2|%"],
        ["|Quarter 2025|Quarter 2024", "Sales|€9|€8", "Margin|(4)%|5%"],
    ),
    "brackets and marks that hang outside their heading": (
        ["||*2025<2|||*2024<2|", "Tax||$|(7|)||$|6|(1)", "Rate|||(2|)%|||3|%", "Cut|||4|bps|||—|"],
        ["|2025|2024", "Tax|$(7)|$6", "Rate|(2)%|3%", "Cut|4 bps|—"],
    ),
    "headings wrapped over rows": (
        ["||Gross||Fair", "(in millions)||Gains||Value", "Bonds:||||", "State||4||90"],
        ["(in millions)|Gross Gains|Fair Value", "Bonds:||", "State|4|90"],
    ),
    "a unit under the years": (
        ["||2025||2024", "||(in thousands)<3", "Rent||1,200||900", "Fuel||70||65"],
        ["|2025 (in thousands)|2024 (in thousands)", "Rent|1,200|900", "Fuel|70|65"],
    ),
    "labels indented by a cell": (
        ["|||2025||2024", "Assets|||||", "|Cash||5||6", "|Land||7||8", "Total|||12||14"],
        ["|2025|2024", "Assets||", "Cash|5|6", "Land|7|8", "Total|12|14"],
    ),
    "a row of words under the headings": (
        ["Loan||Short||Long", "Due||May 2026||May 2030", "Sum||5||6", "Rate||2||3"],
        ["Loan|Short|Long", "Due|May 2026|May 2030", "Sum|5|6", "Rate|2|3"],
    ),
    "a long label, and no figure before a sign": (
        [
            "|2025<3|2024<3",
            "Tax|$|5||$|6|",
            "All of the rest<2|7||$|8|",
            "Rate||NM|%||4|%",
            "Fee|$|1||$|2|",
        ],
        ["|2025|2024", "Tax|$5|$6", "All of the rest|7|$8", "Rate|NM%|4%", "Fee|$1|$2"],
    ),
    "many titles, and years under days": (
        [
            "Co<5",
            "Sheet<5",
            "(euros)<5",
            "(draft)<5",
            "Group||May 1,||June 2,",
            "(m)||2025||2024",
            "Cash||5||6",
        ],
        ["Group (m)|May 1, 2025|June 2, 2024", "Cash|5|6"],
    ),
    "signs with a heading of their own": (
        ["#Item|#Currency|#Amount|#Unit", "Fee|$|5|%", "Tax|€|7|%"],
        ["Item|Currency|Amount|Unit", "Fee|$|5|%", "Tax|€|7|%"],
    ),
    "a column that is only blank": (
        ["#Item||#Notes", "Rope||", "Tar||"],
        ["Item||Notes", "Rope||", "Tar||"],
    ),
}
HEADINGS = {
    "stacked in bold": (
        ["|*Half year<2", "|*2025|*2024", "Freight|910|845", "Mail|4|3"],
        ["|Half year 2025|Half year 2024", "Freight|910|845", "Mail|4|3"],
    ),
    "bold under th": (
        ["#Ward^2|#Votes<2", "*Yes|*No", "Quay|41|17"],
        ["Ward|Votes Yes|Votes No", "Quay|41|17"],
    ),
    "a winner in bold is data": (
        ["#Party<2|#Votes", "*R|*Red|*41", "B|Blue|17"],
        ["Party|Party|Votes", "R|Red|41", "B|Blue|17"],
    ),
    "plain years over figures": (
        ["Year|2023|2024", "Sales|5|6", "Costs|3|4"],
        ["Year|2023|2024", "Sales|5|6", "Costs|3|4"],
    ),
    "plain words over figures": (
        ["Ship|Cars|Crew", "Tern|40|9", "Skua|65|12", "Gull|8|3"],
        ["Ship|Cars|Crew", "Tern|40|9", "Skua|65|12", "Gull|8|3"],
    ),
    "names and values have none": (
        ["Name|Tern", "Cars|40", "Crew|9", "Decks|2"],
        ["", "Name|Tern", "Cars|40", "Crew|9", "Decks|2"],
    ),
    "every cell a th": (["#Place|#1st", "#Points|#50"], ["Place|1st", "Points|50"]),
    "a total in th is data": (
        ["#Ship|#Cars", "Tern|40", "#Total|#40", "Spare|3"],
        ["Ship|Cars", "Tern|40", "Total|40", "Spare|3"],
    ),
    "two rows for the headings and for each record": (
        ["#Name^2|#Phone", "#Mail", "Ann^2|12", "a@x", "Bo^2|34", "b@x"],
        ["Name|Phone|Mail", "Ann|12|a@x", "Bo|34|b@x"],
    ),
}


@pytest.mark.parametrize("name", [*REPORTS, *HEADINGS])
def test_columns_and_headings(name):
    rows, expected = (REPORTS | HEADINGS)[name]
    assert exported(table(*rows)) == [expected]


def test_new_headings_start_a_table_of_their_own():
    html = table("#Item|#Price", "a|1", "#Item|#Price", "b|2", "#Item|#Weight", "c|500")
    assert exported(html) == [["Item|Price", "a|1", "b|2"], ["Item|Weight", "c|500"]]
    assert body(html) == "{{Item=>a, Price=>1}, {Item=>b, Price=>2}, {Item=>c, Weight=>500}}"


def test_a_new_period_keeps_the_lower_headings():
    html = table("||2025<3", "||Cost||Value", "Land||1||2", "||2024<3", "Land||3||4")
    assert exported(html) == [
        ["|2025 Cost|2025 Value", "Land|1|2"],
        ["|2024 Cost|2024 Value", "Land|3|4"],
    ]


MODELS = [
    (
        ["*April|** Starred ones were moved<2", "*Day|*Ship|*Port", "2|Tern|Calais"],
        "April=>{* Starred ones were moved, {Day=>2, Ship=>Tern, Port=>Calais}}",
    ),
    (
        ["Sailings|Updated daily<2", "#Day|#Ship|#Port", "2|Tern|Calais"],
        "Sailings=>{Updated daily, {Day=>2, Ship=>Tern, Port=>Calais}}",
    ),
    (["#Code|#R-100", "#Colour|blue"], "{Code=>R-100, Colour=>blue}"),
    (["#Ship|#Cars", "#Tern|40"], "{Tern=>{Ship=>Tern, Cars=>40}}"),
    # Section rows, notes and details.
    (["#A|#B", "Fri<2", "a|b", "Sat<2", "c|d"], "{Fri=>{{A=>a, B=>b}}, Sat=>{{A=>c, B=>d}}}"),
    (["#A|#B", "a|b", "c|d", "Source<2"], "{{A=>a, B=>b}, {A=>c, B=>d}, Source}"),
    (["#A|#B", "a|b", "more<2", "c|d", "less<2"], "{{A=>a, B=>b, more}, {A=>c, B=>d, less}}"),
    (
        ["#A|#B", "Costs:|", "Rent|1", "Total costs|1", "Profit|2"],
        "{Costs=>{{A=>Rent, B=>1}, {A=>Total costs, B=>1}}, {A=>Profit, B=>2}}",
    ),
    (["#A|#B", "None today<2"], "{{A, B}, None today}"),
    (["Name:|a", "Age:|1", "Name:|b", "Age:|2"], "{{Name=>a, Age=>1}, {Name=>b, Age=>2}}"),
    (["#A|#B", "*a|", "*c|d"], "{{A=>a, B=>}, {A=>c, B=>d}}"),
    # Records of two rows, and a blank that only means "as above".
    (["1.|@a", "|41 votes", "2.|@b", "|17 votes"], "{{1., a<a>, 41 votes}, {2., b<b>, 17 votes}}"),
    (
        ["@a|May", "by x|3", "|", "@b|June", "by y|4"],
        "{{a<a>, May, by x, 3}, {b<b>, June, by y, 4}}",
    ),
    (["x|a|1", "|b|2", "y|c|3", "|d|4"], "{{x, a, 1}, {, b, 2}, {y, c, 3}, {, d, 4}}"),
]


@pytest.mark.parametrize(("rows", "expected"), MODELS)
def test_models(rows, expected):
    check_laws(table(*rows), URL)
    assert body(table(*rows)) == expected


def test_headings_outweigh_a_presentation_role():
    def model(*rows):
        return body(table(*rows).replace("<table", "<table role=presentation"))

    assert model("#Day|#Ship", "Mon|Tern") == "{{Day=>Mon, Ship=>Tern}}"
    assert model("#Day|Mon", "#Ship|Tern") == "{Day=>Mon, Ship=>Tern}"
    assert model("#a|#b", "#c|#d") == model("*a|*b", "c|d") == "a, b, c, d"


HEADER, ROWS = table("#Buoy|#Depth"), table("Spit|6 m", "Ledge|9 m")
JOINED = [["Buoy|Depth", "Spit|6 m", "Ledge|9 m"]]


@pytest.mark.parametrize(
    "html",
    [
        f"<div><div>{HEADER}</div>\n<div>{ROWS}</div></div>",
        table("#Buoy|#Depth|#") + ROWS,
        HEADER + table("#Buoy|#Depth", "Spit|6 m", "Ledge|9 m"),
        HEADER + table("Spit|6 m") + table("Ledge|9 m"),
    ],
)
def test_a_header_table_takes_the_rows_after_it(html):
    [found] = exported(html)
    assert [row.rstrip("|") for row in found] == JOINED[0]


@pytest.mark.parametrize(
    "after", [f"<p>None today</p>{ROWS}", table("a|b|c", "d|e|f"), table("#Light|#Range", "red|2")]
)
def test_another_table_is_not_taken(after):
    assert exported(HEADER + after)[0] == ["Buoy|Depth"]


def test_a_table_has_the_language_around_it():
    page = convert(f"<html lang=en>{ROWS}<div lang=de>{ROWS}</div>", URL)
    assert [each.lang for each in page.tables] == ["en", "de"]


def test_copies_of_a_spanning_cell_have_one_number():
    html = table("#Item|#Post", "tea|5^2", "bun", "jam|5")
    tables = [each.model for each in convert(html + "<p>Later</p>" + html, URL).tables]
    (a, b, plain), (c, d, _) = ([row.items[1].cell for row in rows] for rows in tables)
    assert a == b != c == d and a and c and not plain
