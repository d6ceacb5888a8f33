"""A very long list is written, and taken by Prolog, in batches that change no answer."""

import pytest

import htmlqs
from htmlqs.facts import page
from htmlqs.facts.page import PageFacts
from htmlqs.facts.view import View
from htmlqs.readers.html import convert

ROWS = "".join(f"<tr><td>k{n}\\'é<td><a href={n}>{n},5</a>" for n in range(30))
HTML = (
    f"<h2>A</h2><table><tr><th>Id<th>Mass{ROWS}</table>" * 2 + "<h2>B</h2><p>End: <pre>x\ny</pre>"
)


@pytest.mark.parametrize(
    "view", [View(whole=True), *(View(names=frozenset([name])) for name in ("id", "a", "end"))]
)
def test_batches_only_add_line_breaks(view, monkeypatch):
    model = convert(HTML, "http://site.test/").model
    plain = PageFacts.of(model).cut(view)
    monkeypatch.setattr(page, "_LONGEST", 10)
    monkeypatch.setattr(page, "_BATCH", 7)
    facts = PageFacts.of(model)
    assert facts.text.count("\n") == 12
    assert facts.cut(view).replace("\n", "") == plain


def test_prolog_has_every_member_of_long_lists(tmp_path):
    count = page._LONGEST + page._BATCH + 1
    items = "".join(f"<li>{n}" for n in range(count))
    for name in "ab":
        (tmp_path / f"{name}.html").write_text(
            f"<h1>{name}\\'</h1><ul>{items}</ul><ol>{items}</ol>"
        )
    answers = htmlqs.query("$U : {$H=>{{$_N}}}, $H != Title, $Sum = sum($_N)", str(tmp_path))
    assert sorted((row["H"], row["Sum"]) for row in answers) == [
        (f"{name}\\'", count * (count - 1)) for name in "ab"
    ]
