"""The parts of a page around some words have the facts that its whole model has for them.

`HTMLQS_PAGES=20000 pytest tests/convert/test_partial.py` runs a long trial on random markup.
"""

import os
import re
from random import Random

import pytest

from htmlqs.facts.sieve import coarse, plain, words
from htmlqs.facts.terms import pieces_of, settled
from htmlqs.facts.view import Phrase, View
from htmlqs.model.objects import Attribute, Link, List, text_of
from htmlqs.readers.html import Document
from htmlqs.readers.html.elements.links import links_in
from tests.convert.test_laws import random_page

URL = "https://ferry.test/"
RANDOM_PAGES = int(os.environ.get("HTMLQS_PAGES", "400"))
WORDS = ["Fare", "Adult fare", "Port", "Deck", "Tern", "Skua", "Hull", "Région", "region", "Title"]
WORDS += ["1,234", "1.234,5", "03/04/2024", "25/04/2024", "and so on " * 20, "Calais", "Dover"]
RULES = [
    ".e {display: none}", ".f + .g, .h ~ * .i {display: none}", ".j > * {font-weight: bold}",
    ".k {display: flex}", ".e .f {text-decoration: line-through}", ".g {display: inline}",
    ".h {position: absolute; left: -999px}", ".i {display: table} .i > * {display: table-row}",
    "div:has(> .k) {font-weight: bold}", "span:first-child {display: block}",
]  # fmt: skip
SITES = [
    "factbook-2006/geos", "factbook-2011/geos", "factbook-2020/geos", "postgres", "python",
    "sqlite", "taught/details", "taught/lists", "taught/recipes", "wikipedia-tables",
    "pages/wikipedia",
]  # fmt: skip


def holds(name, phrase):
    spaced = " ".join(re.findall(r"[^\W\d_]+", plain(text_of(name))))
    wanted = " ".join(map(plain, phrase.words))
    return wanted == spaced if phrase.is_whole else f" {wanted} " in f" {spaced} "


def has_name(item, phrase):
    if isinstance(item, Attribute):
        return holds(item.name, phrase) or has_name(item.value, phrase)
    return isinstance(item, List) and any(has_name(member, phrase) for member in item.items)


def facts_for(page, phrase):
    """The Prolog text of each attribute or link that holds the phrase, as the page settles it."""

    def write(spelling, escaped):
        written = pieces_of([page.model], spelling)
        return written._replace(texts=escaped(written.texts))

    pieces, attributes, links, _ = settled(page.model, page.lang, write)
    marks = links if phrase.is_label else attributes
    found = zip(marks[::4], marks[1::4], marks[2::4], strict=True)
    places = sorted((start, end) for name, start, end in found if holds(name, phrase))
    return [re.sub(r"span\(\d+", "span(", "".join(pieces[start:end])[1:]) for start, end in places]


def links_for(page, phrase):
    """The different links that hold the phrase, in order."""
    return [*dict.fromkeys(link for link in links_in(page.model) if holds(link.label, phrase))]


def check(source, url, phrases):
    """Returns how many of the phrases were found without the whole model."""

    def parsed(*wanted):
        document = Document(source, url)
        document.settle(wanted)
        return document

    plain_way, chance = Document(source, url), Random(url)
    for size in 1, 1, 3, 8:
        numbers = [chance.randrange(len(plain_way.elements)) for _ in range(size)]
        quick = parsed(*numbers)
        assert [*map(repr, map(quick.object, numbers))] == [
            repr(plain_way.object(n)) for n in numbers
        ], url
    whole, count = plain_way.page(skim=False), 0
    names = [coarse(text_of(item.name)) for item in whole.model if type(item) is Attribute]
    if part := parsed().part(View(top_names=frozenset(["title"]), phrases=frozenset())):
        assert names.count("title") == 1 and part.title == whole.title, url
    blocks = plain_way.find("tr, li, dl")[:300]
    objects = [plain_way.object(number) for number in blocks]
    for phrase in phrases(whole.model):
        if not phrase.is_label:
            pairs = zip(blocks, objects, strict=True)
            named = {number for number, item in pairs if has_name(item, phrase)}
            assert named <= {*Document(source, url).holding(blocks, [phrase])}, (url, phrase)
        view, expected = View(phrases=frozenset([phrase])), facts_for(whole, phrase)
        if phrase.is_label and (part := parsed().part(view)):  # Here repeats cannot be seen.
            assert links_for(part, phrase) == links_for(whole, phrase), url
        if part := parsed().part(view._replace(exact=True)):
            assert facts_for(part, phrase) == expected, (url, phrase)
            count += bool(expected)
    return count


def worded_page(seed):
    chance = Random(seed)
    blocks = [random_page(3 * seed + n).removeprefix("<!doctype html>") for n in range(2)]
    html = "".join(f"<div><div>{block}</div><p>End</p></div>" for block in blocks)
    html = re.sub(
        "<(div|span|p|li|b)>", lambda m: f"<{m[1]} class={chance.choice('efghijk')}>", html
    )
    html += f"<style>{''.join(chance.sample(RULES, 3))}</style><p>{'more ' * 900}"
    return re.sub(r"w\d+x", lambda m: chance.choice([m[0], m[0], chance.choice(WORDS)]), html)


def test_random_markup(monkeypatch):
    monkeypatch.setattr("htmlqs.readers.html.partial.around._SMALL", 20)
    names = [("Fare",), ("Adult", "fare"), ("Port",), ("Deck",), ("region",), ("Key",)]
    phrases = [Phrase(name, is_label) for name in names for is_label in (False, True)]
    phrases += [Phrase(name, is_whole=True) for name in names]
    found = [check(worded_page(n), f"{URL}?{n}", lambda _: phrases) for n in range(RANDOM_PAGES)]
    assert sum(found) > RANDOM_PAGES / 10


@pytest.mark.parametrize(
    ("html", "is_partial"),
    [
        ("<p><b>Fare:</b> 32", True),
        ("<div><p><b>Fare:</b><p>32<p>or less</div>", True),
        ("<div><div><h2>Fare</h2><p>32</div><p>more<h2>Port</h2></div>", True),
        ("<ul><li><b>Fare</b> 32<li><b>Deck</b> 4</ul>", True),
        (
            "<div><div><table summary=Fare><th>A<th>B<tr><td>1<td>2</table>x</div>y</div>z",
            True,
        ),
        ("<p><b>F</b>are: 32", False),
        ("<p>Fa<span hidden>x</span>re: 32", False),
        ("<p><b>Fa</b><span hidden>x</span>re: 32", False),
        ("<p hidden>Fare: 30<p><b>Fare:</b> <i hidden>3</i>32", True),
        ("<ul><li><div>Fare: 32</div><ul><li>Adult</ul><li>Other</ul>", True),
        ("<div><p><b>Fare: in full</b></p><ul><li>32</ul></div>", True),
        ("<p>Fáre: 32", False),
        ("<p>Fare: 03/04/2024<p>Paid: 25/04/2024", False),
    ],
)
def test_the_cases_that_need_care(html, is_partial):
    source = f"<p>Before<div>{html}</div><p>After"
    assert check(source, URL, lambda _: [Phrase(("Fare",))]) == is_partial


@pytest.mark.parametrize(("other", "is_partial"), [("b", True), ("c", False)])
def test_a_link_in_a_table_is_read_alone_unless_another_differs(other, is_partial):
    source = f"<table><tr><td><a href=b>Next</a></table><a href={other}>Next</a>"
    document = Document(source, URL)
    document.settle()
    part = document.part(View(phrases=frozenset([Phrase(("Next",), True)])))
    assert part.links[:1] == [URL + "b"] if is_partial else part is None


def texts_in(model):
    """Names, labels, and the short texts that a part might mistake for names."""
    waiting = [model]
    for item in waiting:
        if isinstance(item, Attribute):
            yield text_of(item.name), False
            waiting += item.name, item.value
        elif type(item) is Link:
            yield text_of(item.label), True
        elif isinstance(item, List):
            waiting += item.items
        elif isinstance(item, str) and len(item) < 20:
            yield item, False


@pytest.mark.slow
@pytest.mark.parametrize("site", SITES)
def test_real_pages(data, site):
    chance = Random(int(os.environ.get("HTMLQS_SEED", "1")))

    def phrases(model):
        texts = sorted(set(texts_in(model)))
        for text, is_label in chance.sample(texts, min(15, len(texts))):
            runs = [run for run in re.findall(r"[^\W\d_]+", text) if words(run) == {plain(run)}]
            if runs:
                yield Phrase(tuple(runs[:4]), is_label)
                if not is_label:
                    yield Phrase(tuple(runs), is_whole=True)

    paths = sorted((data / site).rglob("*.htm*"))
    for path in chance.sample(paths, min(len(paths), RANDOM_PAGES // 50)):
        check(path.read_bytes(), path.as_uri(), phrases)
