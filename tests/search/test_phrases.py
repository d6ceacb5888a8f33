"""To judge a text's passages gives what judging the whole text gives."""

import random
import threading
import unicodedata

import pytest

from htmlqs.engine.bridge.machine import Machine
from htmlqs.engine.session import rows_in
from htmlqs.facts.sieve import words
from htmlqs.facts.terms import quote
from htmlqs.rules.wildcards import literals
from htmlqs.search.passages import Sieve, sieved
from htmlqs.search.phrases import Phrase

PIECES = [
    *"aabAB_1     .:-+'\"\n", "ab", "é", "e\u0301", "e", "\u0301", "\u0323", "ß", "ss", "ﬁ", "fi",
    "²", "2", "’", "\u00ad", "\u00a0", "Σ", "ς", "Δ", "日", "本", "한", "하", "कि", "क",
    "İ", "Ａ", "—", "¨", "™", "€", "\u2011", "ש", "أ",
]  # fmt: skip


@pytest.fixture(scope="module")
def judge():
    machine = Machine(threading.Event())

    def counts(pieces, texts, once=False):
        phrase, listed = (",".join(map(quote, each)) for each in (pieces, texts))
        counted = f"htmlqs_services:counted({'once' if once else 'all'}, P, T, N)"
        goal = f"htmlqs_services:with_gaps([{phrase}], P), member(T, [{listed}]), {counted}"
        sent = machine.run(f"send_all([N], 1000, ({goal}))", lambda _: None)
        return [count for message in sent for (count,) in rows_in(message)]

    yield counts
    machine.close()


def random_cases(count):
    pick = random.Random(7)
    for _ in range(count):
        some = pick.sample(PIECES, pick.randint(2, 12))
        text = pick.choices([*some, " "], k=pick.randint(1, 24))
        start = pick.randrange(len(text))
        pattern = text[start : start + pick.randint(1, 4)]
        for _ in range(pick.randint(0, 2)):
            place = pick.randint(0, len(pattern))
            pattern[place : place + pick.randint(0, 1)] = [pick.choice(["*", pick.choice(PIECES)])]
        yield "".join(text), "".join(pattern)


def disagreements(judge, cases):
    wrong, held = [], 0
    for text, pattern in cases:
        phrase, lines, own = Phrase(pattern, judge), sieved(text), words(text)
        [count], [holds] = (judge(literals(pattern), [text], once) for once in (False, True))
        indexed = all(
            word in own or (word[-1] == "*" and any(w.startswith(word[:-1]) for w in own))
            for word in phrase.sieve.words()
        )
        found = (
            phrase.count(text, lines),
            phrase.is_in(text, lines),
            count > 0,
            indexed or not holds,
        )
        wrong += [(text, pattern)] * (found != (count, holds, holds, True))
        held += holds
    assert held > len(cases) / 5
    return wrong


@pytest.mark.parametrize("count", [3000, pytest.param(40_000, marks=pytest.mark.slow)])
def test_random_phrases(judge, count):
    assert disagreements(judge, [(" ™  ", "*™: "), *random_cases(count)]) == []


@pytest.mark.slow
def test_each_character(judge):
    """SWI-Prolog's tables are of an early Unicode, so only what has not changed since is held."""
    old = unicodedata.ucd_3_2_0
    chars = [
        char
        for char in map(chr, [*range(0xA0, 0x3400), *range(0xF900, 0xFFF0)])
        if old.category(char) == unicodedata.category(char) != "Cn"
    ]
    cases = [(f"a{char}", "a") for char in chars]
    cases += [(f"x {char} y", f"x {unicodedata.normalize('NFKC', char)} y") for char in chars]
    assert disagreements(judge, cases) == []


def test_matches_are_counted_one_after_another(judge):
    text = "fare fares fare, welfare fare"
    phrases = [Phrase(each, judge) for each in ("fare", "fare*", "fare * fare", "*")]
    assert [phrase.count(text, sieved(text)) for phrase in phrases] == [3, 4, 1, 1]


def test_only_the_words_around_a_phrase_go_to_prolog():
    text = "The ﬁrst Nightferry (a NIGHT  ferry) left the café at midnight ferrying nobody"
    assert Sieve(["night ferry"]).every(text, sieved(text)) == ["Nightferry", "NIGHT  ferry)"]
