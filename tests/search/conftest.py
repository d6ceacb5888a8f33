import os

import pytest

import htmlqs
from htmlqs.search.wordnet import wordnet


@pytest.fixture
def site(tmp_path):
    """Writes pages from their names and bodies, and gives the folder."""
    folder = tmp_path / "site"
    folder.mkdir()

    def write(**bodies):
        for name, body in bodies.items():
            (folder / f"{name}.html").write_text(
                f"<!doctype html><meta charset=utf-8>{body}", "utf-8"
            )
        return folder

    return write


@pytest.fixture
def found():
    """The names of the pages that a search gives."""

    def search(words, *sources, **options):
        rows = htmlqs.query("$U in search($W)", *sources, params={"W": words}, **options)
        return sorted(row["U"].rpartition("/")[2].removesuffix(".html") for row in rows)

    return search


@pytest.fixture
def lexicon():
    try:
        return wordnet()
    except htmlqs.HtmlqsError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(error))
