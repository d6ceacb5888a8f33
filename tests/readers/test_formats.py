"""JSON, XML, CSV and MHTML, alike from every kind of source and in every command."""

import gzip
import io
import json

import pytest

import htmlqs
from htmlqs import HtmlqsError
from htmlqs.readers.csv import split_table
from tests.servers import Reply, Site

QUERY = "{*{Port=>$P, Berths=>$_B}}, $_B > 5"
ROWS = [{"P": "Dover"}, {"P": "Calais, Nord"}]
TABLE = "<table><tr><th>Port<th>Berths<tr><td>Dover<td>7<tr><td>Calais, Nord<td>12</table>"
BODIES = {
    "a.json": (
        "application/json",
        '{"all": [{"Port": "Dover", "Berths": 7}, {"Port": "Calais, Nord", "Berths": 12}]}',
    ),
    "a.jsonl": (
        "application/x-ndjson",
        '{"Port": "Dover", "Berths": 7}\r\n\r\n{"Port": "Calais, Nord", "Berths": 12}\r\n',
    ),
    "a.xml": (
        "application/atom+xml",
        '\n<?xml version="1.0"?><!-- c --><ports xmlns="urn:x" xmlns:n="urn:n">'
        '<p n:Berths="7"><Port>Dover</Port></p>'
        "<p><n:Port><![CDATA[Calais, Nord]]></n:Port><Berths>12</Berths></p></ports>",
    ),
    "a.csv": ("text/csv", 'Port,Berths\nDover,007\n"Calais, Nord",12\n'),
    "a.tsv": ("text/tab-separated-values", "Port\tBerths\nDover\t7\nCalais, Nord\t12\n"),
    "a.mhtml": (
        "multipart/related",
        "From: <Saved>\nContent-Type: multipart/related; boundary=B\n\n--B\n"
        f"Content-Type: text/html\nContent-Location: https://ferry.test/a/\n\n{TABLE}"
        "<a href=b>More</a>\n--B--\n",
    ),
}


def ask(text, *sources, **options):
    return list(htmlqs.query(text, *sources, **options))


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", BODIES)
def test_a_format_reads_alike_from_every_source(name, saved, tmp_path, cli):
    kind, text = BODIES[name]
    assert ask(QUERY, saved(name, text)) == ask(QUERY, tmp_path) == ROWS
    assert ask(QUERY, text.encode()) == ask(QUERY, io.StringIO(text)) == ROWS
    printed = cli("query", QUERY, "-", "--format", "json", input=text).stdout
    assert json.loads(printed) == ROWS
    pages = {"/typed": Reply(text, type=kind), f"/{name}": Reply(text, type="text/plain")}
    with Site(pages) as site, htmlqs.connect(tmp_path / "web.db") as db:
        for path in pages:
            assert list(db.query(QUERY, site.at(path[1:]))) == ROWS
            assert list(db.query(QUERY, site.at(path[1:]), offline=True)) == ROWS
        assert "Dover" in htmlqs.text_of(db.show(site.at("typed")))
        db.export(tmp_path / "a.warc", site.at("typed"))
    assert ask(QUERY, tmp_path / "a.warc") == ROWS
    assert len(htmlqs.wql('Select D.URL Where D mentions "dover"', tmp_path / name)) == 1


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_final_newline_does_not_change_the_shape_of_json(saved, end):
    text = '{"Port": "Dover", "Berths": 7}' + end
    assert ask("{Port=>$P}", saved("a.json", text)) == ask("{{Port=>$P}}", saved("a.jsonl", text))
    with Site({"/": Reply(text, type="application/json")}) as site:
        assert ask("{Port=>$P}", site.url) == [{"P": "Dover"}]


def test_groups_above_the_headings_are_a_title():
    assert split_table("Where,,,Cost\na,b,c,d\n1,2,3,4")[:2] == ("Where Cost", [*"abcd"])


def test_json_that_a_server_calls_html_is_json():
    with Site({"/": Reply(BODIES["a.json"][1], type="text/html")}) as site:
        assert ask(QUERY, site.url) == ROWS


def test_beside_pages_a_folders_data_files_are_no_sources(saved, tmp_path):
    saved("a.html", TABLE), saved("a.json", '{"Port": "Hull", "Berths": 9}')
    assert ask(QUERY, tmp_path) == ROWS


def test_the_addresses_in_a_feed_and_a_sitemap_can_be_opened():
    feed = "<rss><channel><title>News</title><item><link>/1</link></item></channel></rss>"
    with Site({"/feed": Reply(feed, type="text/xml"), "/1": "<title>Pond</title>"}) as site:
        sitemap = f"<urlset><url><loc> {site.at('1')} </loc></url></urlset>"
        site.pages["/s.xml.gz"] = Reply(gzip.compress(sitemap.encode()), type="application/gzip")
        for term, path in ("*link=>$_U", "feed"), ("*<$_U>", "feed"), ("*loc=>$_U", "s.xml.gz"):
            assert ask(f"{{{term}}}, $_U : {{Title=>$T}}", site.at(path)) == [{"T": "Pond"}]


def test_an_element_with_attributes_still_reads_as_its_words(saved):
    file = saved("a.xml", '<a><price unit="kg">6.50</price></a>')
    assert ask("{*price=>$_P@{unit=>$U}}, $N = $_P * 2", file) == [{"U": "kg", "N": 13}]


def test_json_from_the_web_cannot_open_a_local_file(saved, tmp_path):
    secret, own = saved("secret.html", "<title>Secret</title>"), saved("own.html", "<p>x")
    body = json.dumps({"next": secret.as_uri(), "n": 1})
    with Site({"/": Reply(body, type="application/json")}) as site:
        found = htmlqs.query("{*next=>$_U}, $_U : {Title=>$T}", site.url, own, partial=True)
    assert not found and "may not open a local file" in found.unknown[secret.as_uri()]


def test_no_outside_entity_is_loaded(saved):
    secret = saved("secret.txt", "swordfish")
    with Site({"/d.dtd": '<!ENTITY e "fetched">'}) as site:
        for doctype in f'[<!ENTITY e SYSTEM "{secret.as_uri()}">]', f'SYSTEM "{site.at("d.dtd")}"':
            with pytest.raises(HtmlqsError, match=r"line 1.*Entity 'e'"):
                htmlqs.show(saved("a.xml", f"<!DOCTYPE a {doctype}><a>&e;</a>"))
        assert not site.requests
    assert ask("{a=>$V}", saved("b.xml", '<!DOCTYPE a [<!ENTITY e "own">]><a>&e;</a>')) == [
        {"V": "own"}
    ]


def test_mhtml_is_read_with_the_sheets_saved_in_it(saved):
    text = (
        "Content-Type: multipart/related; boundary=B\n\n--B\nContent-Type: text/html\n\n"
        '<link rel="stylesheet" href="cid:css-1@mhtml.blink"><p>Fare: <i class=was>59</i>45\n'
        "--B\nContent-Type: text/css\nContent-Location: cid:css-1@mhtml.blink\n\n"
        "p > .was { display: none }\n--B--\n"
    )
    assert ask("{*Fare=>$F}", saved("a.mhtml", text)) == [{"F": "45"}]


def test_mhtml_keeps_its_links_and_its_markup(saved):
    file = saved("a.mhtml", BODIES["a.mhtml"][1])
    assert ask("{*More<$U>}", file) == [{"U": "https://ferry.test/a/b"}]
    assert ask('$_E in css($_U, "th"), $T = text($_E)', file) == [{"T": "Port"}, {"T": "Berths"}]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Port,Fare\r\nDover,5\r\nHull,\r\n", ""),
        ("Port;Fare\n\nDover;5\n;\nHull;\n", ""),
        ("sep=;\nPort;Fare\nDover;5\nHull", ""),
        ("Port\tFare\t\nDover\t5\t\nHull\t\t\n", ""),
        ("Fares,\n,\nPort,Fare\nDover,5\nHull,\n", "Fares"),
        ('Fares\n"Port", "Fare"\n"Dover", 5\nHull\n', "Fares"),
        (",,\n,Port,Fare\n,Dover,5\n,Hull,\n", ""),
        ("Port|Fare\rDover|5\rHull|\r", ""),
    ],
)
def test_csv_as_spreadsheets_save_it(text, title):
    assert split_table(text) == (title, ["Port", "Fare"], [["Dover", "5"], ["Hull", ""]])


def test_a_cell_that_was_guarded_from_a_spreadsheet_comes_back():
    rows = htmlqs.query("{*Low=>$L, *Sum=>$S}", htmlqs.Html("<p>Low: -86 m<p>Sum: =1+1"))
    assert ask("{{L=>$L, S=>$S}}", rows.to_bytes("csv")) == [{"L": "-86 m", "S": "=1+1"}]


def test_a_sheets_last_column_may_have_no_name():
    assert split_table("a,b,\n1,2,\n3,4,late\n")[1:] == (
        ["a", "b", ""],
        [["1", "2", ""], ["3", "4", "late"]],
    )


def test_a_feed_may_use_the_entities_of_html():
    feed = b"<rss><title>Caf&eacute; &amp; bar</title><note><![CDATA[&eacute;]]></note></rss>"
    assert ask("{*title=>$T, *note=>$N}", feed)[-1] == {"T": "Café & bar", "N": "&eacute;"}


def test_a_decimal_comma_is_no_delimiter():
    assert split_table("Port;Fare\nDover;5,50\nHull;7,25\nEly;1,00")[2][0] == ["Dover", "5,50"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_csv_is_a_table_in_any_of_excels_encodings(saved, encoding):
    [table] = htmlqs.tables(saved("a.csv", "Dish,Price\nCrème brûlée,£4\n".encode(encoding)))
    assert (table.columns, table.rows) == (["Dish", "Price"], [["Crème brûlée", "£4"]])


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.json", "[1,\n 2 x]", "damaged JSON.*line 2 column 4"),
        ("a.json", "", "it is empty"),
        ("a.jsonl", '{"a": 1}\n{"a": 2}\n{"a"', "damaged JSON.*line 3"),
        ("a.xml", "\n\n<a>\n<b></a>", "damaged XML at line 4"),
        ("a.xml", "<n>" * 60 + "</n>" * 60, "past the limit"),
        ("a.csv", "a,b\n1,2\n3,4\n5,6,7\n", "line 4 has 3 cells"),
        ("a.csv", 'a,b\n1,2\n3,"4\n5,6\n', "line 3 has a quoted cell"),
        ("a.csv", b"PK\x03\x04\x00\x00", "binary"),
        ("a.mhtml", "Subject: none\n\nwords", "damaged MHTML"),
        ("a.mhtml", BODIES["a.mhtml"][1][:-30], "cut off"),
        ("a.json.gz", b"\x1f\x8b\x08", "damaged gzip"),
    ],
)
def test_bad_input_is_named_with_its_place(saved, name, content, says):
    for call in htmlqs.show, lambda file: htmlqs.query(QUERY, file):
        with pytest.raises(HtmlqsError, match=f"{name}.*{says}"):
            call(saved(name, content))


def test_a_gzipped_file_is_held_to_the_limit_of_a_page(saved):
    with pytest.raises(HtmlqsError, match="64 MiB"):
        htmlqs.show(saved("a.json.gz", gzip.compress(b" " * (65 << 20), 1)))
