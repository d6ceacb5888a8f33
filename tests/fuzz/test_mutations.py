"""A quick, seeded share of what `run.py` does at length."""

import re
from random import Random

import pytest

from tests.fuzz.targets import TARGETS, TOKEN, seeds


@pytest.mark.parametrize("name", TARGETS)
def test_spliced_texts_give_a_result_or_a_clear_error(name):
    random = Random(1)
    texts = [re.findall(TOKEN, text) for text in seeds(name)]
    accepted = 0
    for _ in range(600):
        tokens, other = list(random.choice(texts)), random.choice(texts)
        for _ in range(random.randint(1, 2)):
            at, start = random.randrange(len(tokens) + 1), random.randrange(len(other))
            tokens[at : at + random.randint(0, 2)] = other[start : start + random.randint(0, 3)]
        accepted += TARGETS[name]("".join(tokens)) is not None
    assert 20 < accepted < 600
