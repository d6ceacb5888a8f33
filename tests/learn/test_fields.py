"""One record a page: labels, parts of lines, lists, and what a redesign does to them."""

import json

import pytest

import htmlqs

GOODS = {
    "a": ("Red Kettle", "£20", "3 March 2024", ["Fill it", "Wait", "Wait", "Pour"]),
    "b": ("Oak Board", "£1,014.50", "17 June 2023", ["Oil it", "Chop", "Wipe"]),
    "c": ("Iron Pan", "£38", "9 May 2022", ["Heat it", "Fry", "Dry"]),
}
TABLE = list(GOODS.values())
FIRST = dict(zip(("Name", "Price", "Added", "Steps"), GOODS["a"], strict=True))
OLD = """<title>{name} | Galley</title><nav><a href=a.html>Home</a> <span>Post from £2</span></nav>
<h1 class=name>{name}</h1><p><b>Price:</b> <span class=now>{price}</span>
<p class=added>Added on {added} by the shop<h2>Use</h2><ol class=how>{steps}</ol>
<h2>Reviews</h2><ul><li>Good<li>Fine</ul>"""
NEW = """<title>{name} - Galley</title><div class=x1><h1>{name}</h1></div>
<dl><dt>Post<dd>£2<dt>Price<dd>{price}</dl><small>In stock since {added}</small>
<section><header><h3>Use</h3><button>Print</button></header><div>{paragraphs}</div></section>"""


def pages(template):
    return {
        page: template.format(
            name=name,
            price=price,
            added=added,
            steps="".join(f"<li>{step}" for step in steps),
            paragraphs="".join(f"<p>{step}</p>" for step in steps),
        )
        for page, (name, price, added, steps) in GOODS.items()
    }


def table(rows):
    return [tuple(row.values())[1:] for row in rows]


@pytest.fixture
def learnt(site, learn):
    return learn({"Page": "site/a.html", **FIRST}, site(**pages(OLD)))


def test_one_example_gives_every_page(learnt):
    assert learnt.table == TABLE
    assert learnt.found == dict.fromkeys(FIRST, (3, 3))
    assert learnt.notes == []


def test_the_query_has_no_word_of_a_value(learnt):
    assert not [word for word in ("Red", "Kettle", "March", "2024", "Pour") if word in learnt]


def test_a_label_comes_before_a_selector(learnt):
    assert learnt.index('after($Page, "Price")') < learnt.index(".now")


def test_other_ways_find_the_values_after_a_redesign(learnt, site):
    assert table(htmlqs.query(learnt, site(**pages(NEW)))) == TABLE


def test_what_no_way_finds_is_empty_with_an_alarm_and_learning_again_repairs_it(
    learnt, site, learn
):
    good = list(htmlqs.query(learnt, "site"))
    folder = site(**pages(NEW.replace("<dt>Price", "<dt>You pay")))
    with pytest.raises(htmlqs.ExpectationError, match="Price") as raised:
        htmlqs.query(learnt, folder)
    assert table(raised.value.result) == [(row[0], None, *row[2:]) for row in TABLE]
    assert learn(good, folder).table == TABLE


def test_a_saved_result_may_be_partly_out_of_date(site, learn):
    def shop(prices):
        return site(
            **{f"p{n}": f"<h1>Item {n}x</h1><p class=now>£{p}" for n, p in enumerate(prices)}
        )

    good = [{"Page": f"site/p{n}.html", "Price": f"£{n + 20}"} for n in range(6)]
    again = learn(good, shop([20, 21, 99, 23, 24]))
    assert again.table == [(f"£{price}",) for price in (20, 21, 99, 23, 24)]
    assert 'left out: Price "£22" is not on' in again.notes[0]
    assert "p5.html" in again.notes[1]


def test_examples_may_differ_in_case_spacing_and_punctuation(site, learn):
    given = {"Page": "site/b.html", "Name": " oak  BOARD.", "Price": "£1014.50"}
    assert learn(given, site(**pages(OLD))).table == [row[:2] for row in TABLE]


def test_an_example_that_is_not_there_gets_the_nearest_texts(site):
    with pytest.raises(htmlqs.UsageError, match=r'Name "Red Ketle" is not on .* are "Red Kettle"'):
        htmlqs.learn({"Name": "Red Ketle", "Price": "£20"}, site(**pages(OLD)) / "a.html")


def test_two_readings_are_told_with_the_page_that_settles_them(site, learn):
    offers = {"a": (20, 20), "b": (14, 14), "c": (38, 41)}
    html = "<p class=net>£{}<p class=gross>£{}"
    folder = site(**{page: html.format(*prices) for page, prices in offers.items()})
    first = {"Page": "site/a.html", "Cost": "£20"}
    [note] = learn(first, folder).notes
    assert all(part in note for part in ("Cost", "c.html", '"£38"', '"£41"'))
    settled = learn([first, {"Page": "site/c.html", "Cost": "£41"}], folder)
    assert (settled.table, settled.notes) == ([("£20",), ("£14",), ("£41",)], [])


def test_a_missing_label_does_not_give_the_next_value(site, learn):
    rows = {"a": ["Size", "Weight"], "b": ["Weight"], "c": ["Colour", "Size", "Weight"]}
    folder = site(
        **{
            page: f"<h1>{page * 3}</h1><table>"
            + "".join(f"<tr><td>{label}<td>{len(label) + ord(page)}" for label in labels)
            for page, labels in rows.items()
        }
    )
    given = {"Page": "site/a.html", "Name": "aaa", "Size": "101"}
    assert learn(given, folder).table == [("aaa", "101"), ("bbb", None), ("ccc", "103")]


def test_a_number_keeps_its_sign(site, learn):
    folder = site(a="<p class=t>Dover 12 degrees", b="<p class=t>Bergen -3 degrees")
    assert learn({"Page": "site/a.html", "Heat": "12"}, folder).table == [("12",), ("-3",)]


def test_examples_in_two_layouts_each_get_a_way(site, learn):
    folder = site(a="<p class=old>Tern<p>x", b="<div id=new>Skua</div>", c="<p class=old>Gull<p>x")
    given = [{"Page": "site/a.html", "Ship": "Tern"}, {"Page": "site/b.html", "Ship": "Skua"}]
    assert learn(given, folder).table == [("Tern",), ("Skua",), ("Gull",)]


@pytest.mark.parametrize(
    "markup",
    [
        lambda items: "<p class=tags>Tags: " + ", ".join(items),
        lambda items: "<p class=tags>" + "<br>".join(items),
        lambda items: "".join(f"<p class=s><b>{n}.</b> {item}" for n, item in enumerate(items, 1)),
        lambda items: "".join(f"<ul class={c}><li>{'<li>'.join(items)}</ul>" for c in "xx"),
        lambda items: f"<div class=t><h4>{items[0]}</h4><p>" + "<p>".join(items[1:]) + "</div>",
    ],
)
def test_lists_in_other_markups(site, learn, markup):
    lists = {"a": ["oak", "ash", "elm"], "b": ["fir", "yew", "box", "lime"]}
    folder = site(**{page: f"<p>Woods</p>{markup(items)}" for page, items in lists.items()})
    given = {"Page": "site/a.html", "Woods": lists["a"]}
    assert learn(given, folder).table == [(items,) for items in lists.values()]


def test_subheadings_stay_in_a_list_of_sentences(site, learn):
    one, two, three = (
        f"Take the {w} from the shelf and put it on the table." for w in ("jar", "cup", "tin")
    )
    folder = site(
        a=f"<div class=how><ol><li class=s>{one}<li class=s>{two}</ol></div>",
        b=f"<div class=how><h4 class=g>First</h4><ol><li class=s>{two}<li class=s>{one}</ol>"
        f"<h4 class=g>Then</h4><ol><li class=s>{three}</ol></div>",
    )
    learnt = learn({"Page": "site/a.html", "Steps": [one, two]}, folder)
    assert learnt.table[1] == (["First", two, one, "Then", three],)


def described(name, price, steps):
    graph = [
        {"@type": "WebSite", "name": "Galley"},
        {
            "@type": "Product",
            "brand": {"@type": "Brand", "name": "Works"},
            "name": name,
            "offers": {"@type": "Offer", "price": price},
            "step": [{"@type": "HowToStep", "text": step} for step in steps],
        },
    ]
    return f"<script type=application/ld+json>{json.dumps({'@graph': graph})}</script>"


def test_json_ld_is_preferred_and_outlasts_any_markup(site, learn):
    data = {
        page: described(name, price[1:], steps) for page, (name, price, _, steps) in GOODS.items()
    }
    folder = site(**{page: data[page] + html for page, html in pages(OLD).items()})
    given = {"Page": "site/a.html", "Name": "Red Kettle", "Price": "20", "Steps": FIRST["Steps"]}
    learnt = learn(given, folder)
    wanted = [(name, price[1:], steps) for name, price, _, steps in TABLE]
    assert learnt.table == wanted
    assert table(htmlqs.query(learnt, site(**data))) == wanted
    assert learn(given, "site").table == wanted


@pytest.mark.parametrize(
    "label", ['a "b", c', "$Price *", "x => {y}", "it's\\n", "% (", "Größe", "価格"]
)
def test_a_page_cannot_write_the_query(site, learn, label):
    html = "<dl class='a\"b'><dt>other<dd>1<dt>{}:<dd>pay {} {} now</dl>"
    folder = site(a=html.format(label, label, 77), b=html.format(label, label, 78))
    assert learn({"Page": "site/a.html", "X": "77"}, folder).table == [("77",), ("78",)]
