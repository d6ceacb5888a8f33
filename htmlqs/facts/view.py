"""What a query can see of a page, so that the rest need not be converted or sent to Prolog.

`{Title=>$T, *Adult fare=>$F}` sees the page's title and the attributes named "Adult fare".
"""

from typing import NamedTuple


class Phrase(NamedTuple):
    """Words that a name, or a link's label, must hold. They are spelt as the query has them."""

    words: tuple[str, ...]
    is_label: bool = False
    #: The name is these words and no more.
    is_whole: bool = False


class MarkupCall(NamedTuple):
    """A call such as `css($U, "h1")` that can be answered as soon as its page is parsed."""

    name: str
    arguments: tuple[str, ...]
    #: The call whose elements it is asked of. None if it is asked of the page.
    within: "MarkupCall | None" = None
    #: What the query can see of the result, if not all.
    view: "View | None" = None
    #: Earlier ways to the same value, as in `one(a, b)`. It is left if one finds anything.
    unless: "tuple[MarkupCall, ...]" = ()
    #: For `data`: a script matters only if it has all the `keyed` texts of one of these, if any.
    clues: tuple[tuple[str, ...], ...] = ()

    @property
    def key(self) -> str:
        inner = self.within and self.within.key, self.view and self.view.key, self.clues
        return repr((self.name, self.arguments, *inner, [call[:2] for call in self.unless]))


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
    #: The words by which all of `names` and `labels` can be found in a page's markup. None if
    #: some have no words, or if the query reads more at the top than `Title`.
    phrases: frozenset[Phrase] | None = None
    #: Each comes after the one that it is `within`.
    calls: tuple[MarkupCall, ...] = ()
    #: Terms are matched only against elements. A page's facts are needed only if one links to it.
    only_if_linked: bool = False

    @property
    def only_title_and_links(self) -> bool:
        """True if the query reads no attribute but `Title`, at the top."""
        return not (self.whole or self.names or self.exact) and self.top_names <= {"title"}

    @property
    def key(self) -> str:
        """The same text in every process, for views that cut the same facts."""
        keys = self.names, self.top_names, self.labels, map(tuple, self.phrases or ())
        return repr((self.whole, self.exact, *(sorted(each) for each in keys)))


WHOLE = View(whole=True)
