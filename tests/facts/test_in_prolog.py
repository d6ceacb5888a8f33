"""Texts, objects and sieves, as SWI-Prolog reads and compares them."""

import json
import random
import subprocess
from decimal import Decimal

import pytest

from htmlqs.facts.sieve import coarse, words
from htmlqs.facts.terms import quote, term
from htmlqs.model.objects import Attribute, Embed, Gathered, Link, List, Tuple, Url, text_of

AWKWARD = [
    *"a1 ,.'\"`\\%()[]\n\r\t\0\x1b\x7f\x85\xa0\u2028\ufeffé東😀",
    "''",
    "\\x41\\",
    "').",
    "/*",
]


@pytest.fixture
def prolog(root, tmp_path):
    """Runs a goal on each Prolog text `In`, and gives each atom `Out`, or None where it fails."""

    def run(module, goal, inputs):
        file = tmp_path / "inputs"
        file.write_text("".join(f"i({item}).\n" for item in inputs), encoding="utf-8")
        program = (
            f"use_module({quote(str(root / 'prolog' / module))}),"
            f"open({quote(str(file))}, read, S, [encoding(utf8)]), repeat, read(S, T),"
            f"(T = i(In) -> ({goal} -> atom_codes(Out, Cs) ; Cs = null),"
            "write(Cs), nl, fail ; true)"
        )
        command = ["swipl", "-f", "none", "-g", program, "-t", "halt"]
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
        assert len(lines) == len(inputs)
        found = map(json.loads, lines)
        return [None if codes is None else "".join(map(chr, codes)) for codes in found]

    return run


def texts(count, alphabet=AWKWARD, longest=6):
    chance = random.Random(1)
    return ["".join(chance.choices(alphabet, k=chance.randint(0, longest))) for _ in range(count)]


@pytest.mark.parametrize("write", [quote, term])
def test_any_text_comes_back_as_the_same_atom(prolog, write):
    sample = texts(2000)
    assert prolog("objects", "atom(In), Out = In", [write(text) for text in sample]) == sample


@pytest.mark.parametrize("write", [quote, term])
def test_half_a_character_is_replaced(prolog, write):
    assert prolog("objects", "Out = In", [write("a\ud83d")]) == ["a\ufffd"]


def test_each_kind_of_object_is_its_documented_term(prolog):
    pairs = [
        (Link("it's", "http://a/'"), r"link('it\'s', 'http://a/\'')"),
        (Link(Embed("", "i"), "u"), "link(embed('', i), u)"),
        (Attribute("a", "b"), "attr(a, b, ': ')"),
        (Attribute(Link("a", "u"), List([]), None), "attr(link(a, u), [], [])"),
        (Attribute("a", "b", "'\n"), r"attr(a, b, '\'\n')"),
        (List(["a", List([], "")], "a\\"), r"line('a\\', [a, line('', [])])"),
        (
            Gathered([Tuple([1, Decimal("-2.50"), 0.1, None])]),
            "set([tuple([1,-5r2,1r10,no(value)])])",
        ),
        (Url("http://a/"), "url('http://a/')"),
    ]
    inputs = [f"p({term(item)}, {expected})" for item, expected in pairs]
    assert prolog("objects", "In = p(A, B), A == B, Out = same", inputs) == ["same"] * len(pairs)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_an_object_has_one_text_in_both_languages(prolog, lang):
    sample = texts(900)
    items = [
        List([Attribute(a, Link(b, c)), List([a], c), Attribute(b, c, None)])
        for a, b, c in zip(sample[::3], sample[1::3], sample[2::3], strict=True)
    ]
    found = prolog("objects", "text_of(In, Out)", [term(item, lang) for item in items])
    assert found == [text_of(item) for item in items]


def test_numbers_are_marked_only_in_languages_with_a_decimal_comma():
    assert term(List(["1,5", "a, b"]), " DE_at") == "[comma('1,5'),'a, b']"
    assert term("1,5", "de-CH") == term("1,5") == "'1,5'"


def test_the_sieve_passes_every_text_in_which_prolog_finds_a_phrase(prolog):
    alphabet = [*"aA1  :'’-éÉßﬁＡ²\u0301\u00ad\u00a0東", "ss", "fi"]
    pairs = [(t, p) for t in texts(250, alphabet, 5) for p in dict.fromkeys(texts(90, alphabet, 2))]
    inputs = [f"p({quote(text)}, {quote(phrase)})" for text, phrase in pairs]
    found = prolog(
        "values/text", "In = p(A, P), htmlqs_text:loose(P, L), contains(A, [L]), Out = yes", inputs
    )
    matches = [pair for pair, held in zip(pairs, found, strict=True) if held]
    assert len([phrase for _, phrase in matches if coarse(phrase)]) > 100
    assert [(t, p) for t, p in matches if coarse(p) not in coarse(t)] == []
    assert [(t, p) for t, p in matches if not words(p) <= words(t)] == []
