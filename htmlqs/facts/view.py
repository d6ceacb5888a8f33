"""What a query can see of a page."""

from typing import NamedTuple


class View(NamedTuple):
    """The whole page, or the attributes and links whose names and labels hold these coarse keys.

    `names` are wanted at any depth, `top_names` only among the page's own members. The empty key
    is held by every name and label.
    """

    whole: bool = False
    names: frozenset[str] = frozenset()
    top_names: frozenset[str] = frozenset()
    labels: frozenset[str] = frozenset()
    #: The query counts places or reads names, so a page's links and title alone will not do.
    exact: bool = False
    #: The query asks for tables, keywords or the like, which the same pass must therefore list.
    inventory: bool = False

    @property
    def only_title_and_links(self) -> bool:
        """True if the query reads no attribute but `Title`, at the top."""
        return not (self.whole or self.names or self.exact) and self.top_names <= {"title"}


WHOLE = View(whole=True)
