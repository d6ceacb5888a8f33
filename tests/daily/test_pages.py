"""What people scrape every day: a paged list, a shop, an infobox, and structured data."""

import json
from urllib.parse import urljoin

import pytest
from lxml import html

import htmlqs
from htmlqs.model.objects import Attribute, List, text_of


def ask(query, *sources, **settings):
    return htmlqs.query(query, *sources, offline=True, **settings)


def test_all_quotes_by_following_next(data, small_site):
    for page in (data / "pages/quotes/page").glob("*/index.html"):
        small_site.pages[f"/page/{page.parent.name}/"] = page.read_text(encoding="utf-8")
    query = f"""
    pages : {{{small_site.url}/page/1/}}
    pages : {{$V}} :- pages : {{$U}}, $U : {{*~Next<$V>}}
    quotes : {{text=>$Text, author=>$Author, tags=>{{$Tag}}}} :- pages : {{$U}},
        $U : {{*$Card@{{$Line@~"” by $Author (about)"}}}}, $Text in extract($Line, "“.*”"),
        optional($Card : {{Tags=>{{$Tag<>}}}})
    """
    lines = (data / "pages/quotes/quotesdb.jl").read_text(encoding="utf-8").splitlines()
    stored = [json.loads(line) for line in lines]
    expected = [(" ".join(q["text"].split()), q["author"]["name"], q["tags"]) for q in stored]
    assert len(expected) == 100
    assert [tuple(row.values()) for row in htmlqs.query(query)] == expected


def test_books_with_and_without_selectors(data):
    path = data / "pages/books/index.html"
    expected = [
        {
            "Title": card.xpath("h3/a/@title")[0],
            "Link": urljoin(path.as_uri(), card.xpath("h3/a/@href")[0]),
            "Price": card.xpath('.//p[@class="price_color"]/text()')[0],
        }
        for card in html.fromstring(path.read_text(encoding="utf-8")).xpath("//article")
    ]
    assert len(expected) == 20
    assert list(ask("{*$Title<$Link>=>{$Price@~£}}", path)) == expected
    by_selectors = """$_Card in css($_U, "article.product_pod"), $_A in css($_Card, "h3 a"),
        $Title = attr($_A, "title"), $Link = url($_A), $Price in css($_Card, ".price_color")"""
    assert list(ask(by_selectors, path)) == expected


@pytest.mark.parametrize(
    ("page", "label", "value"),
    [
        ("wiki/Java_(programming_language).html", "Designed by", "James Gosling"),
        ("wiki/Java_(programming_language).html", "First appeared", "1995; 21 years ago"),
        ("Mozilla.html", "Founder", "Netscape Communications Corporation"),
        ("Mozilla.html", "Founded", "February 28, 1998; 18 years ago"),
    ],
)
def test_infobox_fields(data, page, label, value):
    rows = ask(f"{{*{label}=>$_V}}, $V = text($_V)", data / "pages/wikipedia" / page)
    assert list(rows) == [{"V": value}]


def stated(value, names=()):
    """Each value of the expected JSON, under the names that lead to it."""
    if isinstance(value, list):
        return [found for member in value for found in stated(member, names)]
    if not isinstance(value, dict):
        text = " ".join((value if isinstance(value, str) else json.dumps(value)).split())
        return [
            (names, text.removeprefix("http://schema.org/").removeprefix("https://schema.org/"))
        ]
    return [
        found
        for key, member in value.items()
        if key != "@context"
        for found in stated(member, names if key == "properties" else (*names, key.lstrip("@")))
    ]


def given(item, names=()):
    if isinstance(item, List):
        return [found for member in item for found in given(member, names)]
    if isinstance(item, Attribute):
        return given(item.value, (*names, item.name))
    return [(names, text_of(item))]


def test_data_has_all_that_the_samples_state(data):
    pages = sorted((data / "pages/structured").glob("*/*.html"))
    assert len(pages) > 20
    assumed = {"microdata.object.html": "http://www.example.com/microdata/test"}
    for page in pages:
        base = assumed.get(page.name, "http://blog.example.com/progress-report")
        [(found,)] = ask("$D = data($_U)", page, base=base).results[0].rows
        ours = set(given(found))
        for expected in (page.with_suffix(".json"), page.with_suffix(".jsonld")):
            for names, text in (
                stated(json.loads(expected.read_bytes())) if expected.exists() else ()
            ):
                assert {(names, text), (names, urljoin(base, text))} & ours, (page.name, names)


def test_data_is_matched_like_a_page(data):
    query = "data($_U) : {*{type=>Product, name=>$Name, offers=>{price=>$Price}}}, $Price > 100"
    rows = ask(query, data / "pages/structured/schema.org/product.html")
    assert list(rows) == [{"Name": "Executive Anvil", "Price": "119.99"}]


def test_main_leaves_out_the_navigation(data):
    page = data / "python/library/aifc.html"

    def labels(source):
        return {row["L"] for row in ask(source + " : {*$_L<>}, $L = text($_L)", page)}

    assert {"PEP 594", "Report a Bug"} <= labels("$_U")
    assert {"PEP 594", "Report a Bug"} & labels("main($_U)") == {"PEP 594"}


def test_section_is_what_a_link_points_to(data):
    query = (
        """{*track_counts<$_U>}, section($_U) : {~"$Name ($Type)"=>~"parameter is $Default by"}"""
    )
    rows = ask(query, data / "postgres/runtime-config-autovacuum.html")
    assert list(rows) == [{"Name": "track_counts", "Type": "boolean", "Default": "on"}]
