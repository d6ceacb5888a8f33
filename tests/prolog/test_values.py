"""What Prolog's values must have in common with Python's, and real border lines."""

import random
import re
import subprocess
import sys
import unicodedata
from decimal import Decimal

import pytest

from htmlqs.facts.sieve import coarse, words
from htmlqs.facts.terms import quote, term
from htmlqs.model.objects import Attribute, Gathered, Link, List, text_of


@pytest.fixture
def each(root, tmp_path):
    """Runs a goal from In to the atom Out on each Prolog text, and gives the Outs."""

    def run(module, goal, inputs):
        file = tmp_path / "inputs"
        file.write_text("".join(f"i({item}).\n" for item in inputs), encoding="utf-8")
        program = (
            f"use_module({quote(str(root / 'prolog' / module))}),"
            f"open({quote(str(file))}, read, S, [encoding(utf8)]), repeat, read(S, T),"
            f"(T = i(In) -> once(({goal})), atom_codes(Out, Cs), write(Cs), nl, fail ; true)"
        )
        command = ["swipl", "-f", "none", "-g", program, "-t", "halt"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        lines = done.stdout.splitlines()
        assert len(lines) == len(inputs)
        return ["".join(chr(int(code)) for code in re.findall(r"\d+", line)) for line in lines]

    return run


def unsieved(each, texts):
    """The texts that a sieve would tell from their own keys."""
    keys = each("values/text", "fold(In, Out)", [quote(text) for text in texts])
    pairs = zip(texts, keys, strict=True)
    return [text for text, key in pairs if (coarse(text), words(text)) != (coarse(key), words(key))]


@pytest.mark.slow
def test_the_sieve_lets_through_every_character(each):
    codes = range(sys.maxunicode + 1)
    odd = [0xFDD0, 0xFFFE, 0xFFFF, 0x1FFFE, 0x10FFFF, 0x378, 0xE000]
    known = [code for code in codes if unicodedata.category(chr(code)) not in ("Cn", "Co", "Cs")]
    assert unsieved(each, [f"a{chr(code)}1" for code in known + odd]) == []


def test_the_sieve_lets_through_what_prolog_finds_equal(each):
    rng = random.Random(1)
    alphabet = [
        "ｶﾞ",
        *"aAzZ19 :\t\n\0'’“.-éÉßẞİıΣςσЙйﬁＡ²½™℃\u0301\u0323\u0345\u00ad\u200b\u00a0東가😀",
    ]
    texts = ["".join(rng.choices(alphabet, k=rng.randrange(7))) for _ in range(5000)]
    assert unsieved(each, texts) == []


def test_both_languages_give_an_object_one_text(each):
    rng = random.Random(2)

    def draw(depth):
        members = [draw(depth - 1) for _ in range(rng.randrange(3) + 2)] if depth else []
        leaves = ["", "a", " é ", "1,5", None, -3, Decimal("-0.025"), List([])]
        if not members:
            return rng.choice(leaves)
        first, second = members[:2]
        joint = rng.choice([": ", " ", None])
        nests = [Link(first, "u"), Attribute(first, second, joint), List(members, "a line")]
        return rng.choice([*nests, List(members), Gathered(members), first])

    objects = [draw(3) for _ in range(500)]
    texts = each("objects", "text_of(In, Out)", [term(item, "de") for item in objects])
    assert texts == [text_of(item) for item in objects]


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["2006", "2011", "2020"])
def test_every_border_in_the_factbook_has_its_name(each, data, edition):
    lines = []
    for page in sorted((data / f"factbook-{edition}" / "geos").glob("*.html")):
        html = page.read_text(encoding="utf-8", errors="replace")
        found = re.findall(r"border countries[^:<]{0,8}:(?:\s|<[^>]*>)*+([^<]*)", html)
        lines += [" ".join(line.split()) for line in found]
    assert len(lines) > 150
    goal = "findall(N, (line_part(In, P), measure(P, N, _)), Ns), atomic_list_concat(Ns, '|', Out)"
    border = r"(?:^|, )([A-Z][A-Za-z' -]*?) (?:\([^)]*\) )?[\d,.]+ km"
    expected = ["|".join(re.findall(border, line)) for line in lines]
    assert each("match/parts", goal, [quote(line) for line in lines]) == expected
