"""A phrase means in the index what it means to `~` in Prolog."""

import random
import subprocess
import unicodedata

from htmlqs.facts.terms import quote
from htmlqs.search.phrases import Phrase
from htmlqs.search.spelling import loose, words_of

PIECES = [
    *"aabAB_1  .:-+'\"\n", "ab", "é", "e\u0301", "e", "\u0301", "\u0323", "ß", "ss", "ﬁ", "fi",
    "²", "2", "’", "\u00ad", "\u00a0", "Σ", "ς", "Δ", "日", "本", "한", "하", "कि", "क",
    "İ", "Ａ", "—", "¨",
]  # fmt: skip


def prolog_says(root, tmp_path, cases):
    """Whether contains/2 holds for each text and pattern."""
    lines = []
    for text, pattern in cases:
        pieces = ",gap(_),".join(map(quote, pattern.split("*"))).split(",")
        listed = ",".join(piece for piece in pieces if piece != "''")
        lines.append(f"c({quote(text)}, [{listed}]).\n")
    (tmp_path / "cases").write_text("".join(lines), "utf-8")
    goal = (
        f"use_module({quote(str(root / 'prolog' / 'text'))}),"
        f"open({quote(str(tmp_path / 'cases'))}, read, S, [encoding(utf8)]), repeat, read(S, C),"
        "(C = c(T, P) -> (contains(T, P) -> writeln(1) ; writeln(0)), fail ; true)"
    )
    done = subprocess.run(
        ["swipl", "-f", "none", "-g", goal, "-t", "halt"],
        capture_output=True,
        text=True,
        check=True,
    )
    return [line == "1" for line in done.stdout.split()]


def holds(text, pattern):
    return Phrase(pattern).count(loose(text).strip(" "), 1) == 1


def random_cases(count):
    pick = random.Random(7)
    for _ in range(count):
        text = pick.choices(PIECES, k=pick.randint(1, 8))
        start = pick.randrange(len(text))
        pattern = text[start : start + pick.randint(1, 4)]
        for _ in range(pick.randint(0, 2)):
            place = pick.randint(0, len(pattern))
            pattern[place : place + pick.randint(0, 1)] = [pick.choice(["*", pick.choice(PIECES)])]
        yield "".join(text), "".join(pattern)


def disagreements(root, tmp_path, cases):
    said = prolog_says(root, tmp_path, cases)
    assert 0.2 < sum(said) / len(said) < 0.9
    return [case for case, wanted in zip(cases, said, strict=True) if holds(*case) != wanted]


def test_random_phrases_agree_with_prolog(root, tmp_path):
    assert disagreements(root, tmp_path, list(random_cases(10_000))) == []


def test_characters_agree_with_prolog(root, tmp_path):
    """SWI-Prolog's tables are of an early Unicode, so only what has not changed since is held."""
    old = unicodedata.ucd_3_2_0
    chars = [
        char
        for char in map(chr, [*range(0xA0, 0x3400), *range(0xF900, 0xFFF0)])
        if old.category(char) == unicodedata.category(char) != "Cn"
    ]
    cases = [(f"a{char}", "a") for char in chars]
    cases += [(f"x {char} y", f"x {unicodedata.normalize('NFKC', char)} y") for char in chars]
    assert disagreements(root, tmp_path, [case for case in cases if "*" not in case[1]]) == []


def test_the_index_never_rules_out_a_match():
    for text, pattern in random_cases(10_000):
        if holds(text, pattern):
            words = words_of(loose(text))
            for term in Phrase(pattern).terms():
                starts = term.endswith("*") and any(word.startswith(term[:-1]) for word in words)
                assert starts or term in words, (text, pattern)


def test_matches_are_counted_one_after_another():
    text = "fare fares fare, welfare fare"
    assert [Phrase(p).count(text) for p in ("fare", "fare*", "fare * fare", "*")] == [3, 4, 1, 1]
