"""Indexes change no answer, and keep the work in step with the input."""

from random import Random

import pytest

import htmlqs

LIST, TEXT = "big.html : {Ports=>$_All}", "big.html : {Text=>$_All}"
ROWS = "rows.html : {*{Id=>$I}}"
GATHERED = "r : {$R} :- big.html : {Ports=>{$R}}. ?- r : $_All"


def table(name, cells):
    return f"<table><tr><th>{name}<th>No" + "".join(f"<tr><td>{cell}<td>x" for cell in cells)


def inferences(folder, text, size, expected):
    """The work up to the last row. Even numbers are in the large values, in capitals."""
    even = [f"K{n}" for n in range(0, 2 * size, 2)]
    rows = table("Id", (f"k{n}" for n in range(size)))
    big = f"<p><b>Text:</b> {' é '.join(even)}<h2>Ports</h2><ul><li>{'<li>'.join(even)}</ul>"
    (folder / "rows.html").write_text(rows, "utf-8")
    (folder / "big.html").write_text(f"{big}<h2>Rows</h2>{rows}", "utf-8")
    (folder / "work.pl").write_text("work(_, N) :- statistics(inferences, N).")
    answers = list(htmlqs.query(f"{text}, optional($Work = work($I))", consult="work.pl"))
    assert [row["I"].lower() for row in answers] == [f"k{n}" for n in range(expected, size, 2)]
    return answers[-1]["Work"] - answers[0]["Work"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (f"{ROWS}, {LIST}, $I in $_All", 0),
        (f"{LIST}, {ROWS}, !$I in $_All", 1),
        (f"{ROWS}, {LIST}, $_All : {{$I}}", 0),
        (f"{LIST}, {ROWS}, !$_All : {{$I}}", 1),
        (f"{LIST}, {ROWS}, subset({{$I}}, $_All)", 0),
        (f"{TEXT}, {ROWS}, !$I in split($_All)", 1),
        (f"{TEXT}, {ROWS}, $_All ~ $I", 0),
        (f"{ROWS}, {LIST}, $_All !~ $I", 1),
        (f"{GATHERED}, {ROWS}, !$I in $_All", 1),
        ("big.html : {Ports=>$_All, *{Id=>$I}}, $I in $_All", 0),
        ("big.html : {*{Id=>$I}, Ports=>$_All}, $I in $_All", 0),
        (f"{ROWS}, {LIST}, $I != $_All, $I in $_All", 0),
        (f"{LIST}, {ROWS}, !$I == $_All, $I in $_All", 0),
        (f"{ROWS}, {TEXT}, ($I < $_All ; $_All <= $I), $_All ~ $I", 0),
        (f"{ROWS}, {LIST}, size($_All) > length($I), $I in $_All", 0),
        (f"{ROWS}, big.html : {{Ports=>{{~$I}}}}", 0),
        (f"{ROWS}, !big.html : {{Text=>~$I}}", 1),
        (f"{ROWS}, big.html : {{Ports=>{{$_P}}}}, $_P ~ $I", 0),
        (f"big.html : {{Ports=>{{$_P}}}}, {ROWS}, $_P ~ $I", 0),
    ],
)
def test_twice_the_rows_take_twice_the_work(tmp_path, monkeypatch, text, first):
    monkeypatch.chdir(tmp_path)
    small, large = (inferences(tmp_path, text, size, first) for size in (300, 600))
    assert large < 2.5 * small


NOTES, WORDS = "notes.html : {*Note=>$N}", "words.html : {*Word=>$W}"


@pytest.mark.parametrize(
    ("indexed", "plain"),
    [
        (f"{NOTES}, {WORDS}, $N ~ $W", f"{NOTES}, {WORDS}"),
        (f"{WORDS}, {NOTES}, $N ~ $W", f"{WORDS}, {NOTES}"),
        (f"{WORDS}, notes.html : {{*Note=>$N@~$W}}", f"{WORDS}, {NOTES}"),
    ],
)
def test_a_join_by_words_gives_the_rows_of_a_plain_test_in_their_order(ask, indexed, plain):
    random = Random(0)
    pieces = [*"  aB1_-.:É²東京ß", "e\u0301", "ﬁ", "fi", "ab", "мир"]

    def drawn(most):
        return ["".join(random.choices(pieces, k=random.randint(1, most))) for _ in range(80)]

    pages = {"notes": table("Note", drawn(12)), "words": table("Word", drawn(3))}
    expected = ask(f"{plain}, ($N ~ $W ; 1 == 2)", **pages)
    assert ask(indexed) == expected
    assert 100 < len(expected) < 3000


def test_equal_lists_in_two_places_both_count(ask):
    ports = "<h2>Ports</h2><ul>" + "".join(f"<li>port {n}" for n in range(40))
    pages = {"a": ports, "b": ports, "rows": table("Id", ["port 1", "port 2", "other"])}
    for test in "$I in $All", "$All : {$I}":
        body = f"$U : {{Ports=>$All}}, {ROWS}, {test}"
        assert ask(f"n : {{Matches=>count($I)}} :- {body}", **pages) == [{"Matches": 4}]


@pytest.mark.parametrize(
    ("big", "operator", "expected"),
    [
        ("<p>m is for mooring" * 200, "<", ["a", "m is for"]),
        ("<p>m is for mooring" * 200, ">", ["m is for x", "z"]),
        ("<p>m is for" * 200, "==", ["m is for"]),
        ("".join(f"<p>m {n}" for n in range(200)), "!=", ["a", "m is for", "m is for x", "z"]),
    ],
)
def test_a_large_value_compares_as_a_whole(ask, big, operator, expected):
    page = table("Id", ["a", "m is for", "m is for x", "z"]) + f"</table><h2>Notes</h2>{big}"
    found = ask(f"{{Notes=>$_All, *{{Id=>$I}}}}, $I {operator} $_All", page=page)
    assert [row["I"] for row in found] == expected
