"""Finds by what stands next to them: after a label, under a heading, before or after an element.

These go by the words that a reader sees and by the order of the page, so they keep working when a
site renames its classes. In `<b>Fare:</b> £32<h2>Ports</h2><ul><li>Dover<li>Calais</ul>`,
`after` "Fare" is £32, and `under` "Ports" are Dover and Calais.

Each function answers as `Document.select` does: with a list of elements' numbers and objects.
"""

from htmlqs.readers.html.neighbours.headings import is_prose, under
from htmlqs.readers.html.neighbours.labels import NAMING, after
from htmlqs.readers.html.neighbours.nodes import lines_in, spaced
from htmlqs.readers.html.neighbours.runs import following, preceding

__all__ = ["NAMING", "after", "following", "is_prose", "lines_in", "preceding", "spaced", "under"]
