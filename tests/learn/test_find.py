"""`show --find` and `Connection.find`."""

import json
import subprocess

import pytest

import htmlqs

FERRY = "samples/ferry/"


@pytest.fixture
def db(root, monkeypatch):
    monkeypatch.chdir(root)
    with htmlqs.connect() as connection:
        yield connection


@pytest.fixture
def page(tmp_path):
    def write(html):
        (tmp_path / "a page.html").write_text(f"<title>Test</title>{html}", encoding="utf-8")
        return tmp_path / "a page.html"

    return write


@pytest.mark.parametrize(
    ("source", "words", "query"),
    [
        ("routes/calais.html", "90 MINUTES", "{*Crossing=>$X}"),
        ("fares.html", "£38.50", "{*{Route=>Ostend, Adult=>$X}}"),
        ("fleet.html", "2018", "{*Petrel=>{*Built=>$X}}"),
        ("routes/calais.html", "90", '{*Crossing=>~"$X minutes"}'),
        ("index.html", "imaginary", '$X = one(between(css($_U, "footer"), " an ", " ferry "))'),
        ("../data/berths.csv", "Dover", "{*{Berths=>7, Port=>$X}}"),
    ],
)
def test_the_first_query(db, source, words, query):
    assert db.find(FERRY + source, words)[0].queries[0] == query


def test_each_place_has_its_own_query(db):
    assert [place.queries[0] for place in db.find(FERRY + "fares.html", "£32")] == [
        "{*{Route=>Calais, Adult=>$X}}",
        "{*{Route=>Dieppe, Adult=>$X}}",
        "{*{Route=>Saint-Malo, Child=>$X}}",
    ]


def offered(db, source, words, remark):
    [query] = [query for query, said in db.find(source, words)[0].offers if said == remark]
    return [row["X"] for row in db.query(query, source)]


def test_a_part_of_a_line_is_found_by_its_name(db, page):
    source = page("<p><b>borders (2):</b> Mexico 3,155 km, US 8,893 km")
    assert offered(db, source, "8,893 km", "") == ["8,893 km"]


def test_a_name_and_a_label_offer_what_they_lead_to(db):
    assert offered(db, FERRY + "routes/calais.html", "Crossing", "what it names") == ["90 minutes"]
    [address] = offered(db, FERRY + "news/1.html", "next", "where it leads")
    assert address.endswith("news/2.html")


def test_a_value_with_no_name_offers_the_others_like_it(db):
    prices = offered(db, "samples/shop/index.html", "£38", "all 3 like it")
    assert prices == ["£20", "£14.50", "£38"]


def test_positions_serve_where_nothing_has_a_name(db, page):
    source = page("<ul>" + "".join(f"<li>{word}" for word in "abcdefgh") + "</ul>")
    for word in "bh":
        assert list(db.query(db.find(source, word)[0].queries[0], source)) == [{"X": word}]


@pytest.mark.parametrize(
    "name", ['a "b", c', "$Price *", "x => {y}", "made in $US", "it's\\n", "%"]
)
def test_punctuation_in_the_page_stays_text(db, page, name):
    source = page(f"<dl><dt>{name}<dd>pay {name} 77 now<dt>other<dd>pay 78 now</dl>")
    assert list(db.query(db.find(source, "77")[0].queries[0], source)) == [{"X": "77"}]


def test_markup_is_the_last_resort(db, page):
    source = page(
        '<script type="application/ld+json">{"sku": "A-1"}</script>'
        '<p class="item" data-id="k7">Rope<p class="item" data-id="k8">Sail<p hidden id="h">unseen'
    )
    assert db.find(source, "A-1")[0].queries == ["data($_U) : {*sku=>$X}"]
    for words in ("k8", "unseen"):
        [place] = db.find(source, words)
        assert "css(" in place.offers[0].query
    assert list(db.query(db.find(source, "k8")[0].queries[0], source)) == [{"X": "k8"}]


def test_notes_say_what_is_left_out(db):
    assert 'the nearest texts are "Newhaven"' in db.find(FERRY + "fares.html", "Newhavn").notes[0]
    found = db.find(FERRY + "fares.html", "£32", limit=1)
    assert len(found) == 1
    assert "first 1 of 3 places" in found.notes[0]


def test_the_output_runs_in_a_shell(cli, page, tmp_path):
    source = page("<h2>It's `touch a` $(touch b); \x1b[2J</h2><p>Cost: it's $5")
    printed = cli("show", source, "--find", "it's $5").stdout
    assert "\x1b" not in printed
    done = subprocess.run(["sh", "-ec", printed], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "it's $5" in done.stdout
    assert [path.name for path in tmp_path.iterdir()] == [source.name]


def test_standard_input_and_json(cli):
    done = cli("show", "-", "--find", "7", "--format", "json", input="<p>Berth: 7")
    assert json.loads(done.stdout)[0]["offers"] == [{"query": "{*Berth=>$X}", "remark": ""}]


def test_a_web_page_is_fetched_once_and_credentials_are_not_printed(cli, small_site):
    small_site.pages["/"] = "<p>Berth: 7"
    url = small_site.url.replace("//", "//me:secret@") + "/"
    done = cli("show", url, "--find", "7", "--cookie", "key=secret")
    assert "{*Berth=>$X}" in done.stdout
    assert "secret" not in done.stdout + done.stderr
    assert [path for path, _ in small_site.asked].count("/") == 1


def test_bad_calls(cli):
    assert "give some words" in cli("show", FERRY + "fares.html", "--find", " ", status=2).stderr
    assert "name one page" in cli("show", FERRY, "--find", "Dover", status=2).stderr
