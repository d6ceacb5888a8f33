"""The written form: what it looks like, and that reading gives back what was written."""

import random
import re
from decimal import Decimal

import pytest

from htmlqs.errors import HtmlqsError, LimitError, UsageError
from htmlqs.model.objects import (
    Attribute,
    DecimalComma,
    Embed,
    Gathered,
    Link,
    List,
    Tuple,
    Url,
    text_of,
)
from htmlqs.model.written import read, read_saved, write, write_tree
from htmlqs.readers.html import convert

U = "https://ferry.test/a"
CONTROL = "[\x00-\x1f\x7f-\x9f\u2028-\u202e]"
DOVER, CALAIS = Link("Dover", U), Link("Calais", U)


def of(*members, line=None):
    return List(list(members), line)


def details(item):
    """The text of each attribute, link and longer list, and the kind of each link and text."""
    while type(item) is List and len(item) == 1 and item.line in (None, text_of(item.items[0])):
        item = item.items[0]
    if isinstance(item, List):
        return isinstance(item, Tuple), item.line, text_of(item), [details(m) for m in item]
    if isinstance(item, Attribute):
        return details(item.name), item.joint, details(item.value)
    if isinstance(item, Link):
        return type(item), details(item.label), item.url
    return type(item), item


WRITTEN = [
    ("North Sea", "North Sea"),
    (DOVER, f"Dover<{U}>"),
    (Attribute("Crossing", "90 minutes"), "Crossing=>90 minutes"),
    (of("Dover", "Calais"), "{Dover, Calais}"),
    (Tuple(["a", "b"]), "[a, b]"),
    (of(), "{}"),
    (of("Dover"), "Dover"),
    (Gathered(["Dover"]), "{Dover}"),
    (of(of("a", "b")), "{{a, b}}"),
    (Attribute("Ports", of("a, b"), " "), 'Ports=>{"a, b"}'),
    (Attribute("People", "1,234.50"), "People=>1,234.50"),
    (Attribute("Title", 'The "Gull" at 12:30', None), 'Title=>The "Gull" at 12:30'),
    (Attribute("Image", Embed("A gull", U), None), f"Image=>A gull<{U}>"),
    (Link(Embed("Logo", U), U), f"Logo<{U}><{U}>"),
    (Attribute("Redirect", Link("", U), None), f"Redirect=><{U}>"),
    (of("Sail from", DOVER, ".", line="Sail from Dover."), f"{{Sail from, Dover<{U}>, .}}"),
    (Url(U + "?b=1,2"), U + "?b=1,2"),
    (U, f'"{U}"'),
    (Url("mailto:a@ferry.test"), "<mailto:a@ferry.test>/url"),
    (Tuple([0, 64, Decimal("-0.25")]), "[0/number, 64/number, -0.25/number]"),
    (Tuple(["0", "64", "64/number"]), '[0, 64, "64/number"]'),
    (Tuple(["007", "4.50", "-0", "1e3", "5."]), "[007, 4.50, -0, 1e3, 5.]"),
    (Tuple([DecimalComma("1.234"), "1.234/comma"]), '["1.234"/comma, 1.234/comma]'),
    (None, "null"),
    ("null", '"null"'),
    ("", '""'),
    ("a=>b", '"a=>b"'),
    ("\x1b[31m\u202e\n", '"\\u001b[31m\\u202e\\n"'),
    (Attribute(Attribute("a", "b"), "c"), "{a=:>b}=>c"),
    (Attribute("a", "b", None), "a=.>b"),
    (Attribute("a", "b", " "), "a=_>b"),
    (Attribute("a", "b", " - "), 'a=" - ">b'),
    (Gathered([of(Attribute("a", "b"), Attribute("c", "d"))]), "{{a=>b, c=>d}}"),
    (of(Attribute("a", "b", None), Attribute("c", "d", None)), "{a=.>b, c=>d}"),
    (Embed("a", U), f"a<{U}>/embed"),
    (of(DOVER, CALAIS, line="Dover | Calais"), f'{{Dover<{U}>, Calais<{U}>}}/join " | "'),
    (of("a", "b", line="a (b)"), '{a, b}/text "a (b)"'),
    (of("Sail", DOVER), f"{{Sail, Dover<{U}>}}/blocks"),
]


@pytest.mark.parametrize(("item", "text"), WRITTEN, ids=[text for _, text in WRITTEN])
def test_written_and_read(item, text):
    assert write(item) == text
    assert read(text) == item
    assert details(read(text)) == details(List(item.items) if type(item) is Gathered else item)


def test_a_number_is_written_plainly():
    numbers = Tuple([Decimal("1E+3"), Decimal("-2.50"), Decimal("-0.0"), 20.0, 1e-7])
    assert write(numbers, exact=False) == "[1000, -2.5, 0, 20, 0.0000001]"


def test_too_many_digits_are_a_text():
    assert read("9" * 5000 + "/number") == read_saved("[" + "9" * 5000 + "]") == "9" * 5000


def test_a_tree_has_a_member_a_line_and_keeps_short_lists_whole():
    rows = of(*(of(Attribute("To", port, None), Attribute("Fare", "£9", None)) for port in "AB"))
    page = of(
        Attribute("Title", "Ferries", None),
        Attribute("Ports", of("Dover", "Calais"), " "),
        Attribute("Fares", rows, " "),
    )
    assert write_tree(page).splitlines() == [
        "{",
        "  Title=>Ferries",
        "  Ports=>{Dover, Calais}",
        "  Fares=>{",
        "    {To=>A, Fare=>£9}",
        "    {To=>B, Fare=>£9}",
        "  }",
        "}",
    ]
    assert write_tree(page, exact=True) == write_tree(page)


def test_a_gathered_answer_looks_as_the_thesis_prints_it():
    answer = Gathered([Attribute("Answer", Gathered([Url(U + n * 20) for n in "12"]))])
    assert write_tree(answer, exact=True) == f"{{Answer=>{{\n  {U}{'1' * 20}\n  {U}{'2' * 20}\n}}}}"


PIECES = [
    *'{}[]<>,="\\/%:._ \n\r\t\x00\x1b\x85\xa0\u202e\u2028\ufeff😀é',
    "=>",
    "a",
    "b c",
    "1",
    "234",
]
PIECES += [
    "null",
    "Title",
    "Image",
    "Action",
    "http://",
    "x/",
    "/url",
    "/embed",
    "/comma",
    "\\u0041",
    ", ",
]


def any_text(draw):
    return "".join(draw.choices(PIECES, k=draw.choice([0, 1, 1, 1, 2, 3, 5])))


def any_object(draw, depth):
    kind = draw.randrange(10 if depth else 4)
    if kind < 3:
        return draw.choice([str, str, DecimalComma])(any_text(draw))
    if kind == 3:
        return draw.choice(
            [None, 12, Decimal("-0.5"), Url(U + any_text(draw)), Url(any_text(draw))]
        )
    if kind < 6:
        return draw.choice([Link, Embed])(any_object(draw, depth - 1), U + any_text(draw))
    if kind < 8:
        name = draw.choice(["Image", "Title", "Label", any_object(draw, depth - 1), "a"])
        joint = draw.choice([": ", " ", None, any_text(draw)])
        return Attribute(name, any_object(draw, depth - 1), joint)
    members = [any_object(draw, depth - 1) for _ in range(draw.randrange(4))]
    line = draw.choice([None, None, any_text(draw), ", ".join(map(text_of, members))])
    return draw.choice([List, List, Tuple])(members, line)


@pytest.mark.parametrize("seed", range(3))
def test_any_object_comes_back(seed):
    draw = random.Random(seed)
    for _ in range(1500):
        item = any_object(draw, 4)
        for text in write(item), write_tree(item, exact=True):
            assert details(read(text)) == details(item), text
        for text in write(item, exact=False), write_tree(item):
            assert item == read(text) or "/number" in write(item), text
        assert not re.search(CONTROL, write(item))


def test_damaged_text_is_read_or_refused_clearly():
    draw, refused = random.Random(0), 0
    for _ in range(3000):
        text = write_tree(any_object(draw, 3), exact=True)
        at = draw.randrange(len(text))
        try:
            read_saved(text[:at] + any_text(draw) + text[at + draw.randrange(3) :])
        except HtmlqsError as error:
            refused += 1
            assert not re.search(CONTROL, str(error))
    assert 300 < refused < 2700


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{a, b", "expected `,` or `}`, but the text ends"),
        ("{a,\n b]", 'line 2: expected `,` or `}`, found "]"'),
        ("a=>", "expected an object, but the text ends"),
        ('{"a}', 'line 1: expected `,` or `}`, found "\\"a}"'),
        ("a\nb", "expected one object, found 2"),
    ],
)
def test_errors(text, message):
    with pytest.raises(UsageError) as error:
        read(text)
    assert str(error.value) == message


@pytest.mark.parametrize(
    "text",
    ["{" * 5000, "[" * 5000 + "]" * 5000, "a=>" * 5000, "a" + "<u>" * 5000, '{"a":' * 5000],
    ids=["sets", "tuples", "attributes", "links", "json"],
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(LimitError, match="nested more than 400 levels"):
        read_saved(text)


ROWS = of(*(of(Attribute("N", name), Attribute("F", fare)) for name, fare in ["ax", "by"]))


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("{N=>a, F=>x}\n{N=>b, F=>y}\n", ROWS),
        ("\ufeff% ports\r\n{N=>a, F=>x}\r\n\r\n{N=>b, F=>y}\r\n", ROWS),
        ('{"N": "a", "F": "x"}\n{"N": "b", "F": "y"}\n', ROWS),
        ('[\n {"N": "a", "F": "x"},\n {"N": "b", "F": "y"}\n]', ROWS),
        ("{Answer=>\n  DBLP Bibliography\n}", Attribute("Answer", "DBLP Bibliography")),
        (f'{{"label": "Dover", "url": "{U}"}}', DOVER),
        (f'{{"label": "Dover", "url": "{U}", "value": 2.50}}', Attribute(DOVER, Decimal("2.5"))),
        ("[1, null, true, 1e999999999]", of(1, None, "true", "1e999999999")),
        ("", of()),
    ],
)
def test_saved_results(text, item):
    assert read_saved(text) == item


def test_one_line_of_jsonl_is_a_list_of_rows_as_several_are():
    assert read_saved('{"N": "a", "F": "x"}\n').items == ROWS.items[:1]
    assert read_saved('["a", "x"]\n').items == [of("a", "x")]
    assert read_saved('[{"N": "a", "F": "x"}]\n').items == ROWS.items[:1]
    assert read_saved("[]\n").items == []


def test_a_url_saved_as_json_can_be_opened_again():
    assert type(read_saved(f'{{"U": "{U}"}}').value) is Url


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("N,F\na,x\n", "not a result saved as cm, json or jsonl: line 1"),
        ("N      F\nDover  £9\n", "not a result saved as cm, json or jsonl: line 1"),
        ('{"N": "a"}\n{"N": ', "damaged JSON: Expecting value: line 2"),
    ],
)
def test_other_files_are_refused(text, message):
    with pytest.raises(UsageError, match=message):
        read_saved(text)


def assert_pages_come_back(paths):
    assert len(paths) > 30
    for path in paths:
        model = convert(path.read_bytes(), path.as_uri()).model
        assert details(read(write(model))) == details(model), path
        assert model == read(write_tree(model)), path


def test_the_sample_pages_come_back(root):
    assert_pages_come_back(sorted((root / "samples").rglob("*.html")))


def test_real_pages_come_back(data):
    assert_pages_come_back(random.Random(0).sample(sorted(data.rglob("*.html")), 60))
