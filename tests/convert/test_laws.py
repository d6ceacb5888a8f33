"""The three laws, on random markup and on real pages."""

import random

import pytest

from htmlqs.model.objects import text_of
from htmlqs.readers.html import convert
from htmlqs.readers.html.source import PARSERS, read_tree
from tests.convert.laws import check_laws, exact
from tests.convert.shapes import URL

SITES = ["factbook-2006", "factbook-2011", "factbook-2020", "pages", "postgres", "python", "sqlite"]
SITES += ["taught", "wikipedia-tables", "filings"]
WRAPPERS = [
    *("p", "div", "div class=c", "div class=c", "span", "b", "i", "code", "sup", "h1", "h3", "pre"),
    *("article", "nav", "ul", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary"),
    *("table", "tr", "td", "td", "th", "td colspan=2", "td rowspan=2", "caption", "tfoot", "form"),
    *("label", "span role=tooltip", "span hidden", "a href=LINK", "a href=#LINK"),
    *("s", "rt", "button type=button", "div style=display:flex", "span style=display:block"),
    *(
        "div style=font-weight:700",
        "span style=font-weight:400",
        "span class=sr-only",
        "div class=d",
    ),
]
LEAVES = ["WORD", " WORD ", "WORD: ", "WORD:", ": ", ", ", "<br>", "<img src=LINK alt=WORD>", "7"]
LEAVES += [
    "<a href=LINK><img src=LINK></a>",
    "<hr>",
    "<!--c-->",
    "Key: WORD",
    "<i aria-label=WORD></i>",
]


def random_page(seed):
    """Markup that is often misnested and unclosed, in which nearly every word is different."""
    chance = random.Random(seed)

    def markup(room):
        if not room or chance.random() < 0.3:
            return chance.choice(LEAVES)
        tag = chance.choice(WRAPPERS)
        start = f"<{tag}><tr><td>" if tag == "table" else f"<{tag}>"
        end = f"</{tag.split()[0]}>" * (chance.random() < 0.9)
        return start + "".join(markup(room - 1) for _ in range(chance.randint(0, 4))) + end

    parts = "".join(markup(4) for _ in range(3)).replace("LINK", "WORD").split("WORD")
    return "<!doctype html>" + "".join(f"{part}w{n}x" for n, part in enumerate(parts))


@pytest.mark.parametrize("batch", range(4))
def test_random_markup(batch):
    for seed in range(150 * batch, 150 * (batch + 1)):
        check_laws(random_page(seed), f"{URL}?seed={seed}")


def pages(data, site):
    """Browsers do not read UTF-32, and neither does the converter."""
    return [path for path in sorted((data / site).rglob("*.html")) if "utf-32" not in path.name]


def check_parsers_agree(path):
    source, url = path.read_bytes(), path.as_uri()
    usual, other = (convert(source, url, parser=parser) for parser in PARSERS)
    if exact(usual.model) != exact(other.model):
        # In a cell, html5lib does not open an unclosed link again for white space, as browsers do.
        links = {len(read_tree(source, url, None, parser)[0].css("a")) for parser in PARSERS}
        assert len(links) == 2 and set(usual.links) == set(other.links), url
        assert text_of(usual.model) == text_of(other.model), url


@pytest.mark.parametrize("site", SITES)
def test_a_sample_of_real_pages(data, site):
    sample = random.Random(1).sample(pages(data, site), 5)
    for path in sample:
        check_laws(path.read_bytes(), path.as_uri())
    check_parsers_agree(min(sample, key=lambda path: path.stat().st_size))


@pytest.mark.slow
@pytest.mark.parametrize("site", SITES)
def test_every_real_page(data, site):
    for path in pages(data, site):
        check_laws(path.read_bytes(), path.as_uri())


@pytest.mark.slow
@pytest.mark.parametrize("site", SITES)
def test_both_parsers_give_one_model(data, site):
    """html5lib is slow, and a large site has few templates, so some pages stand for the rest."""
    for path in pages(data, site)[:: 1 if site == "pages" else 8]:
        check_parsers_agree(path)
