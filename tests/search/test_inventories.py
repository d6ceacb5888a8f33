"""Tables, forms, links, images and texts come from the one pass that makes a page's model."""

import sqlite3
import time
from contextlib import closing

import pytest

import htmlqs
import htmlqs.readers.html.page
from tests.servers import Reply, Site, page

FARES = """<title>Fares</title><p>gull <a href=b.html>on</a>
<table><tr><th>Port<th>Fare<tr><td><a href=b.html><img src=c.png alt=Calais></a><td>32
<tr><td>Ostend<td>40</table><form><label>Port <input name=p></label></form>"""
ALL = """Select D.Title, C, I.Caption, count(L), count(F), count(E)
    Where D mentions "gull" and D.Rank > 0 and D contains cell[2,2] C and D contains Image I
    and D contains Link L and D contains Form F and D.URL = E.URL Depth 2"""
ROW = ["Fares", "32", "Calais", 2, 1, 2]


@pytest.fixture
def parsed(monkeypatch):
    """The name of each page that is parsed, each time."""
    names = []
    read_tree = htmlqs.readers.html.page.read_tree

    def noting(source, url, *rest):
        names.append(url.rpartition("/")[2])
        return read_tree(source, url, *rest)

    monkeypatch.setattr(htmlqs.readers.html.page, "read_tree", noting)
    return names


@pytest.fixture
def folder(site):
    made = site(a=FARES, b="<p>tern")
    time.sleep(0.05)  # A file that has only just been written is read afresh each time.
    return made


def everything(*sources):
    [row] = htmlqs.wql(ALL, *sources)
    return list(row.values())


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_a_page_is_parsed_once_for_every_kind_of_question(folder, parsed):
    assert everything(folder) == everything() == ROW
    assert htmlqs.query("{*Fare=>$F}", folder) == [{"F": "32"}, {"F": "40"}]
    assert parsed == ["a.html", "b.html"]


def test_a_crawl_is_the_only_pass(folder, parsed):
    with htmlqs.connect() as db:
        db.crawl(folder)
    assert everything() == ROW
    assert parsed == ["a.html", "b.html"]


def test_a_rule_that_matches_first_takes_no_second_pass(folder, parsed):
    query = '$_U : {Title=>$T}, {Id=>$I} in tables($_U), mentions($_U, "gull") == 1'
    assert htmlqs.query(query, folder) == [{"T": "Fares", "I": "table 1"}]
    assert parsed == ["a.html", "b.html"]


def test_a_page_that_is_not_stored_is_parsed_once(folder, parsed):
    rows = htmlqs.wql("Select count(R) Where D mentions 'gull' and D contains Row R",
                      folder / "a.html", base="https://ferry.test/a")  # fmt: skip
    assert (rows, parsed) == ([{"count(R)": 3}], ["a"])


def test_other_queries_do_not_pay_for_an_inventory(folder, scratch_db):
    assert htmlqs.query("{*Fare=>$F}", folder)
    assert sql(scratch_db, "SELECT count(*) FROM inventories") == [(0,)]
    assert everything(folder) == ROW


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE inventories SET grids = x'00'",
        "UPDATE inventories SET texts = x'00', targets = x'00'",
        "UPDATE search_texts SET lines = x'00'",
    ],
)
def test_what_is_damaged_is_made_again(folder, scratch_db, damage):
    everything(folder)
    sql(scratch_db, damage)
    assert everything(folder) == ROW


def test_a_stored_web_page_opens_no_local_picture(root):
    sample = root / "samples/webdb"
    image = (sample / "league.test/otters.png").as_uri()
    query = 'Select I.Width Where D.Title = "Web" and D contains Image I'
    with Site({"/": Reply(f"<title>Web</title><img src={image}>")}) as web:
        for offline in (False, True):
            answers = htmlqs.wql(query, web.url, sample, partial=True, offline=offline)
            assert "may not open a local file" in answers.unknown[image]


def test_an_unreadable_page_is_not_one_without_tables():
    with Site({"/": page("Home", "down", "gone"), "/down": Reply(status=500)}) as web:
        query = "$_U : {*<$L>}, !$ in tables($L)"
        assert htmlqs.query(query, web.url, retries=0, partial=True) == [{"L": web.at("gone")}]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('cells($U, "table 1 row 4")', "not the Id"),
        ('links($U, "form 0")', "not the Id"),
        ('links($U, "chair 1")', "not the Id"),
        ('tables(css($U, "table"))', "not an element"),
        ("linked($U, 2, 3)", "0 or 1"),
        ("linked($U, 0, 1.5)", "whole number"),
        ('linking($U, 0, "")', "whole number"),
    ],
)
def test_a_bad_argument_is_named(folder, call, message):
    with pytest.raises(htmlqs.UsageError, match=message):
        htmlqs.query(f"$U in pages(''), $X in {call}", folder)


def test_numbers_in_rows_and_cells_are_read_in_the_pages_language(site):
    table = "<table><tr><th>Hafen<th>Preis<tr><td>Kiel<td>1.234,5<tr><td>Emden<td>7</table>"
    query = "Select number(C) as N Where D contains cell[2,2] C"
    assert htmlqs.wql(query, site(a=f"<html lang=de>{table}")) == [{"N": 1234.5}]
