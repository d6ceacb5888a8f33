"""A page that could not be read is never a "no", and takes with it only the rows that it decides.

`HTMLQS_PROGRAMS=5000 pytest tests/engine/test_unreadable.py -m slow` runs a long random trial.
"""

import os
from random import Random

import pytest

import htmlqs
from htmlqs.languages.htmlql import parse
from htmlqs.model.objects import text_of
from tests.engine.drawn import draw_denial, draw_program, draw_site
from tests.engine.naive import exact
from tests.servers import Reply, Site

BROKEN = Reply(status=500)
PROGRAMS_A_SITE = 25
LONG_TRIAL = int(os.environ.get("HTMLQS_PROGRAMS", "500")) // PROGRAMS_A_SITE


def port(name, deck, *links):
    onward = "".join(f'<p><a href="{link}">Next</a>' for link in links)
    return f"<title>{name}</title><p>Coast: {'east' if name < 'c' else 'west'}{deck}{onward}"


@pytest.fixture(scope="module")
def site():
    """Of four ports, `a` and `c` have a car deck, and `c` cannot be read. `d` leads to `c`."""
    index = "".join(f'<li><a href="/{name}">{name}</a>' for name in "abcd")
    pages = {
        "/": f"<title>Ports</title><ul>{index}</ul>",
        "/a": port("a", "<p>Deck: yes", "/b"),
        "/b": port("b", ""),
        "/c": BROKEN,
        "/d": port("d", "", "/c"),
    }
    with Site(pages) as site:
        yield site


def names(site, text, sources=""):
    """The rows of a query's one column, run together. `PORT` finds each `$N<$_U>` of the index."""
    text = text.replace("PORT", "<INDEX> : {*$N<$_U>}").replace("INDEX", site.url)
    answers = htmlqs.query(text, [*map(site.at, sources)], partial=True, retries=0)
    assert list(answers.unknown) == [site.at("/c")]
    return "".join(text_of(row[0]) for row in answers.results[0].rows)


HAS_DECK = "<INDEX> : {*$N<$U>}, $U : {Deck=>yes}"
DECK = f"deck : {{$U}} :- {HAS_DECK}. "
NAMED = f"deck : {{$N}} :- {HAS_DECK}. "
EDGE = "edge : [$U, $V] :- <INDEX> : {*<$U>}, $U : {*Next<$V>}. "
PATH = EDGE + "path : [$A, $B] :- edge : [$A, $B]. "
ONWARD = (
    "on : [$U, $V] :- <INDEX> : {*<$U>}, $V = $U. on : [$U, $W] :- on : [$U, $V], $V : {*<$W>}. "
)

CASES = {
    "a page": ("PORT, !$_U : {Deck=>yes}", "bd"),
    "a function of a page": ("PORT, !(status(url($_U)) == 404)", "abd"),
    "a head": (DECK + "?- PORT, !deck : {$_U}", "bd"),
    "as a link": (f"deck : {{<$U>}} :- {HAS_DECK}. ?- PORT, !deck : {{<$_U>}}", "bd"),
    "by text": (NAMED + "?- PORT, !deck : {$N}", "bd"),
    "by a constant": (NAMED + "?- PORT, !deck : {B}", "abcd"),
    "by a constant in doubt": (NAMED + "?- PORT, !deck : {C}", ""),
    "a record": (
        f"deck : {{Page=>$U, Port=>$N}} :- {HAS_DECK}. ?- PORT, !deck : {{Port=>$N}}",
        "bd",
    ),
    "a value from the page itself": (
        "deck : {$T} :- <INDEX> : {*<$U>}, $U : {Title=>$T, Deck=>yes}. ?- PORT, !deck : {$N}",
        "",
    ),
    "a head's own expression": (
        "all : [$U, title($U)] :- <INDEX> : {*<$U>}. ?- PORT, !all : [$_U, a]",
        "bd",
    ),
    "among other conditions": (DECK + "?- PORT, !(deck : {$_U}, $N != z)", "bd"),
    "read before": (DECK + "?- deck : {$}, PORT, !deck : {$_U}", "bd"),
    "denied twice": (DECK + "?- PORT, !deck : {$_U}, !(deck : {$_U}, $N != z)", "bd"),
    "a head of a head": (DECK + "cars : [$U] :- deck : {<$U>}. ?- PORT, !cars : [$_U]", "bd"),
    "a negation of a negation": (
        DECK + "foot : {$_U} :- PORT, !deck : {$_U}. ?- PORT, !foot : {$_U}",
        "a",
    ),
    "alternatives": (
        "deck : {$_U} :- PORT, ($_U : {Deck=>yes} ; $_U : {Title=>b}). ?- PORT, !deck : {$_U}",
        "d",
    ),
    "a count": (
        f"decks : [$N, count($U)] :- {HAS_DECK}. ?- PORT, !decks : [$N, 1]",
        "bd",
    ),
    "a limit": (
        "deck : {$_U} :- PORT, $_U : {Coast=>west}, limit(1). ?- PORT, !deck : {$_U}, $N == c",
        "",
    ),
    "optional, of a page": ("PORT, optional($_U : {Deck=>$_D})", "abd"),
    "optional, of a head": (DECK + "?- PORT, optional(deck : {$_U}, $_D = yes)", "abd"),
    "a whole set": (DECK + "?- deck : $_S, PORT, !$_U in $_S", "bd"),
    "a whole set as a source": (DECK + "?- deck : $_S, PORT, !$_S : {$_U}", "bd"),
    "a set made from it": (NAMED + "?- deck : $_S, $_T = union($_S, {z}), PORT, !$N in $_T", ""),
    "a difference": (NAMED + "?- deck : $_S, $N in difference({a, b, c}, $_S)", ""),
    "a member that it lacks": (NAMED + "?- PORT, deck : {!$N}", "bd"),
    "a constant that it lacks": (NAMED + "?- PORT, deck : {!b}", "abcd"),
    "a constant that it may not lack": (NAMED + "?- deck : $_S, $_S : {!c}, PORT", ""),
    "sets by group": (
        "has : {Port=>$N, Facts=>{$F}} :- PORT, $F = listed. "
        "has : {Port=>$N, Facts=>{$F}} :- PORT, $_U : {Deck=>$F}. "
        "?- has : {Port=>$N, Facts=>{!yes}}",
        "bd",
    ),
    "what only a positive test reads": (DECK + "?- deck : $_S, PORT, $_U in $_S, !$N == z", "a"),
    "recursion that opens pages": (ONWARD + "?- PORT, !on : [$_U, <INDEXa>]", "b"),
    "recursion over a head": (
        PATH + "path : [$A, $C] :- path : [$A, $B], edge : [$B, $C]. "
        "?- PORT, !path : [$_U, <INDEXa>]",
        "ab",
    ),
    "recursion to the right": (
        PATH + "path : [$A, $C] :- edge : [$A, $B], path : [$B, $C]. "
        "?- PORT, $N == d, !path : [$_U, <INDEXa>]",
        "",
    ),
    "heads that recur through each other": (
        "even : {<INDEXd>}. odd : {$V} :- even : {$U}, $U : {*<$V>}. "
        "even : {$V} :- odd : {$U}, $U : {*<$V>}. ?- PORT, !odd : {$_U}",
        "",
    ),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_only_what_is_known_is_denied(site, text, expected):
    assert names(site, text) == expected


def test_a_head_that_ranges_over_the_sources(site):
    text = "deck : {$U} :- $U : {Deck=>yes}. ?- PORT, !deck : {$_U}"
    assert names(site, text, "abcd") == "bd"


def test_a_link_out_of_scope_is_no_gap():
    with Site() as other, Site() as site:
        site.pages = {"/": f'<a href="/a">a</a><p><a href="{other.url}">b</a>', "/a": "<p>a"}
        answers = htmlqs.query(
            f"""r : {{<{site.url}>}}.
            r : {{$V}} :- r : {{$U}}, $U : {{*<$V>}}, optional($V : {{Title=>$T}}).
            ?- $X in [<{site.at("/b")}>, <{site.at("/a")}>], !r : {{$X}}"""
        )
        assert answers.results[0].rows == [(site.at("/b"),)]
        assert not other.requests


def check_site(seed):
    """Returns how many denials survive a broken page. Each must hold once the page is mended."""
    random = Random(seed)
    pages = {f"/{name}": html for name, html in draw_site(random).items()}
    programs = []
    for _ in range(PROGRAMS_A_SITE):
        text, _ = draw_program(random, relations := {})
        for name in relations:
            body, head = draw_denial(random, relations, name)
            text += f"\nno : [{name}, {head}] :- {body}."
        programs.append(parse(text))

    def denials():
        with htmlqs.connect(retries=0) as db, db.session([*map(site.at, pages)]) as session:
            runs = (session.run(each, show=["no"]) for each in programs)
            return [set(map(exact, run.results[0].rows)) for run in runs]

    with Site(pages | {random.choice(list(pages)): BROKEN}) as site:
        partial = denials()
        site.pages = pages
        for program, known, whole in zip(programs, partial, denials(), strict=True):
            assert known <= whole, program.text
    return sum(map(len, partial))


def test_random_denials_hold_once_the_page_is_mended():
    assert sum(map(check_site, range(4))) > 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4, 4 + LONG_TRIAL))
def test_a_long_trial(seed):
    check_site(seed)
