"""relevance and rank."""

import math
import time

import pytest

import htmlqs
from htmlqs.search.pagerank import pagerank
from tests.servers import Site, page, redirect


def by_page(expression, *sources, **options):
    rows = htmlqs.query(f"$S = {expression}", *sources, **options)
    return {row["U"].rpartition("/")[2].removesuffix(".html"): float(row["S"]) for row in rows}


def test_relevance_is_bm25(site):
    folder = site(a="<p>gull gull tern", b="<p>gull and five more plain words", c="<p>a b c")

    def bm25(count, length, having):
        rarity = math.log(1 + (3 - having + 0.5) / (having + 0.5))
        return rarity * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * length / 4))

    wanted = {"a": bm25(2, 3, 2) + bm25(1, 3, 1), "b": bm25(1, 6, 2), "c": 0}
    assert by_page('relevance($U, "gull", "ter*")', folder) == pytest.approx(wanted)


def test_other_stored_pages_do_not_sway_a_score(site, root):
    folder = site(a="<p>ferry", b="<p>train")
    alone = by_page('relevance($U, "ferry")', folder)
    by_page('relevance($U, "ferry")', root / "samples" / "ferry")
    assert by_page('relevance($U, "ferry")', folder) == alone


def test_pagerank_of_a_published_graph():
    """The eleven pages of the figure in Wikipedia's article on PageRank."""
    a, b, c, d, e, f = range(6)
    targets = [[], [c], [b], [a, b], [b, d, f], [b, e], [b, e], [b, e], [b, e], [e], [e]]
    percent = [round(100 * rank, 1) for rank in pagerank(targets)]
    assert percent == [3.3, 38.4, 34.3, 3.9, 8.1, 3.9, 1.6, 1.6, 1.6, 1.6, 1.6]
    assert pagerank([]) == []


def test_rank_follows_the_links_as_they_change(site):
    folder = site(
        index="<a href=a.html>a</a> <a href=a.html#again>a</a> <a href=index.html>me</a>",
        a="<a href=./>home</a> <a href=gone.html>gone</a>",
        b="<a href=a.html>a</a>",
    )
    time.sleep(0.05)  # A file that has only just been written is read afresh each time.
    wanted = dict(zip(("index", "a", "b"), pagerank([[1], [0], [1]]), strict=True))
    assert by_page("rank($U)", folder) == by_page("rank($U)") == pytest.approx(wanted)
    site(a="<a href=b.html>b</a>")
    wanted = dict(zip(("index", "a", "b"), pagerank([[1], [2], [1]]), strict=True))
    assert by_page("rank($U)", folder) == pytest.approx(wanted)


def test_a_link_counts_for_the_page_that_it_redirects_to():
    pages = {"/a": page("A", "old"), "/old": redirect("/b"), "/b": page("B")}
    with Site(pages) as web, htmlqs.connect() as db:
        db.crawl(web.at("a"))
        db.query("$T = title($U)", web.at("b"))
    wanted = dict(zip("ab", pagerank([[1], []]), strict=True))
    assert by_page("rank($U)", offline=True) == pytest.approx(wanted)
