"""A crawl that was cut short is remembered, and a page counts once however it is reached."""

import pytest

import htmlqs
from htmlqs.api.answers import PartialError
from htmlqs.crawl import Options, crawl
from htmlqs.errors import HtmlqsError
from tests.crawl.runs import write
from tests.servers import Reply, Site, page, redirect

TOTAL = "total : {Sum=>sum($P)} :- $U : {*Price=>$P}"
REACHED = """site : {{$V}} :- {start} : {{*<$V>}}
site : {{$V}} :- site : {{$U}}, $U : {{*<$V>}}
total : {{Sum=>sum($P)}} :- site : {{$U}}, $U : {{*Price=>$P}}"""


def priced(price, *links):
    return page("Item", *links, text=f"Price: {price}")


@pytest.fixture
def shop():
    with Site({"/": page("Home", "a", "b"), "/a": priced(1), "/b": priced(2)}) as site:
        yield site


def lacked(query=TOTAL, **options):
    with pytest.raises(PartialError) as partial:
        htmlqs.query(query, offline=True, **options)
    return partial.value.unknown


def test_a_page_that_failed_is_missing_until_a_crawl_gets_it(repository, shop):
    shop.pages["/b"] = Reply(status=503)
    crawl(repository, [shop.url], Options(retries=0))
    assert list(lacked()) == [shop.at("b")] and "503" in lacked()[shop.at("b")]
    assert list(lacked('$U in search("Price")')) == [shop.at("b")]
    no_such = f"{shop.url} : {{Title=>$T}}, !$_U : {{*Price=>2}}"
    assert htmlqs.query(no_such, offline=True, partial=True) == []
    assert htmlqs.query(TOTAL, shop.at("a")) == [{"Sum": 1}]
    shop.pages["/b"] = priced(2)
    crawl(repository, [shop.at("b")])
    assert htmlqs.query(TOTAL, offline=True) == [{"Sum": 3}]


def test_a_crawl_that_met_its_limit_is_partial_until_it_is_removed(repository, shop, tmp_path):
    crawl(repository, [str(write(tmp_path / "files", {"c.html": priced(5)}))])
    crawl(repository, [shop.url], Options(max_pages=2))
    assert "--max-pages" in lacked()[shop.at("b")]
    assert shop.at("b") in lacked(include=(shop.at("a"),))
    assert htmlqs.query(TOTAL, include=("file:",)) == [{"Sum": 5}]
    repository.remove([shop.url])
    assert htmlqs.query(TOTAL) == [{"Sum": 5}]


@pytest.mark.parametrize("cause", [KeyboardInterrupt, HtmlqsError("the disk is full")])
def test_a_crawl_that_is_stopped_is_partial_until_it_is_resumed(repository, shop, cause):
    def stop(summary):
        if summary.fetched:
            raise cause

    shop.latency = 0.15
    with pytest.raises((KeyboardInterrupt, HtmlqsError)):
        crawl(repository, [shop.url], progress=stop)
    assert "cut short" in lacked()[shop.url]
    shop.latency = 0
    crawl(repository, [shop.url])
    assert htmlqs.query(TOTAL, offline=True) == [{"Sum": 3}] and shop.hits["/"] == 1


def test_what_no_crawl_could_get_is_not_missing(repository, shop):
    shop.pages["/robots.txt"] = Reply("User-agent: *\nDisallow: /b", type="text/plain")
    crawl(repository, [shop.url])
    with Site() as down:
        pass
    with pytest.raises(HtmlqsError):
        crawl(repository, [down.url], Options(retries=0))
    crawl(repository, [shop.url], Options(cookies=("user=ann",), max_pages=1))
    assert htmlqs.query(TOTAL, offline=True) == [{"Sum": 1}]


def test_a_page_with_several_addresses_is_one_page_of_the_repository(repository):
    pages = {"/": page("Home", "p", "p/", "p/index.html", "old", "older"), "/p": redirect("/p/")}
    pages |= {"/p/": priced(1), "/p/index.html": priced(1), "/new": priced(2)}
    with Site(pages | {"/old": redirect("/new"), "/older": redirect("/new")}) as site:
        crawl(repository, [site.url])
        found = htmlqs.query("$U : {*Price=>$P}", offline=True)
    assert [row["U"] for row in found] == [site.at("old"), site.at("p/")]


def test_a_page_reached_by_several_addresses_counts_once(repository, tmp_path):
    home = page("Home", "p", "p/", "p/index.html", "q/")
    folder = write(
        tmp_path, {"index.html": home, "p/index.html": priced(1), "q/index.html": priced(1)}
    )
    with Site({"/p": redirect("/p/", 301)}, folder=folder) as site:
        for start in site.url, f'"{folder}/index.html"':
            assert htmlqs.query(REACHED.format(start=start)) == [{"Sum": 2}]
        assert htmlqs.query(TOTAL, site.at("p"), site.at("p/")) == [{"Sum": 1}]
