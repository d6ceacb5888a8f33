"""`tables`: its shortcuts, its `header`, and the formats that are not HTML."""

import gc
import json
import random

import pytest

import htmlqs
from htmlqs.errors import UsageError
from htmlqs.readers.html import convert
from htmlqs.readers.html.slices import LARGE
from htmlqs.readers.html.walk import Walker
from htmlqs.readers.tables import read_tables
from tests.convert.shapes import URL
from tests.convert.test_laws import SITES, pages, random_page
from tests.servers import Reply, Site

CONTENTS = [
    *("", "", "w", "two  words", "12", "2024", "$", "(3", ")", "%", "Name:", "a: b", "12:30", "|"),
    *("<b>B</b>", "<b>B</b> x", "<a href=l>L</a>", "<b><a href=l>L</a></b>", "<a href=l>$</a>"),
    *("<a href=l>L</a> |", "<a href=l title=Long>Lo…</a>", "<a href=l title=T> </a>", "x<br>y"),
    *("<a href=#p>¶</a>", "5<sup>2</sup>", "<img src=i alt=I> x", "<span hidden>h</span>s"),
    *("<span style=font-weight:700>S</span>", "<i title=Yes></i>", "<span>a</span><span>b</span>"),
    *("<a href=/r#n><sup>1</sup></a> x", "<a href=/r title=T></a>", "<img src=/i alt=I>"),
]
AROUND = ["", "<p>x", "<p><b>T</b>", "<b>T</b>", "<div>", "</div>", "<h2>H</h2>", "<b>L:</b>"]
AROUND += ["<figure><figcaption>F</figcaption>", "<div><script>s</script></div>", "<p>&nbsp;"]


def random_tables(seed):
    chance = random.Random(seed)

    def cell(contents):
        start = chance.choices(["td", "th", "td colspan=2", "td rowspan=2"], [30, 2, 1, 1])[0]
        return f"<{start}>{chance.choice(contents)}"

    def table():
        width, contents = chance.randint(1, 4), chance.sample(CONTENTS, 4)
        head = chance.choice(["", "<th>H", "<td><b>H</b>"]) * width
        rows = ("".join(cell(contents) for _ in range(width)) for _ in range(chance.randint(0, 6)))
        return f"<table><tr>{head}<tr>{'<tr>'.join(rows)}</table>"

    return "".join("".join(chance.choices(AROUND, k=4)) + table() for _ in range(3))


def check_same(source, url):
    whole = [part for table in convert(source, url).tables for part in table.texts()]
    assert read_tables(source, url, "text/html") == whole, url


@pytest.mark.parametrize("make", [random_tables, random_page])
def test_shortcuts_give_the_same_tables(make):
    for seed in range(400):
        check_same(make(seed).encode(), f"{URL}?seed={seed}")


@pytest.mark.slow
@pytest.mark.parametrize("site", [*SITES, "filings", "taught", "wikipedia-tables"])
def test_shortcuts_give_the_same_tables_on_real_sites(data, site):
    for path in pages(data, site):
        check_same(path.read_bytes(), path.as_uri())


@pytest.mark.slow
def test_a_page_that_is_parsed_in_slices_gives_the_same_tables():
    cells = ["<b>a</b> b", "5<sup>2</sup>", "<span hidden>x</span>y", "<i title=Yes></i>", "z"]
    rows = [f"<tr><td>{n:0200}<td>{cells[n % 5]}" for n in range(40_000)]
    page = f"<b>Stock</b><table><tr><th>Id<th>Note{''.join(rows)}</table>".encode()
    assert len(page) > LARGE
    [table] = read_tables(page, URL, "text/html")
    assert table.caption == "Stock"
    assert [row[1] for row in table.rows] == ["a b", "5^2", "y", "Yes", "z"] * 8000


def test_no_page_is_left_for_the_collector():
    """The command line runs without it, so a cycle would keep each page's tree."""
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is Walker for each in gc.get_objects())
        assert read_tables(random_tables(1).encode(), URL, "text/html")
        assert sum(type(each) is Walker for each in gc.get_objects()) == before
    finally:
        gc.enable()


def exported(source, **settings):
    return [table[:3] for table in htmlqs.tables(source, **settings)]


@pytest.fixture(params=["html", "csv", "tsv", "json"])
def crew(request, tmp_path):
    rows = [["Crew", ""], ["Ship", "Master"], ["Tern", "Aino"]]
    texts = {
        "html": "<table>" + "".join(f"<tr><td>{a}<td>{b}" for a, b in rows),
        "csv": "\ufeff" + "\r\n\r\n".join(map(",".join, rows)),
        "tsv": "\n".join(map("\t".join, rows)),
        "json": json.dumps(rows),
    }
    path = tmp_path / f"crew.{request.param}"
    path.write_text(texts[request.param], "utf-8")
    return path


def test_header_sets_the_heading_rows(crew):
    assert exported(crew, header="2-2") == [("Crew", ["Ship", "Master"], [["Tern", "Aino"]])]
    assert exported(crew, header=2) == [(None, ["Crew Ship", "Master"], [["Tern", "Aino"]])]
    [(_, columns, rows)] = exported(crew, header=0)
    assert columns == [] and len(rows) == 3
    assert exported(crew, header=3) == exported(crew)


def test_rules_can_set_the_heading_rows():
    page = b"<table id=a><tr><td>Ship<td>Master<tr><td>Tern<td>Aino</table>"
    for source in "headed($_U, 1)", '$_E in css($_U, "#a"), headed($_E, "1-1")':
        assert list(htmlqs.query(source + " : {*{Ship=>$S}}", page)) == [{"S": "Tern"}]


def test_header_on_the_command_line(cli):
    page = "<table><tr><th>Tern<th>Aino<tr><td>Skua<td>Bo</table>"
    done = cli("tables", "-", "--header", "0", "--format", "jsonl", input=page)
    assert [*map(json.loads, done.stdout.splitlines())] == [["Tern", "Aino"], ["Skua", "Bo"]]
    assert "such as 2-3" in cli("tables", "-", "--header", "top", input=page, status=2).stderr


def test_header_still_sends_a_header(cli):
    with Site({"/": Reply("<table><tr><td>a<td>b<tr><td>c<td>d</table>")}) as site:
        done = cli("tables", site.url, "--header", "X-Key: 7", "--header", "1", "--format", "jsonl")
    assert json.loads(done.stdout) == {"a": "c", "b": "d"}
    assert {k.lower(): v for k, v in site.requests[-1].headers.items()}["x-key"] == "7"


@pytest.mark.parametrize("header", [-1, "3-2", "0-1", "", 1.5, True, [0, 1]])
def test_a_bad_header_is_refused(header):
    with pytest.raises(UsageError, match="the header is a number of rows"):
        htmlqs.tables(b"<table>", header=header)


def test_lists_of_records_are_tables(tmp_path):
    huts = [{"name": "Corrie", "beds": {"bunks": 8}, "tags": ["a", "b"]}, {"beds": None}]
    (tmp_path / "a.json").write_text(json.dumps({"count": 2, "data": {"huts": huts}}))
    assert exported(tmp_path / "a.json") == [
        ("huts", ["name", "beds bunks", "tags"], [["Corrie", "8", "a; b"], ["", "", ""]])
    ]
    items = "".join(f"<item id='{n}'><title>T{n}</title></item>" for n in (1, 2))
    (tmp_path / "a.xml").write_text(f"<rss><channel><title>F</title>{items}</channel></rss>")
    assert exported(tmp_path / "a.xml") == [("item", ["id", "title"], [["1", "T1"], ["2", "T2"]])]


def test_a_saved_page_has_its_tables(tmp_path):
    (tmp_path / "a.mhtml").write_text(
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
        "Content-Type: text/html\n\n<table><tr><th>A<th>B<tr><td>1<td>2</table>\n--b--\n"
    )
    assert exported(tmp_path / "a.mhtml") == [(None, ["A", "B"], [["1", "2"]])]


def test_a_changed_page_is_read_again(tmp_path):
    path = tmp_path / "a.html"
    for value in ("1", "1", "22"):
        path.write_text(f"<table><tr><th>A<tr><td>{value}</table>")
        assert exported(path) == [(None, ["A"], [[value]])]
