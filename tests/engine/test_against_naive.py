"""The engine, with and without its shortcuts, equals a brute-force evaluator on random programs.

`HTMLQS_PROGRAMS=20000 pytest tests/engine/test_against_naive.py -m slow -n 2` runs a long trial.
"""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

import htmlqs
from htmlqs.languages.htmlql import parse
from htmlqs.model.objects import Gathered
from tests.engine.drawn import draw_program, draw_question, draw_site
from tests.engine.naive import Evaluator, TooLong, exact

PROGRAMS_A_SITE = 25
LONG_TRIAL = int(os.environ.get("HTMLQS_PROGRAMS", "1000")) // PROGRAMS_A_SITE


def expected_rows(rows, gathers):
    return {exact(member) for row in rows for member in (row if gathers else [row])}


def solved_program(random, pages):
    while True:
        relations = {}
        text, strata = draw_program(random, relations)
        text += "\n" + draw_question(random, relations)
        program, evaluator = parse(text), Evaluator(pages)
        with suppress(TooLong):
            heads = evaluator.run(program.rules, strata)
            return text, strata, heads, evaluator.answer(program.question.body)


def check_site(seed, folder):
    """Returns how many heads had rows."""
    random = Random(seed)
    pages = {}
    for name, html in draw_site(random).items():
        (folder / name).write_text(html)
        pages[(folder / name).as_uri()] = htmlqs.convert(html, (folder / name).as_uri())
    answered = 0
    with htmlqs.connect() as db, db.session(folder) as session:
        for number in range(PROGRAMS_A_SITE):
            text, strata, expected, answers = solved_program(random, pages)
            program = parse(text)
            shown = [name for names in strata for name in names if name not in ("edge", "path")]
            outcome = session.run(program, show=shown, shortcuts=number % 5 > 0)
            for result in outcome.results:
                rows = expected[result.name]
                assert result.gathers == isinstance(rows[0], Gathered) if rows else True
                found = list(map(exact, result.rows))
                assert set(found) == expected_rows(rows, result.gathers), f"{result.name}:\n{text}"
                assert len(found) == len(set(found)), text
                answered += bool(found)
            (result,) = session.run(program, shortcuts=number % 5 > 0).results
            assert Counter(tuple(map(exact, row)) for row in result.rows) == Counter(answers), text
    return answered


@pytest.mark.parametrize("seed", range(6))
def test_a_quick_share(seed, tmp_path):
    assert check_site(seed, tmp_path) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6, 6 + LONG_TRIAL))
def test_a_long_trial(seed, tmp_path):
    check_site(seed, tmp_path)
