"""Hand-written programs: under htmlqs, called from rules, and under plain swipl."""

import os
import subprocess

import pytest

import htmlqs
from htmlqs.rules.functions import FUNCTIONS

CHAIN = """
:- table reach/1.
reach(U) :- page(U).
reach(U) :- reach(P), page_link(P, 'Next', U).
"""


@pytest.fixture
def program(tmp_path):
    def write(text, name="program.pl"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def solve(root, monkeypatch):
    monkeypatch.chdir(root)
    with htmlqs.connect() as db:
        yield lambda *args, **settings: [tuple(r.values()) for r in db.prolog(*args, **settings)]


def swipl(*files, goal="main"):
    command = ["swipl", "-f", "none", "-g", goal, "-t", "halt", *files]
    return subprocess.run(
        command,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
    )


@pytest.mark.parametrize(
    ("goal", "rows"),
    [
        ("page_attribute(_, 'ADULT FARE:', F)", [("£32",)]),
        ('page_attribute(_, N, "90 Minutes")', [("Crossing",)]),
        ("page_number(_, crossing, N)", [(90,)]),
        ("page_title('samples/ferry/fares.html', T)", [("Fares",)]),
        ("page(_U), page(_U), page_status(_U, S), \\+ page('https://a.test/')", [(200,)]),
        ("value_measure('France 620 km, Germany 1,167 km', germany, K)", [("1,167 km",)]),
        ("value_part('a, b (c, d).', P)", [("a",), ("b (c, d)",)]),
        ("value_mentions('From Dover to Calais', [from, A, to, B])", [("Dover", "Calais")]),
        ("value_number('$1,234.50', _N), C is _N * 100", [(123450,)]),
        ("loosely_equal([a, link('B', u)], [b, 'A']), X = 1", [(1,)]),
        ("value_attribute([a=[b=c]], b, V), value_link([a=link(l, u)], L, _)", [("c", "l")]),
        ("page(_U), evaluate(length(upper(title(_U))) + 1, N)", [(7,)]),
        ("page(_U), evaluate(attr(first(css(_U, html)), lang), L)", [("en",)]),
        ("evaluate(concat(each(split('a b')), x), T)", [("ax",), ("bx",)]),
        ("page(_U), page_mentions(_U, kittiwake), X = 1", [(1,)]),
        ("member(X, [1, 1, 2, 3]), (X == 3 -> halt ; true).", [(1,), (2,)]),
    ],
)
def test_the_library(solve, goal, rows):
    assert solve(goal, "samples/ferry/routes/calais.html") == rows


def test_evaluate_knows_every_function_of_the_table(solve):
    """Of an empty argument each gives an empty value, with no page or picture opened."""
    calls = [
        f"{name}({','.join(['coalesce([])'] * function.least)})"
        for name, function in FUNCTIONS.items()
        if function.kind != "test" and name != "position"
    ]
    goal = f"""member(_Call, [nothing(a), {",".join(calls)}]),
        catch((evaluate(_Call, _), fail), error(existence_error(function, Name/_), _), true)"""
    assert solve(goal) == [("nothing",)]


def test_a_number_is_read_in_the_language_of_its_page(solve, program):
    page = program('<html lang="de"><p><b>Preis:</b> 1.234 €', "p.html")
    assert solve("page_number(_, preis, N)", page) == [(1234,)]


def test_a_recursive_program_fetches_as_it_asks_and_keeps_to_the_site(cli, small_site, program):
    other = small_site.url.replace("127.0.0.1", "localhost")
    small_site.pages |= {
        "/": '<a href="/2">Next</a> and <a href="/unasked">Other</a>',
        "/2": f'<a href="{other}/3">Next</a>',
    }
    done = cli("prolog", program(CHAIN), "-g", "reach(U)", small_site.url, "--format", "csv")
    urls = [f"{small_site.url}/", f"{small_site.url}/2", f"{other}/3"]
    assert sorted(done.stdout.split()[1:]) == sorted(urls)
    assert [path for path, _ in small_site.asked if path != "/robots.txt"] == ["/", "/2"]
    assert f"not opened, such as {other}/3" in done.stderr


def test_an_unread_page_is_reported_and_is_no_reason_for_none(cli, small_site, program):
    small_site.pages["/"] = 500
    file = program(f"untitled :- none(page_title('{small_site.url}', _)).")
    done = cli("prolog", file, "-g", "untitled", "--retries", "0", status=3)
    assert done.stdout == "false\n" and "status 500" in done.stderr


@pytest.mark.parametrize(
    ("text", "goal", "status", "message"),
    [
        ("p(1).", "q(X)", 2, "there is no predicate q/1"),
        ("p(1).", "p(X", 2, "Syntax error"),
        ("p(1).\np(2", "p(X)", 2, "program.pl"),
        ("p(X) :- X is 1 / 0.", "p(X)", 1, "zero_divisor"),
    ],
)
def test_mistakes(cli, program, text, goal, status, message):
    assert message in cli("prolog", program(text), "--goal", goal, status=status).stderr


def test_rules_call_a_users_predicates_which_see_whole_pages(program, root):
    own = program(
        "capital(U, C) :- page_attribute(U, capital, C).\ntwice(X, Y) :- atom_concat(X, X, Y)."
    )
    query = "$_U : {Title=>Belgium}, capital($_U, $C), $D = twice($C)"
    rows = htmlqs.query(query, root / "samples/atlas", consult=own)
    assert list(rows) == [{"C": "Brussels", "D": "BrusselsBrussels"}]


def solved_without_python(cli, program, facts, query):
    done = swipl(program(facts, "pages.pl"), program(htmlqs.explain(query), "query.pl"))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def solved_here(query, *sources):
    """The same lines as `main` prints, from the engine."""
    from htmlqs.languages.htmlql import parse

    with htmlqs.connect() as db, db.session(*sources) as session:
        compiled = session.compile(parse(query))
        goal = """[M]>>forall(( M:shown(N, Cs), htmlqs_plain:plain(Cs, Ps), R =.. [N|Ps],
                                format(atom(T), '~q.', [R]) ), ask(line, [T], _))"""
        return [m.objects[0] for m in session.solve(compiled, f"({goal})") if m.request == "line"]


@pytest.mark.parametrize(
    ("site", "numbers"), [("bibliography", range(2, 12)), ("atlas", range(12, 16))]
)
def test_facts_and_explain_give_the_answers_of_query(
    cli, root, program, monkeypatch, site, numbers
):
    monkeypatch.chdir(root)
    facts = cli("facts", f"samples/{site}").stdout
    for number in numbers:
        query = (root / f"samples/thesis/{number:02}.hql").read_text("utf-8")
        expected = solved_here(query, f"samples/{site}")
        assert solved_without_python(cli, program, facts, query) == expected != []


def test_facts_hold_folders_missing_files_and_awkward_text(cli, program, tmp_path):
    (tmp_path / "site/sub").mkdir(parents=True)
    links = '<a href="sub/">s</a> <a href="gone.html">g</a> <a href="mailto:a@b.test">m</a>'
    program(f"<title>it's \\ ). :- halt. 🚢</title><p>{links}", "site/index.html")
    program("<title>Sub</title>", "site/sub/index.html")
    facts = cli("facts", tmp_path / "site").stdout
    for query, count in [
        ("$U : {Title=>$T}", 2),
        ("$U : {*<$L>}, $L : {Title=>$T}", 1),
        ("$U : {*<$L>}, !$L : {Title=>$}", 2),
        ("$U : {*<$L>}, status($L) == 404", 1),
    ]:
        lines = solved_without_python(cli, program, facts, query)
        assert lines == solved_here(query, tmp_path / "site") and len(lines) == count


def test_facts_follow_links_only_when_told_and_say_what_they_lack(cli, small_site, program):
    small_site.pages |= {"/": '<a href="/2">Next</a>', "/2": '<a href="/3">Next</a>', "/3": "End"}
    chain = program(":- use_module(library(htmlqs)).\n" + CHAIN)
    goal = "aggregate_all(count, page(_), P), aggregate_all(count, reach(_), R), print(P-R)"
    for options, printed, lacks in [((), "1-2", "/2"), (["--depth=1"], "1-3", "/3")]:
        done = swipl(
            program(cli("facts", small_site.url, *options).stdout, "f.pl"), chain, goal=goal
        )
        assert done.stdout == printed and f"do not hold {small_site.url}{lacks}" in done.stderr
    done = swipl(program(cli("facts", small_site.url, "--follow").stdout, "f.pl"), chain, goal=goal)
    assert (done.stdout, done.stderr) == ("1-3", "")


def test_plain_swipl_solves_rules_that_call_a_program(cli, program):
    own = program(":- use_module(library(htmlqs)).\nlink(U, C) :- page_attribute(U, capital, C).")
    query = "c : $C :- $U : {Title=>Chile}, link($U, $C)"
    clauses = program(cli("explain", query, "--consult", own).stdout, "query.pl")
    done = swipl(program(cli("facts", "samples/atlas").stdout, "pages.pl"), clauses)
    assert (done.stdout, done.stderr) == ("c('Santiago').\n", "")


def test_a_module_serves_one_session_after_another_and_names_its_pages(solve, program):
    text = """\ufeff:- module(own_titles, [title/1]).\r
    :- use_module(library(htmlqs)).\r
    :- table title/1.\r
    title(T) :- title(T).\r
    title(T) :- page_title('samples/{}', Found), atom_concat(Found, é, T).\r
    """
    for page, title in [("ferry/fares.html", "Faresé"), ("atlas/countries/chile.html", "Chileé")]:
        file = program(text.format(page))
        assert solve("title(T)", consult=file) == solve("title(T)", consult=file) == [(title,)]


def test_a_changed_module_loads_while_another_session_has_it(solve, program):
    text = ":- module(own_ports, [port/1]).\nport({})."
    file = program(text.format("dover"))
    with htmlqs.connect() as db, db.session(consult=file):
        program(text.format("poole"))
        os.utime(file, (1, 1))
        assert solve("port(P)", consult=file) == [("poole",)]


@pytest.mark.parametrize(
    "directive", ["page(_)", "initialization(page_title('https://a.test/', _))"]
)
def test_a_directive_cannot_ask_for_pages(cli, program, directive):
    done = cli("prolog", program(f":- {directive}."), "-g", "true", "samples/atlas", status=2)
    assert "not in a directive" in done.stderr


def test_initialization_runs_once_the_file_is_loaded(solve, program):
    file = program(":- initialization(fill).\n:- dynamic p/1.\nfill :- assertz(p('é')).")
    for _ in range(2):
        assert solve("findall(_X, p(_X), L)", consult=file) == [(["é"],)]


def test_starting_a_session_leaves_the_shared_module_alone(root):
    """To set its imports again frees a list that other sessions' threads are reading."""
    goal = """
        offer_library(first), add_import_module(htmlqs_offered, mark, end),
        offer_library(second), import_module(htmlqs_offered, Found), Found == mark"""
    done = swipl(root / "prolog/host/library_path.pl", goal=goal)
    assert done.returncode == 0, done.stderr
