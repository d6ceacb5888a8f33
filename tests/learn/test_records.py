"""Many records on a page, in the markups that lists really have."""

import pytest

import htmlqs

CASES = [
    ("24-101", "Ames v. Bolt"),
    ("24-117", "Crane v. State"),
    ("23-9", "In re Dunn"),
    ("24-230", "Eads v. Fox Ltd."),
    ("22-1044", "Gale v. Hart"),
    ("24-7", "Ives v. Jude"),
]
MENU = "<ul class=menu><li><a href=a.html>Home</a><li><a href=b.html>Courts 24</a></ul>"


def each(pattern, cases=CASES):
    return "".join(
        pattern.format(no=no, name=name, parity=("odd", "even")[i % 2], i=i)
        for i, (no, name) in enumerate(cases)
    )


def examples(*places):
    return [dict(zip(("Docket", "Case"), CASES[i], strict=True)) for i in places]


ROW = "<tr class={parity}><td>{no}<td><a href={i}.pdf>{name}</a><td>Judge Kerr"
CARD = "<div class='case {parity}' id=c{i}><h3>{name}</h3><span class=no>{no}</span></div>"
LAYOUTS = {
    "table": f"<table><tr><th>No.<th>Parties<th>By{each(ROW)}</table>",
    "headings in td": f"<table><tr><td>Number<td>Parties<td>By{each(ROW)}</table>",
    "rows between": f"<table>{each(ROW, CASES[:2])}<tr><td colspan=3>May 2024"
    f"{each(ROW, CASES[2:])}</table>",
    "a table a day": "".join(
        f"<h2>Day</h2><table>{each(ROW, CASES[i : i + 2])}</table>" for i in (0, 2, 4)
    ),
    "two rows each": "<table>"
    + each("<tr><td><b>{no}</b><td>May<tr><td colspan=2><i>{name}</i>")
    + "</table>",
    "cards": each(CARD),
    "cards in groups": "".join(
        f"<section>{each(CARD, CASES[i : i + 3])}</section>" for i in (0, 3)
    ),
    "items": "<ul>" + each("<li>{no} - {name} (PDF)") + "</ul>",
    "items with links": "<ul>" + each("<li><a href={i}.pdf>{name}</a>, No. {no}, May 3") + "</ul>",
    "terms": "<dl>" + each("<dt>{no}<dd>{name}") + "</dl>",
    "flat": each("<h3>{name}</h3><p>Filed in May<p class=no>{no}</p><hr>"),
    "flat labels": each("<p><b>Number:</b> {no}<p><b>Parties:</b> {name}<p><b>By:</b> Kerr"),
    "flat label rows": "<table>"
    + each("<tr><td><b>Number</b><td>{no}<tr><td><b>Parties</b><td>{name}")
    + "</table>",
    "labels and breaks": "<div>" + each("<b>Number:</b> {no}<br><b>Parties:</b> {name}<br><br>"),
    "lines": "<p>" + each("{no}: {name}<br>") + "</p>",
    "lines with links": "<p>" + each("{no} <a href={i}.pdf>{name}</a><br>") + "</p>",
    "links and breaks": "<div>" + each("<a href={i}.pdf>{name}</a><br>{no}<br>Kerr J.<br><br>"),
    "paragraphs": each("<p><strong>{name}</strong><br>{no}<br>Affirmed</p>") + "<p>Ask the clerk",
}


@pytest.mark.parametrize("places", [(0, 1), (0, 3), (2, 5)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_examples_give_every_record(site, learn, layout, places):
    folder = site(list=f"{MENU}<h1>Opinions</h1><main>{LAYOUTS[layout]}</main><footer>2024")
    assert learn(examples(*places), folder / "list.html").table == CASES


@pytest.mark.parametrize("layout", ["table", "cards", "items", "items with links"])
def test_one_example_of_two_fields_is_enough(site, learn, layout):
    folder = site(list=MENU + LAYOUTS[layout])
    assert learn(examples(1), folder / "list.html").table == CASES


def test_one_value_is_one_row_unless_records_are_asked_for(site, learn):
    page = site(list=MENU + LAYOUTS["cards"]) / "list.html"
    one = learn({"Case": "Ames v. Bolt"}, page)
    assert one.table == [("Ames v. Bolt",)]
    assert "give two examples" in one.notes[0]
    assert learn({"Case": "Ames v. Bolt"}, page, records=True).table == [c[1:] for c in CASES]


def test_a_heading_is_a_field_of_the_records_under_it(site, learn):
    days = {"3 May 2024": CASES[:2], "10 June 2024": CASES[2:]}
    page = site(a="".join(f"<h2>{d}</h2><ul>{each('<li>{name}', c)}</ul>" for d, c in days.items()))
    given = [
        {"Day": "3 May 2024", "Case": "Ames v. Bolt"},
        {"Day": "10 June 2024", "Case": "Ives v. Jude"},
    ]
    learnt = learn(given, page)
    assert learnt.table == [(day, name) for day, cases in days.items() for _, name in cases]
    assert "May" not in learnt


def test_a_record_that_lacks_a_field_keeps_its_row_and_takes_no_other_value(site, learn):
    cards = [
        ("Kettle", "£26", "£20"),
        ("Board", None, "£14"),
        ("Pan", None, "£38"),
        ("Pot", "£30", "£24"),
    ]
    html = "".join(
        f"<div class=card><h2>{name}</h2>{f'<span class=was>{was}</span>' if was else ''} "
        f"<span class=now>{now}</span></div>"
        for name, was, now in cards
    )
    given = {"Name": "Kettle", "Was": "£26", "Now": "£20"}
    assert learn(given, site(list=html)).table == cards


@pytest.mark.parametrize(("tag", "part"), [("div", "p"), ("tr", "td")])
def test_a_label_is_not_taken_from_the_next_record(site, learn, tag, part):
    sales = {"Kettle": "£20", "Board": None, "Pan": "£38", "Pot": None, "Jug": "£9"}
    html = "".join(
        f"<{tag} class={('odd', 'even')[i % 2]}><{part}>{name}"
        f"<{part}>{f'Sale: {sale}' if sale else ''}</{tag}>"
        for i, (name, sale) in enumerate(sales.items())
    )
    page = site(list=f"<table>{html}</table>" if tag == "tr" else html)
    given = [{"Name": "Kettle", "Sale": "£20"}, {"Name": "Pan", "Sale": "£38"}]
    assert learn(given, page).table == list(sales.items())


def test_lists_addresses_and_attributes_in_records(site, learn):
    books = [
        ("Sea Room and Other Tales", ["isles", "birds"]),
        ("The Long Way Round Home", ["boats"]),
        ("Cod in the Cold Years", []),
    ]
    html = "".join(
        f"<article><a href=b/{i}.html title='{name}'>{name[:9]}...</a><img src={i}.jpg alt=''>"
        + "".join(f"<a class=tag href=t/{tag}>{tag}</a> " for tag in tags)
        + f"<p class='stars n{i}' data-score={i + 2}.5></p></article>"
        for i, (name, tags) in enumerate(books)
    )
    folder = site(list=html)
    given = {
        "Name": books[0][0],
        "Tags": books[0][1],
        "Link": "b/0.html",
        "Cover": "0.jpg",
        "Score": 2.5,
    }
    base = folder.as_uri()
    assert learn(given, folder / "list.html").table == [
        (name, tags or None, f"{base}/b/{i}.html", f"{base}/{i}.jpg", f"{i + 2}.5")
        for i, (name, tags) in enumerate(books)
    ]


def test_mentions_in_running_text_are_not_the_records(site, learn):
    terms = ["bow", "keel", "stern"]
    links = ", ".join(f"<a href=#{term}>{term}</a>" for term in [*terms, "mast", "sail"])
    page = site(a="<dl>" + "".join(f"<dt>{term}<dd>A part. See also {links}." for term in terms))
    assert learn([{"Term": "bow"}, {"Term": "keel"}], page).table == [(term,) for term in terms]


def test_equal_records_both_stay(site, learn):
    cases = [*CASES, CASES[-1]]
    assert learn(examples(0, 1), site(list=each(CARD, cases))).table == cases


def test_records_are_found_after_their_classes_are_renamed(site, learn):
    learnt = learn(examples(0, 1), site(list=f"{MENU}<main>{LAYOUTS['cards']}</main>"))
    renamed = LAYOUTS["cards"].replace("case", "c-1").replace("=no", "=c-2")
    rows = htmlqs.query(learnt, site(list=f"{MENU}<main>{renamed}</main>"))
    assert [(row["Docket"], row["Case"]) for row in rows] == CASES


def test_columns_may_change_places(site, learn):
    learnt = learn(examples(0, 1), site(list=LAYOUTS["table"]))
    swapped = f"<table><tr><th>Parties<th>No.{each('<tr><td>{name}<td>{no}')}</table>"
    rows = htmlqs.query(learnt, site(list=swapped))
    assert [(row["Docket"], row["Case"]) for row in rows] == CASES


def test_a_page_with_no_records_raises_the_alarm(site, learn):
    learnt = learn(examples(0, 1), site(list=LAYOUTS["cards"]))
    with pytest.raises(htmlqs.ExpectationError):
        htmlqs.query(learnt, site(list="<h1>Sign in</h1>"))
