"""Facts in blocks give the same cuts as facts in one text."""

import random

import pytest

from htmlqs.facts.page import PageFacts
from htmlqs.facts.view import WHOLE, View
from htmlqs.model.objects import Attribute, Link, List
from htmlqs.repository import facts
from htmlqs.repository.facts import DamagedFacts, PackedFacts, pack_facts

VIEWS = [WHOLE, View(), View(names=frozenset("a")), View(False, *map(frozenset, ["b", "c", [""]]))]


def model(chance, depth=4):
    if not depth or chance.random() < 0.2:
        return "".join(chance.choices("xé日😀'\n", k=chance.randrange(30)))
    name = chance.choice("abc")
    members = [Attribute(name, model(chance, depth - 1)), Link(name, "u"), model(chance, depth - 1)]
    return List(chance.sample(members, chance.randrange(4)))


@pytest.mark.parametrize("block", [1, 7, 64, 2**15])
def test_every_view_is_cut_alike(monkeypatch, block):
    monkeypatch.setattr(facts, "BLOCK", block)
    chance = random.Random(block)
    for _ in range(40):
        plain = PageFacts.of(model(chance))
        packed = pack_facts(plain)
        assert [PackedFacts(packed).cut(v) for v in VIEWS] == [plain.cut(v) for v in VIEWS]


def test_damage_is_noticed_or_harmless():
    plain = PageFacts.of(List([Attribute("a", "Dover")]))
    packed = pack_facts(plain)
    for at in range(len(packed)):
        for damaged in packed[:at], packed[:at] + bytes([packed[at] ^ 1]) + packed[at + 1 :]:
            try:
                cut = PackedFacts(damaged).cut(VIEWS[2])
            except DamagedFacts:
                continue
            assert cut == plain.cut(VIEWS[2])
