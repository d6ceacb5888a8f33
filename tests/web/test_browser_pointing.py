"""Pointing at pages, in Chromium. The rows expected are read from the pages by other means."""

import csv

import pytest

from tests.servers import Site
from tests.web.steps import (
    ask,
    column,
    drag_over,
    editor,
    highlighted,
    open_page,
    point,
    press,
)

pytestmark = pytest.mark.slow

COLOURS = ["Red", "Green", "Blue", "Black", "White"]
THINGS = [
    "Kettle",
    "Lamp",
    "Chair",
    "Clock",
    "Teapot",
    "Rug",
    "Vase",
    "Desk",
    "Stool",
    "Mirror",
    "Bowl",
    "Jug",
    "Tray",
    "Fan",
    "Bin",
]
#: Each item's name, its price, and its maker, which only its own page gives. Some have none.
ITEMS = [
    (f"{COLOURS[n % 5]} {THINGS[n // 5]}", f"£{10 + n}.50", f"Works {n * 7}" if n % 10 != 9 else "")
    for n in range(75)
]
MENU = '<nav><a href="/">Home</a> <a href="/about.html">About</a></nav>'


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Ten lists joined by Next links, a page for each item, and two pages of other kinds."""
    folder = tmp_path_factory.mktemp("shop")
    pages = {
        "index": '<h1>Welcome</h1><p><a href="list1.html">All our goods</a>',
        "about": "<h1>About us</h1><ul><li>Founded long ago<li>Open daily</ul>",
    }
    for number in range(1, 11):
        cards = "".join(
            f'<li class="card"><h3><a href="item{n}.html">{name}</a></h3><span>{price}</span>'
            for n, (name, price, _) in [*enumerate(ITEMS)][number * 8 - 8 : number * 8]
        )
        onward = f'<a href="list{number + 1}.html">Next</a>' * (number < 10)
        pages[f"list{number}"] = f"<h1>Goods</h1><ul>{cards}</ul><p>{onward}"
    for n, (name, _, maker) in enumerate(ITEMS):
        made = f"<p><b>Maker:</b> {maker}" * bool(maker)
        pages[f"item{n}"] = f'<h1>{name}</h1><div class="about"><p><b>Stock:</b> {n}{made}</div>'
    for name, body in pages.items():
        (folder / f"{name}.html").write_text(f"<title>Shop</title>{MENU}{body}", "utf-8")
    return folder


def follow(page, expect, text, address):
    page.get_by_role("radio", name="Open link").click()
    point(page, text)
    expect(page.locator("#page-url")).to_contain_text(address)


def pasted(cli, page, source):
    done = cli("query", editor(page).input_value(), source, "--format", "csv")
    return list(csv.reader(done.stdout.lstrip("\ufeff").splitlines(keepends=True)))[1:]


@pytest.mark.parametrize("served", ["folder", "site"])
def test_a_paged_list_gives_all_its_items_however_it_is_reached(
    visit, expect, serve, rows, cli, shop, served
):
    with Site(folder=shop) as site:
        source = site.url if served == "site" else shop
        page = visit(serve(source))
        if served == "folder":
            open_page(page, shop / "index.html")
        follow(page, expect, "All our goods", "list1.html")
        point(page, "Red Kettle")
        point(page, "£10.50")
        rows(page, None)
        page.get_by_role("checkbox", name="Every record").check()
        rows(page, 8, "Title", "Price")
        assert highlighted(page, 1) == [price for _, price, _ in ITEMS[:8]]
        for switch in ("Next pages", "Whole site", "Next pages"):
            page.get_by_role("checkbox", name=switch).click()
            found = rows(page, 75)
            assert sorted(row[1:] for row in found) == sorted([*item[:2]] for item in ITEMS)
            assert pasted(cli, page, source) == found
        assert site.hits["/list10.html"] <= 5  # For the survey, for all clicks, and thrice pasted.


def test_a_list_is_joined_to_its_detail_pages_and_survives_going_back(
    visit, expect, serve, rows, cli, shop
):
    page = visit(serve(shop))
    open_page(page, shop / "list1.html")
    point(page, "Green Kettle")
    page.get_by_role("radio", name="Pick address").click()
    point(page, "Green Kettle")
    rows(page, None)
    page.get_by_role("checkbox", name="Every record").check()
    page.get_by_role("checkbox", name="Next pages").check()
    page.get_by_role("checkbox", name="Linked page").click()
    point(page, "Blue Kettle")
    expect(page.locator("#page-url")).to_have_text("item2.html")
    point(page, "Works 14")
    rows(page, 75, "Title", "Link", "Maker")
    page.get_by_label("Name of column 1").fill("Item name")
    page.keyboard.press("Enter")
    found = rows(page, 75, "ItemName", "Link", "Maker")
    links = [(shop / f"item{n}.html").as_uri() for n in range(75)]
    assert [row[1:] for row in found] == [
        [i[0], url, i[2]] for i, url in zip(ITEMS, links, strict=True)
    ]
    assert pasted(cli, page, shop) == found
    expect(page.locator("#gaps")).to_contain_text("Maker is missing in 7 of 75 rows")

    page.reload()
    assert rows(page, 75) == found
    expect(page.locator("#page-url")).to_have_text("item2.html")
    page.go_back()
    expect(page.locator("#page-url")).to_have_text("list1.html")
    expect(page.locator("#columns input")).to_have_count(3)
    page.wait_for_selector("#surface[aria-busy=false]")
    expect(page.locator("#learning")).to_be_hidden()
    assert highlighted(page, 0)[1:] == [i[0] for i in ITEMS[:8] if i[0] != "Green Kettle"]


def test_a_wrong_value_is_rejected_and_a_missed_one_added(visit, expect, serve, rows, tmp_path):
    (tmp_path / "a.html").write_text(
        '<h1>Crew</h1><ul><li class="one">Ann Lee<li class="one">Bo Chan'
        '<li class="one advert">Join us today<li class="one">Cy Diaz</ul>'
        '<h2>Reserves</h2><ol><li class="one">Di Eng<li class="one">Ed Fox</ol>'
    )
    page = visit(serve(tmp_path))
    point(page, "Ann Lee")
    rows(page, 1)
    point(page, "Bo Chan")
    expect(page.locator("#hint")).to_contain_text("Another example of")
    press(page, "a new column")
    expect(page.locator("#columns input")).to_have_count(2)
    rows(page, None)
    page.locator("#hint button").click()
    rows(page, None)
    assert "Join us today" in highlighted(page, 0)
    point(page, "Join us today")
    rows(page, None)
    if "Di Eng" not in highlighted(page, 0):
        page.get_by_role("button", name="Add a missed value").click()
        point(page, "Di Eng")
    assert [row[1] for row in rows(page, 5)] == [
        "Ann Lee",
        "Bo Chan",
        "Cy Diaz",
        "Di Eng",
        "Ed Fox",
    ]
    assert highlighted(page, "rejected") == ["Join us today"]
    press(page, "Start again")
    expect(editor(page)).to_have_value("")
    press(page, "Undo")
    rows(page, 5)


def test_a_date_is_taken_whole_and_a_drag_takes_a_part(visit, serve, rows, tmp_path):
    news = [("3 March 2024", "Ann Lee"), ("17 April 2024", "Bo Chan"), ("9 May 2025", "Cy Diaz")]
    for n, (day, author) in enumerate(news):
        text = f"<title>News</title><h1>Story {n}</h1><p>{day}<p>Written by {author} in Dover"
        (tmp_path / f"{n}.html").write_text(text)
    page = visit(serve(tmp_path))
    open_page(page, tmp_path / "0.html")
    point(page, "March")
    drag_over(page, "Ann Lee")
    page.get_by_role("checkbox", name="Whole site").check()
    assert [tuple(row[1:]) for row in rows(page, 3)] == news


def test_plain_uncovers_what_a_banner_hides(visit, expect, serve, rows, tmp_path):
    banner = "<style>div { position: fixed; inset: 0; background: grey }</style><div></div>"
    (tmp_path / "a.html").write_text(f"{banner}<p><b>Fare:</b> 32 euros")
    client = serve(tmp_path)
    page = visit(client)
    press(page, "Plain")
    point(page, "32 euros")
    assert rows(page, 1, "Fare")[0][1] == "32 euros"
    page.goto(client.url + "static/icon.svg")
    page.go_back()
    assert rows(page, 1, "Fare")[0][1] == "32 euros"
    expect(page.locator("#columns input")).to_have_value("Fare")


def test_a_data_file_is_pointed_at_in_its_tree(visit, expect, serve, rows, cli, root):
    source = root / "samples/data/delays.json"
    page = visit(serve(source))
    page.get_by_role("treeitem", name="route: Ostend").click()
    rows(page, 2, "Route")
    page.get_by_role("treeitem", name="minutes: 0").click()
    found = rows(page, 2, "Route", "Minutes")
    assert [row[1:] for row in found] == [["Calais", "0"], ["Ostend", "25"]]
    assert pasted(cli, page, source) == found
    expect(page.locator("#tree [data-mark=taken]")).to_have_text(["routeCalais", "minutes25"])
    page.get_by_role("treeitem", name="route: Ostend").click()
    rows(page, 2, "Minutes")


def test_data_files_open_as_trees_and_take_queries(visit, expect, serve, tmp_path):
    files = {"a.json": '[{"Port": "Dover"}]', "b.xml": "<a><Port>Poole</Port></a>"}
    files |= {"c.csv": "Port,Fare\nHull,3\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    page = visit(serve(*(tmp_path / name for name in files)))
    for name, port in zip(files, ("Dover", "Poole", "Hull"), strict=True):
        page.locator("#pages b", has_text=name).click()
        expect(page.get_by_role("treeitem", name=f"Port: {port}")).to_be_visible()
        page.get_by_role("radio", name="Page").click()
        expect(page.frame_locator("#surface iframe").locator("pre")).to_have_text(files[name])
        point(page, port)
        expect(page.locator("#toasts")).to_contain_text("picked in Tree")
        press(page, "Back")
    ask(page, "{*Port=>$P}")
    expect(column(page, 1)).to_have_text(["Dover", "Poole", "Hull"])


def test_a_table_with_an_empty_cell_and_no_headings_has_a_tree(visit, expect, serve, tmp_path):
    (tmp_path / "a.html").write_text("<table border><tr><td>1<td><td>3<tr><td>4<td>5<td>6</table>")
    page = visit(serve(tmp_path))
    page.get_by_role("radio", name="Tree").click()
    expect(page.locator("#tree .compact .value")).to_have_text(["1", "–", "3", "4", "5", "6"])
