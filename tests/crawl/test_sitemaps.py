"""A sitemap is read in any of its forms, or is reported."""

import pytest

from htmlqs.crawl import Options, crawl
from htmlqs.errors import HtmlqsError
from tests.crawl.runs import titles
from tests.servers import Reply, Site, page

FORMS = {
    "xml": '<urlset xmlns="urn:sitemap"><url><loc>{0}</loc></url></urlset>',
    "commented": "<!-- made today --><urlset><url><loc>{0}</loc></url></urlset>",
    "rss": "<rss><channel><link>/no</link><item><link>{0}</link></item></channel></rss>",
    "rdf": '<rdf:RDF xmlns:rdf="urn:rdf"><item><link>{0}</link></item></rdf:RDF>',
    "atom": '<feed><entry><link href="{0}"/><link rel="edit" href="/no"/></entry></feed>',
    "text": "{0}\r\n",
}


def naming(sitemap):
    return Reply(f"Sitemap: {sitemap}", type="text/plain")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_sitemap(repository, form, encoding):
    with Site(otherwise=page("Page")) as site:
        body = FORMS[form].format(site.at("hidden")).encode(encoding)
        site.pages = {"/robots.txt": naming(site.at("map")), "/map": Reply(body, type="text/xml")}
        assert crawl(repository, [site.url]).failed == 0
    assert set(site.hits) == {"/", "/map", "/hidden"}


@pytest.mark.parametrize("name", ["sitemap.xml?page=1", "index.php?file=sitemap.xml", "news.rss"])
def test_a_sitemap_may_be_the_source(repository, name):
    with Site(otherwise=page("Page")) as site:
        site.pages["/" + name] = Reply(FORMS["rss"].format(site.at("hidden")), type="text/xml")
        assert crawl(repository, [site.at(name)]).failed == 0
    assert titles(repository)["/hidden"] == "Page"


def test_a_sitemap_on_another_host_is_unknown_until_allowed_or_excluded(repository):
    with Site(otherwise=page("Page")) as site, Site() as cdn:
        site.pages["/robots.txt"] = naming(cdn.at("map.xml"))
        cdn.pages["/map.xml"] = Reply(FORMS["xml"].format(site.at("hidden")), type="text/xml")
        assert f"--allow {cdn.host}" in crawl(repository, [site.url]).unknown[cdn.at("map.xml")]
        assert crawl(repository, [site.url], Options(exclude=(f"//{cdn.host}/",))).failed == 0
        assert cdn.requests == []
        assert crawl(repository, [site.url], Options(allow=(cdn.host,))).failed == 0
    assert "/hidden" in titles(repository)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Reply(status=404), None),
        (page("Not found"), None),
        (Reply(status=403), "403"),
        ("<catalogue/>", "not a sitemap"),
        ("<urlset><url>", "not a well-formed sitemap"),
        (b"\x1f\x8b\x08", "cut off"),
    ],
)
def test_only_a_sitemap_that_is_not_there_goes_unreported(repository, answer, reason):
    with Site({"/": page("Home"), "/map.xml": answer}) as site:
        site.pages["/robots.txt"] = naming(site.at("map.xml"))
        unknown = crawl(repository, [site.url]).unknown
        assert reason in unknown[site.at("map.xml")] if reason else not unknown
        with pytest.raises(HtmlqsError, match=f"cannot read {site.at('map.xml')}: "):
            crawl(repository, [site.at("map.xml")])
