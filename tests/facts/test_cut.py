"""What a view keeps of a page."""

import random

import pytest

from htmlqs.facts.page import PageFacts
from htmlqs.facts.terms import term
from htmlqs.facts.view import WHOLE, View
from htmlqs.model.objects import Attribute, Embed, Link, List

TITLE = Attribute("Title", "It's\na \\ 😀", None)
ADULT = Attribute(Link("Adult FARE", "u"), "32")
FARES = Attribute("Fares", List([ADULT, Attribute("Image", Embed("fare", "i"), None)]), " ")
TIMES = Link("Tïmes", "t")
PAGE = List([TITLE, "prose", FARES, List([Attribute("Title", "Emma"), TIMES])])


def view(**keys):
    return View(**{field: frozenset(wanted) for field, wanted in keys.items()})


@pytest.mark.parametrize(
    ("seen", "parts"),
    [
        (view(top_names=["title"]), [term(TITLE)]),
        (view(names=["title"]), [term(TITLE), "deeper(attr('Title','Emma',': '))"]),
        (view(names=["adultfare"]), [f"deeper({term(ADULT)})"]),
        (view(names=["fare"], labels=["adult"]), [term(FARES)]),
        (view(labels=["times"]), [f"deeper({term(TIMES)})"]),
        (view(labels=[""]), [f"deeper({term(ADULT.name)})", f"deeper({term(TIMES)})"]),
        (view(names=["child"], top_names=["adult"]), []),
        (view(), []),
    ],
)
def test_a_view_keeps_what_it_names_once_and_in_order(seen, parts):
    facts = PageFacts.from_bytes(PageFacts.of(PAGE).to_bytes())
    assert facts.cut(seen) == f"[{','.join(parts)}]"


def test_the_whole_view_and_a_root_that_is_no_list_are_not_cut():
    assert PageFacts.of(PAGE).cut(WHOLE) == term(PAGE)
    assert PageFacts.of(ADULT).cut(view(names=["x"])) == term(ADULT)


def test_random_models_are_cut_as_a_search_of_the_objects_would_cut_them():
    chance = random.Random(1)

    def drawn(room):
        text = chance.choice(["k", "it's", "a\nb", "1,5", "é\\", ""])
        kind = chance.randrange(4) if room else 0
        if kind == 1:
            return Attribute(text, drawn(room - 1), chance.choice([None, ": ", " : "]))
        if kind == 2:
            members = [drawn(room - 1) for _ in range(chance.randrange(4))]
            return List(members, chance.choice([None, text]))
        return Link(drawn(room - 1), text) if kind else text

    def search(item, depth):
        if isinstance(item, Attribute) and item.name == "k":
            return [term(item, "de") if depth == 1 else f"deeper({term(item, 'de')})"]
        if isinstance(item, str):
            return []
        if isinstance(item, List):
            inner = item.items
        else:
            inner = [item.label if isinstance(item, Link) else item.value]
        return [part for member in inner for part in search(member, depth + 1)]

    for _ in range(500):
        model = List([drawn(4) for _ in range(4)])
        cut = PageFacts.of(model, "de").cut(view(names=["k"]))
        assert cut == f"[{','.join(search(model, 0))}]"
