"""Pages on which a rule that fits both examples would still give a wrong row further on."""

import pytest

import htmlqs

GOODS = [
    ("Red Kettle", "£20.00"),
    ("Oak Board", "£14.50"),
    ("Iron Pan", "£38.00"),
    ("Blue Teapot", "£1,024.00"),
    ("Linen Apron", "£19.99"),
    ("Salt Cellar", "£8.25"),
]
CARD = "<div class=c><h3>{name}</h3><span class=price>{price}</span></div>"
OLD = "<span class=price{}>£99.00</span> "


def listing(usual, third=None, goods=GOODS):
    """The markup of each record. The third has its own."""
    return "".join(
        (third if third and n == 2 else usual).format(name=name, price=price, n=n + 1)
        for n, (name, price) in enumerate(goods)
    )


def with_old(old):
    return CARD.replace("<span", old + "<span")


@pytest.fixture
def learnt(tmp_path):
    """Learns from some of the goods. Gives the rows of all the pages, and the notes."""

    def learn(*pages, given=(0, 1), goods=GOODS, later=()):
        paths = [tmp_path / f"{n}.html" for n in range(len(pages) + len(later))]
        for path, html in zip(paths, (*pages, *later), strict=True):
            path.write_text(f"<meta charset=utf-8>{html}")
        examples = [
            {"Page": str(paths[n % len(pages)]), "Name": goods[n][0], "Value": goods[n][1]}
            for n in given
        ]
        query = htmlqs.learn(examples, *paths[: len(pages)])
        rows = htmlqs.query(query, *paths)
        return [(row["Name"], row["Value"]) for row in rows], " ".join(query.notes)

    return learn


LISTS = {
    "a struck price": listing(CARD, with_old(f"<del>{OLD.format('')}</del>")),
    "one struck by style": listing(
        CARD, with_old(OLD.format(" style=text-decoration:line-through"))
    ),
    "a hidden price": listing(CARD, with_old(OLD.format(" hidden"))),
    "a hidden copy": f"<div>{listing(CARD)}</div><div hidden>{listing(CARD)}</div><p>Harbour shop",
    "a template": listing(CARD) + "<div class=c hidden><h3>{{name}}</h3><span class=price>$0</div>",
    "a sidebar": f"<div>{listing(CARD)}</div><aside>{CARD.format(name='Jug', price='£5.00')}",
    "a total": f"<table><tr><th>Item<th>Cost{listing('<tr><td>{name}<td>{price}')}"
    "<tfoot><tr><td>Total<td>£999.00</table>",
    "a listing": f"<pre>{listing('{name:20}{price}' + chr(10))}</pre>",
}


@pytest.mark.parametrize("html", LISTS.values(), ids=LISTS)
def test_what_only_looks_like_a_record_or_a_price_is_left_out(learnt, html):
    assert learnt(html)[0] == GOODS


def test_a_price_that_is_struck_only_later_is_passed_over(learnt):
    assert learnt(listing(CARD), later=[LISTS["a struck price"]])[0] == GOODS * 2


@pytest.mark.parametrize(
    "record",
    [
        "<h3>{name}</h3><p>{price}</p>",
        "<tr><td>{name}<td>{price}<td>£{n}.10",
        "<div class=r><div>{name}</div><div>{price}</div><div>£{n}.10</div></div>",
    ],
)
def test_a_missing_value_stays_empty_and_disturbs_no_other(learnt, record):
    html = listing(record, record.replace("<p>{price}</p>", "").replace("{price}", ""))
    rows, _ = learnt(f"<table>{html}</table>" if "<tr>" in html else html)
    assert rows == [*GOODS[:2], ("Iron Pan", None), *GOODS[3:]]


def test_a_page_with_no_price_does_not_take_that_of_a_related_product(learnt):
    related = "<div class=related><div><a href=j>Jug</a><span class=price>£5.00</span></div></div>"
    own = "<span class=price>{}</span>"
    pages = [
        f"<h1>{name}</h1><div class=buy>{own.format(price) * (n != 2)}</div>{related}"
        for n, (name, price) in enumerate(GOODS)
    ]
    assert learnt(*pages)[0] == [*GOODS[:2], ("Iron Pan", None), *GOODS[3:]]


def test_a_code_is_not_cut_before_its_suffix(learnt):
    codes = ["140A24", "289PA23", "249PA19-2", "10PA24", "33A24", "86A02-2"]
    cases = [(name, code) for (name, _), code in zip(GOODS, codes, strict=True)]
    record = "<p><span class=t>{name}, ({price} - Published)</span><span class=by>By the Court"
    assert learnt(listing(record, goods=cases), goods=cases)[0] == cases


def test_a_link_that_starts_like_the_label_is_not_the_label():
    html = b"<a href=x>Maker: sign up here</a><p><b>Maker:</b> Tern Pottery"
    assert htmlqs.query('$M = one(after($_U, "Maker"))', html)[0] == {"M": "Tern Pottery"}


@pytest.mark.parametrize(
    ("usual", "third", "doubt"),
    [
        (CARD, with_old(OLD.format("")), '"£99.00" and not "£38.00"'),
        (
            "<li><span>{name}</span><span>{price}</span>",
            "<li><span>New</span><span>{name}</span><span>{price}</span>",
            'read as "New" and not',
        ),
    ],
)
def test_a_choice_that_the_examples_leave_open_is_named_and_can_be_settled(
    learnt, usual, third, doubt
):
    assert doubt in learnt(listing(usual, third))[1]
    assert learnt(listing(usual, third), given=(0, 2))[0] == GOODS


def test_a_value_of_another_kind_than_the_examples_is_named(learnt):
    _, notes = learnt(listing(CARD, CARD.replace("{price}", "Ask us")))
    assert '"Ask us", which is unlike them' in notes


PAGERS = {
    "numbers": ("<div class=pages>{}</div>", "<a href={0}.html>{0}</a> ", "<b>{0}</b> "),
    "items": ("<ul>{}</ul>", "<li><a href={0}.html>{0}</a>", "<li class=on><a href=#>{0}</a>"),
}


@pytest.mark.parametrize(("box", "other", "current"), PAGERS.values(), ids=PAGERS)
def test_numbered_pages_are_followed_and_the_first_counts_once(tmp_path, box, other, current):
    for name, number in ("index", 1), ("1", 1), ("2", 2), ("3", 3):
        pager = "".join((current if n == number else other).format(n) for n in (1, 2, 3))
        cards = listing(CARD, goods=GOODS[2 * number - 2 : 2 * number])
        (tmp_path / f"{name}.html").write_text(f"<meta charset=utf-8>{cards}{box.format(pager)}")
    start = tmp_path / "index.html"
    query = htmlqs.learn([{"Name": name, "Value": price} for name, price in GOODS[:2]], start)
    assert [(row["Name"], row["Value"]) for row in htmlqs.query(query, start)] == GOODS


def test_a_text_of_one_paragraph_may_have_several_elsewhere(learnt):
    lines = [
        [f"The {name} is well made, and comes in {n + 2} sizes."]
        for n, (name, _) in enumerate(GOODS)
    ]
    lines[2].append("It is heavy, so we send it in a crate.")
    goods = [(name, " ".join(each)) for (name, _), each in zip(GOODS, lines, strict=True)]
    pages = [
        f"<h1>{name}</h1><div class=body><p>{'<p>'.join(each)}</div><p>Share this"
        for (name, _), each in zip(GOODS, lines, strict=True)
    ]
    assert learnt(*pages, goods=goods)[0] == goods
