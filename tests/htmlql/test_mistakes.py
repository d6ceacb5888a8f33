"""A mistake of syntax gets its place, what was expected, and a likely fix. Nothing crashes."""

import random
from contextlib import suppress

import pytest

from htmlqs.errors import QueryError
from htmlqs.languages.htmlql import is_complete, parse
from htmlqs.rules.form import walk


def mistake(text):
    with pytest.raises(QueryError) as error:
        parse(text)
    return error.value


def test_the_message_shows_the_line_and_a_caret():
    with pytest.raises(QueryError) as error:
        parse("\ufeffa : $X :-\r\n  $U : {Title=$X}\r\n", "a.hql")
    assert str(error.value).splitlines() == [
        "a.hql:2:14: expected `,` or `}`, found `=`; an attribute is written `name=>value`",
        "    $U : {Title=$X}",
        "               ^",
    ]


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("‸% nothing", "the query is empty"),
        ("$U : ‸{a, {b}", "this `{` is never closed"),
        ('{‸"a}', "this quote is not closed"),
        ("$U : {a}‸}", "expected `,` or the end of the rule, found `}`"),
        ("$U : {a},‸", "expected a condition, but the query ends"),
        ("$U ‸{a}", "write `:` between a source and its term"),
        ("{a=>$X ‸b=>$Y}", "is a comma missing"),
        ("{a=>‸}", "write `$` for any value"),
        ("{Title: ‸$T}", "an attribute is written `name=>value`"),
        ("{Title-‸>$T}", "an attribute is written `name=>value`"),
        ("{Title=>Port of ‸$P}", 'write `~"… $X"`'),
        ("{a=>lower‸($X)}", "a function cannot stand in a pattern"),
        ("$U : {a} ‸and $X > 1", "write a comma between conditions"),
        ("not ‸$U : {a}", "write `!` before a condition"),
        ("$A <> ‸$B", "write `!=`"),
        ("$A ‸=< 3", "write `<=`"),
        ("length($A) ‸= 3", "write `==` to compare"),
        ("$U : {a} ‸% why", "a comment starts with `%` and has a line to itself"),
        ("my page.html ‸: {a}", "a path that holds spaces in double quotes"),
        ("order($A, ‸$B)", "expected `desc` or `asc`"),
        ("$N = ‸sum($A, $B)", "sum takes one value"),
        ("$A + 1‸", "expected a comparison"),
        ("$A > 1‸,5", "write a decimal with a point"),
        ("a : {N=>count(‸$)} :- b : $X", "name what to count"),
        ("‸Select Doc D From WebDB", "`htmlqs wql`"),
        ('$A ‸like "b"', 'write `$X ~ "words"`'),
        ("page(1)‸.html : $X", "in double quotes"),
        ("{*‸!a}", "`!` comes first"),
        ("$U : {a}\n‸$U : {b}", "a query asks one question"),
        ("a : $X :- $U : {$X}\n   ‸$X > 1", "is a comma missing before this condition?"),
        ("a : $X :- $U : {$X}\n   ‸b : {c}", "is a comma missing before this condition?"),
        ("a : $X :- b : $X,\nc : $X ‸:- d : $X", "no comma stands between two rules"),
        ("a : {$X ‸$Y} :- b : $X", "is a comma missing"),
        ('{‸"\\ud800"}', "half of a surrogate pair"),
        ("{‸\x00a\x00}", "save it as UTF-8"),
    ],
)
def test_mistakes(marked, message):
    (found,) = mistake(marked.replace("‸", "")).mistakes
    assert message in found.message
    assert found.span.start == marked.index("‸")


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        *(("", piece) for piece in ["{", "[", "(", "!", "*", "a=>", "$X@", "optional(", "first("]),
        *(("$X = ", piece) for piece in ["-", "f(", "1+", "({"]),
        ("a", "<u>"),
        ("a : ", "{(2*"),
    ],
)
def test_deep_nesting_is_refused(start, piece):
    assert "nested more than 64 levels" in str(
        mistake(start + piece * 3000 + "$X" * (start != "a"))
    )


@pytest.mark.parametrize("start", ["a : ", "$X = ", "a : $X :- $X in "])
@pytest.mark.parametrize(("opening", "closing"), [("([", "])"), ("({", "})")])
def test_brackets_that_could_be_arithmetic_are_tried_once(start, opening, closing):
    assert "never closed" in str(mistake(start + opening * 20 + "f(b"))
    with suppress(QueryError):
        parse(start + opening * 20 + "b" + closing * 20)


PIECES = [*"{}[]()<>,;:.!*~@$=+-/\"'\\% \n“”⇒¬", ":-", "=>", "==", " in ", "?-", "...", " : ", ", "]
PIECES += ["$X", "$U", "a", "b c", "1", "1,234", "http://a/", "f(", "count(", "first(", "order("]
VALID = [
    'a : {N=>count($X), <$U>} :- p.html : {*~"x $X"=>[b, ...], !c<$U>}, ($X > 1 + 2 ; $X in {d})',
    "optional($U : $P@{a}), first(main($U) : {b}), !subset($A, $B), order($X, desc), limit(3).",
]


def test_any_text_parses_or_is_refused():
    draw, parsed = random.Random(0), 0
    for _ in range(6000):
        around = draw.choice(["", *VALID])
        at = draw.randint(0, len(around))
        noise = "".join(draw.choices(PIECES, k=draw.randrange(3 if around else 9)))
        text = around[:at] + noise + around[at + draw.randrange(3) :]
        try:
            program = parse(text)
        except QueryError as error:
            spans = [error.mistakes[0].span]
        else:
            parsed += 1
            spans = [node.span for node in walk((program.rules, program.question))]
            assert is_complete(text)
        assert all(0 <= start <= end <= len(text) for start, end in spans), text
    assert 500 < parsed < 5500
