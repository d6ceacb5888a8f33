"""Records in random markup, with fields missing: one's name never pairs with another's price."""

from random import Random

import pytest

from htmlqs.model.objects import Attribute, List, text_of
from htmlqs.readers.html import convert
from tests.convert.shapes import URL

CLASSES = [
    lambda n, random: "",
    lambda n, random: "card",
    lambda n, random: ("odd", "even")[n % 2],
    lambda n, random: f"post-{n} post",
    lambda n, random: random.choice(["card", "card sale", "new card"]),
    lambda n, random: random.choice(["tile--big", "tile--small", "promo"]),
]
FIELDS = [
    "<p>{}: {}</p>",
    "<div><b>{}:</b> {}</div>",
    "{}: {}<br>",
    "<div class=f><span class=label>{}:</span> <span>{}</span></div>",
    "<dl><dt>{}<dd>{}</dl>",
]
TITLES = ["<h3>{}</h3>", "<div class=top><h3>{}</h3></div>", "<h2><a href=x>{}</a></h2>"]


def listing(random):
    """Some markup, and the pairs of a name and a price that it has."""
    tag = random.choice(["div", "div", "section", "article", "li"])
    classes, field = random.choice(CLASSES), random.choice(FIELDS)
    title = random.choice([*TITLES, *[field.format("Name", "{}")] * 3])
    inner = random.choice(["{}", "<div class=body>{}</div>"])
    count = random.randint(2, 6)
    whole = random.sample(range(count), 2)
    whole += [0] * (classes is CLASSES[-1])  # A bare heading of its own class may be a title.
    cards, pairs = [], set()
    for n in range(count):
        fields = [("Price", f"£{n}"), ("Size", f"{n} cm")]
        fields = [each for each in fields if n in whole or random.random() < 0.5]
        pairs |= {(f"Item {n}", value) for name, value in fields if name == "Price"}
        content = title.format(f"Item {n}") + "".join(field.format(*each) for each in fields)
        cards.append(f"<{tag} class='{classes(n, random)}'>{inner.format(content)}</{tag}>")
        cards += ["<div class=ad><a href=ad>Offers</a></div>"] * (random.random() < 0.1)
    if tag != "li" and random.random() < 0.3:
        cards = [f"<div class=row>{''.join(cards[n : n + 2])}</div>" for n in range(0, 12, 2)]
    around = "ul" if tag == "li" else "div"
    return f"<h1>Shop</h1><{around}>{''.join(cards)}</{around}>", pairs


def members(item):
    return item.items if isinstance(item, List) else [item]


def named(name, item):
    found = (each for each in members(item) if isinstance(each, Attribute))
    return [text_of(each.value) for each in found if each.name == name]


def below(item):
    yield item
    if isinstance(item, Attribute | List):
        for each in [item.value] if isinstance(item, Attribute) else item.items:
            yield from below(each)


def pairs_in(model):
    """What `{*{Name=>$N, Price=>$P}}` and `{*$N=>{*Price=>$P}}` find for the items."""
    for item in below(model):
        yield from ((n, p) for n in named("Name", item) for p in named("Price", item))
        if isinstance(item, Attribute) and text_of(item.name).startswith("Item"):
            yield from ((text_of(item.name), p) for x in below(item) for p in named("Price", x))


@pytest.mark.parametrize("seed", range(4))
def test_a_name_pairs_with_its_own_price_and_no_other(seed):
    random = Random(seed)
    for _ in range(500):
        html, expected = listing(random)
        assert set(pairs_in(convert(html, URL).model)) == expected, html
