import json

import pytest

import htmlqs


@pytest.fixture
def db(root, monkeypatch):
    monkeypatch.chdir(root)
    with htmlqs.connect() as connection:
        yield connection


def example(root, number):
    return (root / f"samples/thesis/{number:02}.hql").read_text("utf-8")


def test_a_recursive_answer_is_proved_by_its_chain(db, root):
    [proof] = db.why(example(root, 15), "samples/atlas", row="guatemala")
    chain = ["United States", "Mexico", "Guatemala"]
    assert [step.conclusion for step in proof.steps] == [
        f"a15 : {{Answer=>{{{c}}}}}" for c in chain
    ]
    assert [step.premises for step in proof.steps] == [(), (0,), (1,)]
    page = (root / "samples/atlas/countries/mexico.html").as_uri()
    path = ("Mexico", "Geography", "border countries", "(part 2)")
    assert proof.steps[2].seen == (
        ("Mexico", page, ("Title",), False),
        ("Guatemala", page, path, False),
    )


@pytest.mark.parametrize("number", range(2, 16))
def test_each_row_of_each_example_has_a_proof_that_ends_in_a_page(db, root, number):
    from htmlqs.formats.grid import grid_of

    sources = ["samples/atlas"] * (number >= 12)
    rows = grid_of(db.query(example(root, number), sources).results[0]).rows
    proofs = db.why(example(root, number), sources)
    assert len(proofs) == len(rows) > 0
    for proof in proofs:
        assert proof.steps[0].seen and not proof.steps[0].premises
        for position, step in enumerate(proof.steps):
            assert all(premise < position for premise in step.premises)
            assert all(seen.url and not seen.computed for seen in step.seen)


def test_a_row_is_picked_by_position_or_by_its_cells(db):
    query = "{*{Route=>$R, Adult=>$F}}", "samples/ferry/fares.html"
    [second] = db.why(*query, row=1)
    assert db.why(*query, row=["Ostend", "£38.50"]) == [second]
    assert "Fares > Single fares > #2 > Adult: £38.50" in str(second)
    assert db.why(*query, row="Atlantis") == []
    with pytest.raises(htmlqs.UsageError, match="there is no row 99"):
        db.why(*query, row=99)


def test_a_gathered_set_rests_on_each_of_its_members(db):
    query = """
    c : {N=>$N, B=>{$C}} :- $U : {Title=>$N, *border countries=>{$C}}
    n : [$N, $K] :- c : {N=>$N, B=>$S}, $K = size($S)"""
    [proof] = db.why(query, "samples/atlas", row=["Mexico", 3])
    borders = [step.seen[1].value for step in proof.steps[:-1]]
    assert borders == ["Belize", "Guatemala", "United States"]
    assert proof.steps[-1].premises == (0, 1, 2)
    [whole] = db.why(query, "samples/atlas", show="c", row="Nepal")
    assert {step.seen[0].value for step in whole.steps} == {"Nepal"}


def test_an_aggregate_cites_every_match(db):
    [proof] = db.why("n : count($F) :- $U : {*Adult fare=>$F}", "samples/ferry/routes")
    assert len({seen.url for seen in proof.steps[0].seen}) == 5


def test_a_path_through_a_function_is_not_passed_off_as_one_in_the_page(db):
    query = "samples/ferry/index.html : {*Calais<$L>}, main($L) : {*Adult fare=>$F}"
    fare = db.why(query)[0].steps[0].seen[-1]
    assert fare.computed and fare.url.endswith("routes/calais.html")
    assert fare.path == ("Dover to Calais", "Fares", "Adult fare")


def test_a_long_chain_meets_no_limit_of_depth(db):
    query = "n : {0}\nn : {$B} :- n : {$A}, $A < 3000, $B = $A + 1"
    [proof] = db.why(query, row="3000")
    assert len(proof.steps) == 3001 and str(proof).endswith("from step 3000")
    assert json.loads(json.dumps([step.premises for step in proof.steps]))[-1] == [2999]


def test_the_command_line(cli):
    query = ("query", "-f", "samples/thesis/12.hql", "samples/atlas")
    assert cli(*query, "--why").stdout.count("1. a12 : ") == 3
    assert "no such answer" in cli(*query, "--why-of", "Peru").stderr
    assert "--format" in cli(*query, "--why", "--format", "csv", status=2).stderr


def test_a_value_from_a_selector_names_its_page_and_call():
    proofs = htmlqs.connect().why('$T = one(css($Page, "h1"))', "samples/ferry/index.html")
    assert 'ferry/index.html\n     css($Page, "h1"): ' in str(proofs)
