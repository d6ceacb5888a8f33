"""Clicks, which come one to an example, are grouped into the records that a reader means."""

from htmlqs.assist.learn import Example, Lesson, Pick, synthesise
from htmlqs.readers.html.document import Document

URL = "https://manual.test/"


def test_two_clicks_in_one_term_of_a_list_give_every_term():
    terms = [("ABORT", "stop it"), ("BEGIN", "start a block"), ("COPY", "move data"), ("DO", "run")]
    items = "".join(f'<dt><span class="a">{a}</span> <span class="b">{b}</span>' for a, b in terms)
    page = Document(f"<h1>Commands</h1><dl>{items}</dl>", URL)
    picks = [Pick(page.number(node)) for node in page.elements[0].css("span")[2:4]]
    examples = [Example(URL, {name: pick}) for name, pick in zip("AB", picks, strict=True)]
    draft = synthesise(Lesson(examples), lambda _: page)
    assert [(row["A"], row["B"]) for row in draft.rows] == terms
