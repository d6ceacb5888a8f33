"""Next pages, linked pages, pages of other kinds, and lessons that are clicked together."""

import pytest

import htmlqs
from htmlqs.assist.learn import Example, Lesson, Pick, suggest_name, synthesise
from htmlqs.crawl.addresses import path_of
from htmlqs.readers.html import Document

NAMES = ["Red Kettle", "Oak Board", "Iron Pan", "Blue Teapot", "Linen Apron", "Salt Cellar"]
MAKERS = [
    "Harbour Works",
    "Fell & Grain",
    "Harbour Works",
    "Tern Pottery",
    "Fell & Grain",
    "Tern Pottery",
]
TWO = [{"Name": "Red Kettle", "Price": "£20"}, {"Name": "Oak Board", "Price": "£14.50"}]


@pytest.fixture
def shop(root):
    return root / "samples/shop"


def column(rows, name):
    return [row[name] for row in rows]


def test_next_pages_are_followed(shop, learn):
    assert [row[0] for row in learn(TWO, shop / "index.html").table] == NAMES
    assert len(learn(TWO, shop / "index.html", next_pages=False).table) == 3


@pytest.mark.parametrize(("title", "rows"), [("Ships, page 2", 4), ("Ports", 2)])
def test_the_next_chapter_is_not_the_next_page(site, learn, title, rows):
    html = "<title>{}</title><ul><li>{}<li>{}</ul><a href=b.html>Next</a>"
    folder = site(a=html.format("Ships", "Tern", "Skua"), b=html.format(title, "Gull", "Auk"))
    assert len(learn([{"Name": "Tern"}, {"Name": "Skua"}], folder / "a.html").table) == rows


def test_a_folder_gives_each_record_once(shop, learn):
    given = [{"Page": shop / "index.html", **row} for row in TWO]
    assert sorted(row[0] for row in learn(given, shop).table) == sorted(NAMES)


def test_a_list_is_joined_to_its_detail_pages(shop, learn):
    given = {"Name": "Red Kettle", "Price": "£20", "Maker": "Harbour Works", "Was": "£26"}
    was = ["£26", None, None, "£30", None, None]
    table = learn(given, shop / "index.html").table
    assert [(row[0], *row[2:]) for row in table] == list(zip(NAMES, MAKERS, was, strict=True))


def test_pages_of_another_kind_give_no_row(shop, learn):
    assert sorted(row[0] for row in learn(shop / "examples.csv", shop).table) == sorted(NAMES)


def test_on_the_web_only_the_site_is_asked(small_site, learn):
    for n in range(1, 4):
        items = "".join(f"<li><b>Ship {n}{x}</b> <i>{n}{ord(x)} t</i>" for x in "abc")
        link = f"/?p={n + 1}#top" if n < 3 else "http://localhost:1/more"
        small_site.pages[f"/?p={n}"] = f"<ul>{items}</ul><a rel=next href='{link}'>{n + 1}</a>"
    learnt = learn({"Ship": "Ship 1a", "Weight": "197 t"}, f"{small_site.url}/?p=1")
    assert [row[0] for row in learnt.table] == [f"Ship {n}{x}" for n in "123" for x in "abc"]


class Clicks:
    """Opens local pages as the web page does, and points at their elements."""

    def __init__(self, folder):
        self.url = f"{folder.as_uri()}/{{}}".format
        self._documents = {}

    def read(self, url):
        if url not in self._documents:
            with open(path_of(url), "rb") as file:
                self._documents[url] = Document(file.read(), url)
        return self._documents[url]

    def on(self, page, name, selector, place=0, linked_from=None, **how):
        pick = Pick(self.read(self.url(page)).find(selector)[place], **how)
        return Example(self.url(page), {name: pick}, linked_from and self.url(linked_from))

    def name(self, page, selector, place=0, **how):
        pick = self.on(page, "X", selector, place, **how).values["X"]
        return suggest_name(self.read(self.url(page)), pick)


def test_clicks_need_not_be_in_one_record(shop):
    clicks = Clicks(shop)
    examples = [
        clicks.on("index.html", "Name", "h2 a", 1),
        clicks.on("index.html", "Price", ".tag", 2),
        clicks.on("goods/red-kettle.html", "Maker", ".maker", linked_from="index.html"),
    ]
    lesson = Lesson(examples, records=True, next_pages=True, start=clicks.url("index.html"))
    draft = synthesise(lesson, clicks.read)
    rows = htmlqs.query(draft.query, shop)
    assert (column(rows, "Name"), column(rows, "Maker")) == (NAMES, MAKERS)
    taken = draft.taken(clicks.read(clicks.url("page-2.html")))
    assert [each.text for each in taken if each.column == "Name"] == NAMES[3:]
    assert [t.text for t in draft.taken(clicks.read(clicks.url("goods/iron-pan.html")))] == MAKERS[
        2:3
    ]


def test_the_whole_site_is_walked_from_its_start(shop):
    clicks = Clicks(shop)
    examples = [clicks.on("goods/iron-pan.html", "Name", "h1")]
    evidence = [clicks.url("index.html"), clicks.url("goods/oak-board.html")]
    lesson = Lesson(examples, evidence, whole_site=True, start=clicks.url("index.html"))
    assert sorted(column(htmlqs.query(synthesise(lesson, clicks.read).query), "Name")) == sorted(
        NAMES
    )


def test_a_page_that_a_site_links_to_in_two_ways_gives_its_records_once(site):
    cards = "<div class=card><h2>{}</h2></div><div class=card><h2>{}</h2></div>".format
    folder = site(
        index=cards("Tern", "Skua") + "<a href=more.html>More</a>",
        more=cards("Gull", "Auk") + "<a href=./>Home</a>",
    )
    clicks = Clicks(folder)
    examples = [clicks.on("index.html", "Name", "h2")]
    start = clicks.url("index.html")
    lesson = Lesson(examples, [start], whole_site=True, records=True, start=start)
    rows = htmlqs.query(synthesise(lesson, clicks.read).query)
    assert column(rows, "Name") == ["Tern", "Skua", "Gull", "Auk"]


def test_a_rejected_value_is_left_out(site):
    cards = "<div class=card><h2>Tern</h2></div>" * 2 + "<div class='card ad'><h2>Buy</h2></div>"
    clicks = Clicks(site(a=cards + "<div class=card><h2>Skua</h2></div>"))
    wanted, unwanted = ([clicks.on("a.html", "Ship", "h2", place)] for place in (0, 2))
    draft = synthesise(Lesson(wanted, rejected=unwanted, records=True), clicks.read)
    assert column(htmlqs.query(draft.query, "site"), "Ship") == ["Tern", "Tern", "Skua"]


def test_clicks_on_like_siblings_in_a_record_make_a_list(site):
    quotes = {"Ames": ["sea", "salt", "wind"], "Bolt": ["rope"], "Crane": ["tide", "moon"]}
    html = "".join(
        f"<div class=q><b>{name}</b><p>{' '.join(f'<a class=t href=x>{t}</a>' for t in tags)}</div>"
        for name, tags in quotes.items()
    )
    clicks = Clicks(site(a=html))
    examples = [clicks.on("a.html", "By", "b"), clicks.on("a.html", "Tags", ".t", 1)]
    one = synthesise(Lesson(examples, records=True), clicks.read)
    assert column(htmlqs.query(one.query, "site"), "Tags") == ["salt", None, "moon"]
    both = synthesise(
        Lesson([*examples, clicks.on("a.html", "Tags", ".t")], records=True), clicks.read
    )
    assert column(htmlqs.query(both.query, "site"), "Tags") == list(quotes.values())


def test_a_click_suggests_a_name(site):
    html = """<h1>Tern</h1><p><b>Built in:</b> <i>1998</i><p id=a>£5<p class=ship-owner>Gull Line
        <table><tr><th>Port<th>Adult fare<tr><td><a href=x>Dover</a><td>32<tr><td>Hull<td>9</table>
        <h3>Crew size</h3><div><span class=number>1,200</span> (2020)</div>"""
    clicks = Clicks(site(a=html))
    names = {
        "h1": "Title",
        "i": "BuiltIn",
        "#a": "Price",
        ".ship-owner": "Owner",
        "a": "Port",
        "span": "CrewSize",
    }
    assert {selector: clicks.name("a.html", selector) for selector in names} == names
    assert clicks.name("a.html", "td", 1) == clicks.name("a.html", "td", 3) == "AdultFare"
    assert clicks.name("a.html", "a", address=True) == "Link"
