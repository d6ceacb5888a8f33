"""The thesis's 15 queries give their expected output on the sample sites."""

import re
from pathlib import Path

import pytest

from htmlqs.languages.htmlql import parse
from htmlqs.readers.html import convert

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "samples"


def query_file(number):
    return SAMPLES / "thesis" / f"{number:02}.hql"


def test_example_1_copies_the_page(cli):
    copy = cli("query", "-f", query_file(1), encoding=None).stdout
    assert copy == query_file(1).with_suffix(".html").read_bytes()
    assert copy == (SAMPLES / "bibliography/about.html").read_bytes()


@pytest.mark.parametrize("number", range(2, 16))
def test_examples_give_their_expected_output(cli, number):
    sources = ["samples/atlas"] if number >= 12 else []
    output = cli("query", "-f", query_file(number), *sources).stdout
    expected = query_file(number).with_suffix(".cm").read_text("utf-8")
    assert output.replace(f"{ROOT.as_uri()}/", "") == expected


@pytest.mark.parametrize("number", range(1, 16))
def test_examples_are_as_the_thesis_prints_them(shared, number):
    thesis = (shared / "papers/html-qs-thesis.txt").read_text("utf-8")
    printed = re.findall(rf"```\s*(a{number} :.*?)```", thesis, re.DOTALL)[-1]
    ours = query_file(number).read_text("utf-8")
    assert re.sub(r"samples/\S+", "…", ours).split() == re.sub(r"http:\S+", "…", printed).split()
    assert [rule.name for rule in parse(printed).rules] == re.findall(r"(?m)^a\d+", printed)


@pytest.mark.parametrize("site", ["atlas", "bibliography", "ferry"])
def test_each_site_is_whole(site):
    """Following links from the index reaches every page, and nothing else."""
    pages = {path.as_uri(): path for path in (SAMPLES / site).rglob("*.html")}
    reached = [(SAMPLES / site / "index.html").as_uri()]
    for url in reached:
        links = convert(pages[url].read_bytes(), url).links
        reached += [link for link in dict.fromkeys(links) if link not in reached]
    assert sorted(reached) == sorted(pages)
