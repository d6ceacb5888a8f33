"""A mistake is shown with a caret, and with a fix where one is likely."""

import random

import pytest

import htmlqs
from htmlqs.engine.explain import explain
from htmlqs.languages.wql import parse


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("‸Selct D", "did you mean Select?"),
        ("‸{*Price=>$P}", "`htmlqs query`"),
        ("‸", "expected `Select`, found the end"),
        ("Select ‸* From WebDB", "name the attributes"),
        ("Select D.URL ‸D.Title", "is `,` missing?"),
        ("Select D.URL ‸Form WebDB", "did you mean From?"),
        ("Select D From WebDB ‸Were D.Size > 1", "did you mean Where?"),
        ("Select D.‸Titel", "did you mean Title?"),
        ("Select D.‸Colour", "it has URL, Title"),
        ("Select T.‸Caption", "as in `D contains Table T`"),
        ("Select ‸cuont(L)", "did you mean count?"),
        ('Select D Where D.Title ‸mentons "a"', "did you mean mentions?"),
        ('Select D Where D.Title mentions ‸"a', 'no closing "'),
        ("Select D Where D.Title mentions ‸ferry", 'in quotes: "ferry"'),
        ("Select D Where D.Title = ‸ferry", 'in quotes: "ferry"'),
        ('Select D Where D.Title mentions ‸slike("a", 5)', "did you mean s-like?"),
        ('Select D Where D contains ‸"ferry"', "write `mentions`"),
        ("Select D Where D contains ‸Tabel T", "did you mean Table?"),
        ("Select D Where D contains Table‸", "as in `Table T`"),
        ("Select D Where D contains ‸L", "as in `contains Link L`"),
        ("Select D Where Link L contains Table ‸T", "a Link cannot contain a Table"),
        ("Select Link L Where D contains Table ‸L", "L is a Link already"),
        ("Select D Where Table T contains ‸cell[2] C", "cell[2,3]"),
        ("Select D Where Table T contains row[‸0] R", "counts from 1"),
        ("Select D Where Table ‸T contains T", "would contain itself"),
        ("Select D Where D contains Link L and E contains ‸L", "in another Doc already"),
        ("Select ‸L Where D contains Link L or D.Size > 1", "one side of `or`"),
        ('Select D Where not D contains Link L and ‸L mentions "a"', "inside `not`"),
        ("Select D Where D.Size > 1‸, D.Size < 9", "write `and`"),
        ("Select D Where (D.Size > 1‸", "expected `)`"),
        ('Select D Where D.Size > ‸"1 kB"', "a number, with no unit"),
        ('Select D Where D.Collected_date after ‸"31/12/1997"', "YYYY-MM-DD or MM/DD/YYYY"),
        ("Select D Where D.Collected_date after ‸1997", "YYYY-MM-DD or MM/DD/YYYY"),
        ('Select D Where ‸D.Size before "1997-01-01"', "expected a date"),
        ("Select D Where ‸D.Title = E.Title Depth 2", "Depth joins two URLs"),
        ("Select D Where D.Link.URL = E.URL ‸Dept 2", "did you mean Depth?"),
        ("Select D Where ‸count(D) > 1", "Select, Having and Order by"),
        ("Select ‸D.Title, count(*) Group by D.Type", "add it to Group by"),
        ("Select sum(‸D.URL)", "takes numbers or dates"),
        ("Select D Order by ‸2", "no column 2"),
        ("Select D.Title Order by ‸Titel", "did you mean D.Title?"),
        ("Select D Order by ‸relevance", "needs a condition with `mentions`"),
        ("Select D Limit 3 ‸Order by 1", "the order is Select, From"),
        ("Select D Where D.Title = ‸$T", "nothing binds $T"),
        ("Select D Where " + "(" * 33 + "‸" + "(" * 5000, "more than 32 levels"),
    ],
)
def test_a_mistake_is_pointed_at(marked, message):
    with pytest.raises(htmlqs.QueryError) as raised:
        explain(parse(marked.replace("‸", "")), {})
    assert message in str(raised.value)
    assert raised.value.mistakes[0].span.start == marked.index("‸")


def test_the_command_shows_the_line_and_exits_with_2(cli):
    done = cli("wql", "Select D.URL\nWhere D.Titel = 1", status=2)
    assert done.stderr.splitlines() == [
        "htmlqs: query:2:9: D is a Doc, which has no attribute Titel; did you mean Title?",
        "  Where D.Titel = 1",
        "          ^^^^^",
    ]


def test_a_long_query_is_compiled_or_refused():
    assert htmlqs.explain("Select D Where D mentions " + " or ".join(['s-like("a", 1)'] * 400))
    with pytest.raises(htmlqs.QueryError, match="more than 2,000 parts"):
        parse("Select D Where " + " and ".join(["D.Size > 1"] * 1000))


def test_a_damaged_query_is_compiled_or_refused():
    queries = [
        'Select D . URL , count ( L ) , max T . Caption From WebDB Where D contains Table T and '
        'T contains row [ 2 ] R and R [ 1 ] mentions ( "a" or s-like ( "b" , 2 ) ) and D contains '
        "Link L and L . URL = E . URL Depth 2 Group by D Having count ( * ) > 1 Order by 2 desc",
        'Select X , likeness , relevance Where I contains X and X is_a "dog" '
        'and X above of "cat" in '
        'I and I i_like L . ImageAnchor and Link L like "a*" and not ( D . Keyword ⊂ [ "a" ] or '
        'D . Collected_date within 3 "1997-01-01" ) and D mentions "a" and X is A Limit 3',
    ]  # fmt: skip
    chance = random.Random(7)
    words = " ".join(queries).split()
    compiled = 0
    for _ in range(1500):
        damaged = chance.choice(queries).split()
        at = chance.randrange(len(damaged))
        damaged[at : at + chance.randrange(4)] = chance.choices(words, k=chance.randrange(2))
        try:
            compiled += bool(explain(parse(" ".join(damaged)), {}))
        except htmlqs.UsageError as error:
            assert "$" not in str(error), damaged  # It speaks of the query, not of its rules.
    assert compiled > 100
