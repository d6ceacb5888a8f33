"""Every path gives a page the style sheets that it links to, and so gives one model."""

import pytest

import htmlqs
from htmlqs.crawl import Options, crawl
from htmlqs.model.objects import text_of
from tests.crawl.runs import write
from tests.servers import Reply, Site, page, redirect

PAGE = """<title>Fares</title><link rel=stylesheet href="{}">
<p>Fare: <span class=old>was</span> 32<table><tr><th>Port<th>Time
<tr><td>Dover<i class=old>!</i><td>90
<tr><td>Hull<td>80</table>"""
HIDING = ".old { display: none }"
FARE = "{*Fare=>$F}"


def css(text, **headers):
    return Reply(text, type="text/css", headers=headers)


def fares(*sources, **options):
    return [row["F"] for row in htmlqs.query(FARE, *sources, **options)]


@pytest.fixture
def site():
    pages = {f"/{name}": PAGE.format("/main.css?v=1") for name in "abc"}
    pages |= {"/": page("Home", *"abc"), "/main.css?v=1": css('@import "more.css"; p {color: red}')}
    with Site(pages | {"/more.css": css(HIDING)}) as serving:
        yield serving


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "site", {"a.html": PAGE.format("css/s.css"), "css/s.css": HIDING})


@pytest.mark.parametrize("kind", ["web", "file"])
def test_every_command_applies_them(site, folder, kind):
    source = site.at("a") if kind == "web" else folder / "a.html"
    for _ in "first", "stored":
        assert htmlqs.tables(source)[0].rows[0][0] == "Dover"
        assert "was" not in text_of(htmlqs.show(source))
        assert fares(source) == ["32"]
        assert htmlqs.query('$_E in css($_U, "td"), $T = text($_E)', source)[0] == {"T": "Dover"}
        assert htmlqs.wql('Select D.Title Where D mentions "was"', source) == []


@pytest.mark.slow
def test_a_cluster_applies_them(site, cluster):
    assert fares(site.at("a"), site.at("b"), cluster=cluster.address) == ["32", "32"]
    assert site.hits["/more.css"] == 1


def test_a_crawl_fetches_each_once_and_keeps_it(repository, site):
    assert crawl(repository, [site.url])[:3] == (4, 0, 0)
    assert set(site.hits.values()) == {1} and len(site.hits) == 6
    assert repository.stats().pages == 4
    assert fares(offline=True) == ["32"] * 3


def test_a_changed_rule_makes_models_stale_and_a_changed_colour_does_not(repository, site):
    for name in "abc":
        site.pages[f"/{name}"] = Reply(
            site.pages[f"/{name}"], headers={"Cache-Control": "max-age=99"}
        )
    crawl(repository, [site.url])
    revision = repository.copies(site.at("a"))[""].revision
    site.pages["/more.css"] = css(HIDING + " b {color: blue}")
    assert fares() == ["32"] * 3 and repository.copies(site.at("a"))[""].revision == revision
    site.pages["/more.css"] = css("")
    assert len(htmlqs.query("$U : {*Fare=>~was}")) == 3 and site.hits["/a"] == 1


def test_the_word_index_goes_by_a_sheet_on_disk(repository, folder):
    crawl(repository, [str(folder)])
    for sheet, count in (HIDING, 0), ("", 1), (HIDING, 0):
        write(folder, {"css/s.css": sheet})
        for sources in [folder], []:
            assert len(htmlqs.query("$U : {*Fare=>~was}", *sources)) == count
    (folder / "css/s.css").unlink()
    assert fares(offline=True) == ["32"] and fares() == ["was 32"]


def test_an_export_has_them_and_a_warc_file_asks_for_nothing(repository, site, folder, tmp_path):
    crawl(repository, [site.url, str(folder)])
    assert repository.export(tmp_path / "all.warc", [site.at("a"), "file:*"]) == 2
    site.forget()
    assert fares(tmp_path / "all.warc", db=tmp_path / "other.db") == ["32", "32"]
    assert site.requests == []


def test_one_that_fails_is_taken_as_stored_or_else_named(repository, site):
    assert fares(site.at("a")) == ["32"]
    site.pages["/more.css"] = Reply(status=503)
    assert fares(site.at("a"), retries=0) == ["32"]
    repository.remove(["*.css"])
    answers = htmlqs.query(FARE, site.at("a"), retries=0)
    assert answers == [{"F": "was 32"}] and "more.css" in answers.notes[0]


def test_the_guards_hold(repository, site, tmp_path):
    with Site(otherwise=css(HIDING)) as other:
        site.pages |= {"/a": PAGE.format(other.at("s.css")), "/more.css": redirect(other.url)}
        site.pages |= {"/c": PAGE.format("/no.css"), "/no.css": css(HIDING)}
        site.pages["/robots.txt"] = Reply("User-agent: *\nDisallow: /no", type="text/plain")
        assert crawl(repository, [site.url], Options()).failed == 0
        assert fares(offline=True) == ["was 32"] * 3
        write(tmp_path, {"in/a.html": PAGE.format("../s.css"), "s.css": HIDING})
        write(tmp_path, {"in/b.html": PAGE.format(other.url)})
        assert fares(tmp_path / "in") == ["was 32"] * 2
        assert other.requests == []


@pytest.mark.parametrize(
    ("head", "applies"),
    [
        ("<LINK HREF=more.css REL=STYLESHEET>", True),
        ("<!-- <link rel=stylesheet href=more.css> -->", False),
        ("<!-- a --><base href=/x/><link rel='Stylesheet' href=../more.css>", True),
        ("<style>/* first */ @import url(more.css); p {}</style>", True),
        ("<link rel=stylesheet media=print href=more.css>", False),
    ],
)
def test_the_ways_to_name_one(site, head, applies):
    site.pages["/a"] = f"<p>Fare: <span class=old>was</span> 32</p>{head}"
    assert fares(site.at("a")) == ["32" if applies else "was 32"]
    assert site.hits["/more.css"] == applies


def test_a_page_sent_in_place_of_one_is_no_page_of_the_repository(repository, site):
    site.pages["/more.css"] = page("Not found")
    assert fares(site.at("a")) == ["was 32"] and repository.stats().pages == 1
