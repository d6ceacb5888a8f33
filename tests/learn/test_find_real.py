"""Values drawn at random from the real sites are returned by the query that `find` offers."""

import random
import re

import pytest

import htmlqs
from htmlqs.assist.learn.markup.texts import key
from htmlqs.model.objects import text_of
from htmlqs.readers.html.neighbours import lines_in

SITES = ["factbook-2006", "factbook-2011", "factbook-2020", "postgres", "python", "sqlite"]
SITES += [f"pages/{name}" for name in ("wikipedia", "quotes", "books", "pandas")]


def draw(db, data, seed):
    """A page, and a line of it. The sites take turns."""
    chance = random.Random(seed)
    folder = data / SITES[seed % len(SITES)]
    pages = sorted(path for path in folder.rglob("*.html") if "encoding" not in str(path))
    while True:
        page = chance.choice(pages)
        lines = [line for line in lines_in(db.show(page)) if key(line)][1:]
        if lines := [line for line in lines if line not in ("GET", "POST")]:  # A form's method.
            return page, chance.choice(lines), chance


def rows_of(db, query, page):
    return [tuple(map(text_of, row)) for row in db.query(query, page).results[0].rows]


def some_words(text, chance):
    """A short text whole, and a few words of a long one."""
    words = list(re.finditer(r"\S*\w\S*", text))
    if len(words) <= 6:
        return text
    start = chance.randrange(len(words) - 3)
    return text[words[start].start() : words[start + chance.randrange(3)].end()].strip(",.;:")


def seeds(count, quick):
    return [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(count)]


@pytest.mark.parametrize("seed", seeds(60, quick=10))
def test_the_first_query_returns_the_value(data, seed):
    with htmlqs.connect(offline=True) as db:
        page, text, chance = draw(db, data, seed)
        words = some_words(text, chance)
        found = db.find(page, words, limit=2)
        assert found, (page, words)
        for place in found:
            assert key(place.value) == key(words)
            assert place.queries, (page, words, place)
            assert rows_of(db, place.queries[0], page) == [(place.value,)], (page, place)
