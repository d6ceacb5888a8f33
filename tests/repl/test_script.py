"""The REPL on a pipe."""

import subprocess

import pytest

from htmlqs.repl.statements import is_finished, language_of, read_statement

BORDER = "border : [$N, $C] :- $U : {Title=>$N, *border countries=>{$C}}.\n"


@pytest.fixture
def repl(cli):
    def run(script, *args, status=0):
        done = cli("repl", *(args or ["samples/atlas"]), input=script, status=status, timeout=60)
        return [line for line in done.stdout.splitlines() if not line.startswith("%")], done.stderr

    return run


def test_rules_are_added_and_retracted_and_no_answer_goes_stale(repl):
    ask = "?- reach : {Panama}.\n"
    step = "reach : {$C} :-\n    reach : {$X},\n    border : [$X, $C]\n"
    first = "reach : {$C} :- border : [Canada, $C]\n"
    lines, _ = repl(f"{first}{BORDER}{ask}{step}{ask}retract(3).\n{ask}listing reach\nreach.\n")
    assert lines == ["false.", "true.", "false.", first.strip(), "{United States}"]


def test_a_rule_with_a_mistake_is_refused_and_the_rest_goes_on(repl):
    script = "a : {1}\na : {$X} :- a : {$X}, !a : {2}\nlisting.\n?- a : {$X}.\n"
    lines, errors = repl(script, status=2)
    assert lines == ["a : {1}", "X = 1."] and "input:1:" in errors and "negation" in errors


def test_why_proves_the_last_answer(repl):
    lines, _ = repl(f"{BORDER}?- border : [$, $C], $C == Belize, distinct().\n;\nwhy.\n")
    assert lines[0] == "C = Belize." and lines[-3] == "2. C = Belize"
    assert lines[-4].endswith("border countries > (part 1): Belize")


def test_why_proves_the_last_of_equal_answers(repl):
    lines, _ = repl("$_U : {*border countries=>{$C}}, $C == Belize.\nwhy.\n")
    assert lines[:2] == ["C = Belize ;", "C = Belize."] and lines[4].endswith("mexico.html")


def test_wql_and_prolog(repl):
    lines, _ = repl(
        'Select D.Title From WebDB\nWhere D.Title like "Bel*";\n'
        "near(X, Y) :- page_title(U, X), page_part(U, 'border countries', Y).\n"
        "far(X, Y) :- near(X, Y).\nfar(X, Y) :- far(X, Z), near(Z, Y).\n:- table far/2.\n"
        "aggregate_all(count, far(canada, _), N).\n?- near(Canada, $Y).\nhalt.\nX = 1.\n"
    )
    assert lines == ["D.Title = Belgium ;", "D.Title = Belize.", "N = 23.", "Y = United States."]


def test_a_script_as_an_editor_saves_it(repl):
    lines, _ = repl("\ufeff% Capitals\r\n\r\n{Title=>Chile,\r\n *Capital=>$C}\r\nX is 1 + 2.\r\n")
    assert lines == ["C = Santiago.", "X = 3."]


def test_save_never_overwrites_and_consult_reads_it_back(repl, tmp_path):
    file = tmp_path / "my rules.hql"
    _, errors = repl(f"a : {{1}}\nsave '{file}'\nb : {{2}}\nsave '{file}'\n", status=2)
    assert "File exists" in errors
    assert repl(f"consult('{file}').\nlisting.\n", "--consult", file)[0] == ["a : {1}"]


def test_changed_files_are_noticed_and_web_pages_stay_loaded(tmp_path, small_site):
    (site := tmp_path / "site").mkdir()
    (site / "a.html").write_text("<title>one</title>")
    small_site.pages["/"] = "<title>web</title>"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["htmlqs", "repl", site], text=True, bufsize=1, **pipes) as process:

        def ask(text):
            process.stdin.write(f"{text}.\n")
            return process.stdout.readline().strip()

        titles = "findall(_T, page_title(_, _T), L)"
        assert ask("{Title=>$T}") == "T = one."
        (site / "a.html").write_text("<title>two</title>")
        assert (ask("{Title=>$T}"), ask(titles)) == ("T = two.", "L = [two].")
        (site / "b.html").write_text("<title>new</title>")
        assert ask(titles) == "L = [two, new]."
        (site / "a.html").unlink()
        assert ask("{Title=>$T}") == "T = new."
        for version in (1, 2):
            (tmp_path / "p.pl").write_text(f":- table p/1.\np(X) :- p(X).\np({version}).")
            (tmp_path / "r.hql").write_text(f"r : {{{version}}}")
            ask(f"consult({tmp_path}/p.pl)"), ask(f"['{tmp_path}/r.hql']")
            assert ask("p(X)") == ask("r : {$X}") == f"X = {version}."
        web = f"{small_site.url}/ : {{Title=>$T}}"
        assert ask(web) == "T = web."
        small_site.pages["/"] = "<title>changed</title>"
        assert ask(web) == "T = web."
        ask("reload")
        assert ask(web) == "T = changed."
        process.stdin.close()


@pytest.mark.parametrize(
    ("text", "language", "finished"),
    [
        ("{*Price=>$P}", "htmlql", True),
        ("a : {$X} :-", "htmlql", False),
        ("a : {$X} :- b : {$X},", "htmlql", False),
        ("alias : [US, United States]", "htmlql", True),
        ("time : {$X} :- b : {$X}", "htmlql", True),
        ("https://a.test/ : {Dover}", "htmlql", True),
        ("X = 'a $ b', Y = c:d", "prolog", False),
        ("lists:append(X, Y, [1]).", "prolog", True),
        ("time(a), time(b).", "prolog", True),
        ("X = [a.", "prolog", False),
        ("select(X, [1, 2], R).", "prolog", True),
        ("Select D From WebDB", "wql", False),
        ("Select D From WebDB\n", "wql", True),
    ],
)
def test_what_a_text_is(text, language, finished):
    assert read_statement(text).command is None
    assert (language_of(text), is_finished(text)) == (language, finished)


def test_an_expectation_needs_no_variable_and_is_reported_with_proofs(repl):
    _, said = repl("expect({*No such name}).\n", status=4)
    assert "expect({*No such name}) failed" in said
    _, said = repl("why {Title=>$T}, expect($T == Chad).\n", status=4)
    assert "expect($T == Chad) failed" in said
