"""The WQL that the builder's form stands for."""

import pytest

import htmlqs
from htmlqs.web.builder import form, wql_of

FIELDS = [field for group in form()["groups"] for field in group["fields"]]


def panel(depth=1, **fields):
    return {"depth": depth, "fields": {k.replace("_", ".", 1): v for k, v in fields.items()}}


@pytest.mark.parametrize("field", FIELDS, ids=lambda field: field["key"])
def test_every_control_gives_a_query_that_compiles(field):
    value = {"number": "10", "date": "2024-01-31"}.get(field["kind"], "a* or b")
    settings = [{"test": test, "value": value, "project": True} for test in field["tests"]]
    settings += [{"aggregate": name} for name in field["aggregates"]]
    for number, setting in enumerate(settings):
        name = ("main", "in", "out")[number % 3]
        text = wql_of({name: {"depth": 1 + number % 2, "fields": {field["key"]: setting}}})
        assert f".{field['attribute']}" in text and "shown" in htmlqs.explain(text)


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ({"main": panel(Form_Contents={"value": "*"}, Doc_Title={"project": 1})}, ["Search"]),
        ({"main": panel(Table_Caption={"value": "single"}, Doc_Title={"project": 1})}, ["Fares"]),
        (
            {
                "main": panel(Doc_Title={"project": 1}),
                "in": panel(Doc_Title={"value": "page 1"}, Link_TextualAnchor={"value": "next"}),
            },
            ["News, page 2"],
        ),
        (
            {
                "main": panel(Doc_Title={"project": 1}),
                "out": panel(Doc_Title={"value": "page 3"}, Link_TextualAnchor={"value": "next"}),
            },
            ["News, page 2"],
        ),
        (
            {
                "main": panel(Doc_Title={"project": 1}),
                "out": panel(
                    2, Doc_Title={"value": "page 3"}, Link_TextualAnchor={"value": "next"}
                ),
            },
            ["News, page 1", "News, page 2"],
        ),
    ],
)
def test_criteria_and_links_select_the_right_pages(root, state, expected):
    rows = htmlqs.wql(wql_of(state), root / "samples/ferry")
    assert sorted(row["D1.Title"] for row in rows) == expected


@pytest.mark.parametrize("title", ['say "hi"', "back\\slash\\", '" , D1.URL --', "“curly” it's"])
def test_a_value_stays_a_value(tmp_path, title):
    (tmp_path / "a.html").write_text(f"<meta charset=utf-8><title>{title}</title>", "utf-8")
    (tmp_path / "b.html").write_text("<title>other</title>")
    state = {"main": panel(Doc_Title={"test": "like", "value": title, "project": True})}
    assert list(htmlqs.wql(wql_of(state), tmp_path)) == [{"D1.Title": title}]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ferry night", ["a", "b"]),
        ('"night ferry"', ["a"]),
        ("“night ferry” or cafe", ["a", "c"]),
        ('ferry not "night ferry"', ["b"]),
        ('"fish and chips"', ["c"]),
        ("(cafe or sails) ferr*", ["b"]),
        ("(cafe or", ["c"]),
        ("and cafe)", ["c"]),
        ('"night fer*', ["a"]),
        ('s-like("cafe", 0) fish', ["c"]),
    ],
)
def test_words_are_sought_as_a_search_box_seeks_them(tmp_path, typed, expected):
    texts = {"a": "the night ferry", "b": "a ferry sails at night", "c": "cafe: fish and chips"}
    for name, text in texts.items():
        (tmp_path / f"{name}.html").write_text(f"<title>{name}</title><p>{text}")
    state = {"main": panel(Doc_Keyword={"value": typed}, Doc_Title={"project": True})}
    assert [row["D1.Title"] for row in htmlqs.wql(wql_of(state), tmp_path)] == expected
