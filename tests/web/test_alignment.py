"""A value in the tree is tied to its own element, and not to another with the same words."""

from htmlqs.readers.html.document import Document
from htmlqs.readers.html.page import convert
from htmlqs.web.pointing.alignment import Alignment, texts_in

PAGE = """<title>Ports</title><h1>Ports</h1>
<p id="a"><b>Fare:</b> £32<p hidden>£32<p id="b">Child: £16<p id="c"><b>Return:</b> £32
<p id="d">Sails <i>daily</i> from Dover<p id="e">Dover"""


def test_texts_that_are_repeated_split_or_joined_find_their_elements():
    model = convert(PAGE, "https://ferry.test/").model
    document = Document(PAGE, "https://ferry.test/")
    found = Alignment(model, document)
    ids = [(text, document.elements[found[path]].id) for path, text in texts_in(model)]
    assert [each for each in ids if each[1]] == [
        ("£32", "a"),
        ("Child", "b"),
        ("£16", "b"),
        ("£32", "c"),
        ("Sails daily from Dover", "d"),
        ("Dover", "e"),
    ]
