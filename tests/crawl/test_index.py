"""The word index rules out only pages that cannot match."""

import random

from htmlqs.crawl import Options, Pages, crawl
from htmlqs.facts.sieve import words
from tests.crawl.runs import read, write
from tests.servers import Reply, Site, page


def in_range(repository, text, *sources, **options):
    with Pages(repository, list(map(str, sources)), Options(**options)) as pages:
        return [url.rpartition("/")[2] for url in pages.range(words(text))]


def test_every_kind_of_text_is_indexed(repository, tmp_path):
    rich = "<h2>Café</h2><pre>one\ntwo\\new</pre><img alt=gull src=x><a href=y>O'Hara</a> Ωμέγα"
    crawl(repository, [str(write(tmp_path, {"rich.html": rich, "bare.html": page("Bare")}))])
    for text in "cafe", "two new", "gull image", "o'hara", "ωμεγα":
        assert in_range(repository, text) == in_range(repository, text, tmp_path) == ["rich.html"]
    assert in_range(repository, "gull bare") == in_range(repository, "NOT near") == []
    assert in_range(repository, "title") == ["bare.html", "rich.html"]


def test_a_changed_or_new_page_is_never_ruled_out(repository, tmp_path):
    crawl(repository, [str(write(tmp_path, {"a.html": page("Dover"), "b.html": page("Hull")}))])
    write(tmp_path, {"a.html": page("Calais"), "c.html": page("Calais")})
    assert in_range(repository, "calais", tmp_path) == ["a.html", "c.html"]
    assert in_range(repository, "calais") == ["a.html"]
    assert in_range(repository, "calais", parser="html5lib") == ["a.html", "b.html"]


def test_a_stale_web_page_is_never_ruled_out(repository):
    lasting = Reply(page("Hull"), headers={"Cache-Control": "max-age=600"})
    with Site({"/home": page("Home", "lasting"), "/lasting": lasting}) as site:
        crawl(repository, [site.at("home")])
    assert in_range(repository, "calais") == ["home"]
    assert in_range(repository, "calais", offline=True) == []


def test_the_index_is_built_when_a_query_on_the_repository_first_needs_it(repository, tmp_path):
    write(tmp_path, {"a.html": page("Dover"), "b.html": page("Hull")})
    read(repository, tmp_path, words={"dover"})
    assert repository.stats().indexed == 0
    assert len(read(repository, words={"dover"})[0]) == 2
    assert in_range(repository, "dover") == ["a.html"]


def test_the_index_agrees_with_a_plain_search_as_pages_change(repository, tmp_path):
    chance = random.Random(1)
    vocabulary = ["quay", "tide", "über", "1,234", "прилив", "fog"]
    held = {}
    for _ in range(6):
        changed = {f"{chance.randrange(12):02}.html": chance.sample(vocabulary, 3) for _ in "12345"}
        held |= changed
        write(tmp_path, {name: page("", text="<br>".join(has)) for name, has in changed.items()})
        crawl(repository, [str(tmp_path)])
        wanted = chance.sample(vocabulary, 2)
        expected = sorted(name for name, has in held.items() if set(wanted) <= set(has))
        assert in_range(repository, " ".join(wanted)) == expected
