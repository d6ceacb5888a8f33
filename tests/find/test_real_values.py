"""Values drawn at random from the real sites are returned by the query that `find` offers."""

import random
import re

import pytest

import htmlqs
from htmlqs.assist.find import queries_at
from htmlqs.assist.find.paths import descend
from htmlqs.model.objects import text_of

SITES = ["factbook-2006", "factbook-2011", "factbook-2020", "postgres", "python", "sqlite"]
SITES += [f"pages/{name}" for name in ("wikipedia", "quotes", "books", "pandas")]


def draw(db, data, seed):
    """A page, and a text of it with its path. The sites take turns."""
    chance = random.Random(seed)
    folder = data / SITES[seed % len(SITES)]
    pages = sorted(path for path in folder.rglob("*.html") if "encoding" not in str(path))
    while True:
        page = chance.choice(pages)
        model = db.show(page)
        texts = [(p, t) for p, t in descend(model) if type(t) is str and re.search(r"\w", t)]
        if texts := [(path, text) for path, text in texts if path != (0, "name")]:
            return page, model, *chance.choice(texts), chance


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


@pytest.mark.parametrize("seed", seeds(200, quick=10))
def test_the_first_query_returns_the_value(data, seed):
    with htmlqs.connect(offline=True) as db:
        page, _, _, text, chance = draw(db, data, seed)
        words = some_words(text, chance)
        found = db.find(page, words, limit=2)
        assert found, (page, words)
        for place in found:
            assert place.value.casefold().split() == words.casefold().split()
            assert place.queries, (page, words, place)
            assert rows_of(db, place.queries[0], page) == [(place.value,)], (page, place)


@pytest.mark.parametrize("seed", seeds(40, quick=2))
def test_a_picked_value_is_returned_in_every_scope(data, seed):
    with htmlqs.connect(offline=True) as db:
        page, model, path, text, _ = draw(db, data, 1000 + seed)
        for scope in ("value", "siblings", "site"):
            queries = queries_at(model, [path], scope)
            assert queries, (page, path, scope)
            rows = rows_of(db, queries[0], page)
            assert any(text in row for row in rows), (page, path, queries)
            assert len(rows) == 1 or scope == "siblings"
