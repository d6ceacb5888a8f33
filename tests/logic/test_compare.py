import pytest

import htmlqs

GOALS = {14: "answer(X, Y)"}


def compare(root, query, program, goal, source):
    with htmlqs.connect() as db:
        return db.compare((root / query).read_text("utf-8"), goal, source, consult=root / program)


@pytest.fixture(autouse=True)
def _at_root(root, monkeypatch):
    monkeypatch.chdir(root)


@pytest.mark.parametrize("number", range(2, 16))
def test_each_sample_pair_is_equal(root, number):
    source = "samples/atlas" if number >= 12 else "samples/bibliography/index.html"
    query, program = f"samples/thesis/{number:02}.hql", f"samples/prolog/{number:02}.pl"
    found = compare(root, query, program, GOALS.get(number, "answer(X)"), source)
    assert found.equal and found.query.answers == found.program.answers > 0
    assert found.query.cost.inferences > 0 < found.program.cost.inferences


@pytest.mark.slow
@pytest.mark.parametrize(("number", "answers"), [(12, 3), (13, 6), (14, 5), (15, 23)])
def test_the_pairs_are_equal_on_the_factbook(root, data, number, answers):
    program = f"samples/prolog/{'factbook/' * (number >= 14)}{number}.pl"
    query = program.replace(".pl", ".hql") if number >= 14 else f"samples/thesis/{number}.hql"
    goal = GOALS.get(number, "answer(X)")
    found = compare(root, query, program, goal, data / "factbook-2006/geos")
    assert found.equal and found.program.answers == answers


def test_a_seeded_mistake_is_reported_on_each_side(cli, root, tmp_path):
    program = tmp_path / "wrong.pl"
    program.write_text((root / "samples/prolog/12.pl").read_text().replace("'France'", "'Italy'"))
    call = ("compare", "samples/thesis/12.hql", program, "--goal", "answer(N)", "samples/atlas")
    report = cli(*call, status=1).stdout.split("\n\n")
    assert report[0].split()[-2:] == ["Belgium", "Luxembourg"] and "query gives 2" in report[0]
    assert report[1].split()[-2:] == ["Austria", "France"] and "program gives 2" in report[1]
    assert "inferences" in report[2] and "differ" in report[3]


@pytest.mark.parametrize(
    ("query", "goal", "equal"),
    [
        ("a : [$X, $Y] :- $X in {1}, $Y in {b}", "Y = b, X = 1", True),
        ("a : [$X, $Y] :- $X in {1}, $Y in {b}", "P = b, Q = 1", False),
        ("a : {$X, $Y} :- $X in {1}, $Y in {b}", "P = b, Q = 1", True),
        ("a : {N=>$N, M=>{$M}} :- $N in {n}, $M in {p, q}", "N = n, M = [q, p]", True),
        ("a : {N=>$N, M=>{$M}} :- $N in {n}, $M in {p, q}", "N = n, M = [q]", False),
        ("$X = 1 / 3", "X is 1 / 3.0", True),
        ("$X = 1 / 3", "X = 0.333", False),
        ("$X in {Dover}", "X = dover", False),
        ("$X in {Dover}", 'X = "Dover", _Y = 1', True),
    ],
)
def test_what_counts_as_the_same_answer(query, goal, equal):
    with htmlqs.connect() as db:
        assert db.compare(query, goal).equal == equal


def test_a_goal_with_other_columns_is_refused():
    with htmlqs.connect() as db, pytest.raises(htmlqs.UsageError, match=r"\(X\), but .* \(A, B\)"):
        db.compare("$X in {1}", "A = B")
