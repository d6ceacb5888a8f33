"""Random joins give what trying every combination of pages and links gives."""

import random
from collections import Counter
from itertools import product

import pytest

import htmlqs
from htmlqs.engine.goals import inferences
from htmlqs.languages.wql import parse

PAGES = range(7)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Each page's word and links, as (page, place, label, target). Page 7 is not there."""
    chance, folder = random.Random(1), tmp_path_factory.mktemp("site")
    words = [chance.choice(["red", "blue"]) for _ in PAGES]
    links = [
        (page, place, chance.choice(["up", "down"]), chance.randrange(8))
        for page in PAGES
        for place in range(chance.randrange(4))
    ]
    for page in PAGES:
        own = [f'<p><a href="{to}.html#x">{label}</a>' for at, _, label, to in links if at == page]
        (folder / f"{page}.html").write_text(f"<title>{page}</title><p>{words[page]}{''.join(own)}")
    with htmlqs.connect(folder / "pages.db") as db:
        yield words, links, lambda query: db.wql(query, folder)


class Maker:
    """Each condition is its text, and a function of the variables' values."""

    def __init__(self, chance, words, links):
        self.chance, self.words, self.links = chance, words, links

    def near(self, start, most):
        reached = {start}
        for _ in range(most):
            reached |= {to for at, _, _, to in self.links if at in reached}
        return reached

    def of_doc(self, doc):
        page, word = self.chance.choice(PAGES), self.chance.choice(["red", "blue"])
        return self.chance.choice([
            (f'{doc}.URL != "{page}.html"', lambda v: v[doc] != page),
            (f'{doc}.URL like "{page}.html or 3.html"', lambda v: v[doc] in (page, 3)),
            (f'{doc} mentions "{word}"', lambda v: self.words[v[doc]] == word),
        ])  # fmt: skip

    def join(self, link, doc):
        depth = self.chance.randint(1, 3)
        sides = self.chance.sample([f"{link}.URL", f"{doc}.URL"], 2)
        text = " = ".join(sides) + (f" Depth {depth}" if depth > 1 else "")
        return text, lambda v: v[doc] in self.near(v[link][3], depth - 1)

    def condition(self, docs, links, depth=0):
        chance = self.chance
        one, other = chance.choice(docs), chance.choice(docs)
        kind = chance.randrange(6 if depth > 1 else 10)
        if kind < 2:
            return self.of_doc(one)
        if kind == 2:
            return f"{one}.URL = {other}.URL Depth 2", lambda v: v[other] in self.near(v[one], 2)
        if kind == 3 or (kind < 6 and not links):
            return f"{one}.Title = {other}.Title", lambda v: v[one] == v[other]
        if kind == 4:
            link = chance.choice(links)
            return f'{link} mentions "up"', lambda v: v[link][2] == "up"
        if kind == 5:
            return self.join(chance.choice(links), one)
        if kind == 6:
            return self.linked_to(one)
        (a, holds), (b, also) = (self.condition(docs, links, depth + 1) for _ in "ab")
        if kind == 7:
            return f"not ({a} and {b})", lambda v: not (holds(v) and also(v))
        return f"({a} or {b})", lambda v: holds(v) or also(v)

    def linked_to(self, doc):
        page, link = (f"{name}{self.chance.randrange(10**6)}" for name in "PK")
        (a, joins), (b, holds) = self.join(link, doc), self.of_doc(page)

        def none(values):
            tries = ({**values, page: each[0], link: each} for each in self.links)
            return not any(joins(each) and holds(each) for each in tries)

        return f"not ({page} contains Link {link} and {a} and {b})", none


@pytest.mark.parametrize(
    "seed", [*range(40), *(pytest.param(n, marks=pytest.mark.slow) for n in range(40, 200))]
)
def test_a_random_join(site, seed):
    words, every_link, ask = site
    chance = random.Random(seed)
    maker = Maker(chance, words, every_link)
    docs = ["A", "B", "C"][: chance.randint(1, 3)]
    owners = {link: chance.choice(docs) for link in ["L", "M"][: chance.randint(0, 2)]}
    parts = [
        (f"{d} contains Link {k}", lambda v, d=d, k=k: v[k][0] == v[d]) for k, d in owners.items()
    ]
    parts += [maker.join(link, chance.choice(docs)) for link in owners if chance.random() < 0.8]
    parts += [maker.condition(docs, list(owners)) for _ in range(chance.randint(1, 2))]
    chance.shuffle(parts)
    where = " and ".join(text for text, _ in parts)
    choices = product(*[PAGES] * len(docs), *[every_link] * len(owners))
    matches = [dict(zip([*docs, *owners], each, strict=True)) for each in choices]
    matches = [match for match in matches if all(holds(match) for _, holds in parts)]

    if seed % 2:
        query = f"Select {', '.join(f'{doc}.Title' for doc in docs)} Where {where}"
        expected = {tuple(match[doc] for doc in docs) for match in matches}
    else:
        counted = [*docs[1:], *list(owners)[:1]]
        counts = "".join(f", count({name})" for name in counted)
        query = f"Select A.Title{counts}{', count(*)' * (seed % 4 == 0)} Where {where} Group by A"
        expected = {
            (page, *(len({m[name] for m in matches if m["A"] == page}) for name in counted))
            + (total,) * (seed % 4 == 0)
            for page, total in Counter(match["A"] for match in matches).items()
        }
    assert sorted(tuple(map(int, row.values())) for row in ask(query)) == sorted(expected), query


def inferences_of(query, folder):
    with htmlqs.connect() as db, db.session(folder) as session:
        before = inferences(session)
        [result] = session.run(parse(query)).results
        return result.rows, inferences(session) - before


@pytest.mark.parametrize(
    "where",
    [
        'T contains Column K and K[1] = "Name" and Table T contains Row R and R contains Cell C '
        "and K contains Cell C and C != 'Name'",
        'D contains Row R and D contains Column K and K contains Cell C and K[1] = "Name" '
        'and R contains Cell C and C != "Name"',
        'Table T contains Row R and T contains row[1] H and H[1] = "Name" and R != H',
        "D contains Row R and R[1] = E.Title",
        "D contains Cell C and C = E.Title",
    ],
)
def test_work_grows_with_the_rows_and_not_with_their_square(tmp_path, where):
    costs = []
    for count in 50, 200:
        (folder := tmp_path / str(count)).mkdir()
        rows = "".join(f"<tr><td>p{n}<td>{n}" for n in range(count))
        (folder / "all.html").write_text(f"<title>All</title><table><tr><th>Name<th>Fare{rows}")
        for number in range(count):
            (folder / f"{number}.html").write_text(f"<title>p{number}</title>")
        rows, cost = inferences_of(f"Select count(*) Where {where}", folder)
        assert rows == [(count,)]
        costs.append(cost)
    assert costs[1] < 5 * costs[0]


@pytest.mark.parametrize("columns", ["A, count(B)", "A.Title, count(B)"])
@pytest.mark.parametrize("join", ["A.URL = B.URL Depth 2", "L.URL = B.URL Depth 2"])
def test_pages_within_reach_are_counted_without_a_row_for_each(site, columns, join):
    ask = site[2]
    where = f"Where {'A contains Link L and ' * ('L.' in join)}{join}"
    query = f"Select {columns} {where} Group by A"
    assert "aggregated" not in htmlqs.explain(query)
    pairs = ask(f"Select {columns.partition(',')[0]}, B {where}")
    expected = Counter(next(iter(row.values())) for row in pairs)
    assert dict(tuple(row.values()) for row in ask(query)) == expected
