"""What a user gives the learner: examples of the rows wanted, and pages to try ideas on."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from htmlqs.readers.html.document import Document

#: From this many examples on, they are taken for a saved result, of which some may be out of date.
MANY_EXAMPLES = 4


class Pick(NamedTuple):
    """A value that was pointed at, by the number of its element in the page's `Document`."""

    element: int
    #: The value is the address of the link or image, and not its text.
    address: bool = False
    #: The value is only this part of the element's text.
    text: str | None = None


#: A list is a field with several items. None says that the field is empty in this row.
Value: TypeAlias = str | Pick | Sequence[str | Pick] | None


class Example(NamedTuple):
    """Some of the values of one row. Nothing is known of the columns that it leaves out."""

    page: str
    values: Mapping[str, Value]
    #: The page with the list, if `page` is one that a record of that list links to.
    linked_from: str | None = None


class Lesson(NamedTuple):
    """Examples, and what the query is to range over. None leaves a choice to the learner."""

    examples: Sequence[Example]
    #: Other pages that the query will be run on.
    evidence: Sequence[str] = ()
    #: Values that their columns must not take.
    rejected: Sequence[Example] = ()
    #: A row for every record of a page, and not one row a page.
    records: bool | None = None
    next_pages: bool | None = None
    #: Rows from every page of the examples' kind that the site has.
    whole_site: bool = False
    #: A page for the query to name. Without one, it starts from the sources that it is run on.
    start: str | None = None


#: Opens a page. It gives None for one that cannot be read, or that is not HTML.
Reader: TypeAlias = Callable[[str], "Document | None"]
