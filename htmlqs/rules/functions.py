"""The registry of functions: all that any part of the system knows about each one.

The parsers, the compiler, the engine, completion and the manual's list all read it. To add a
function, add a row here and write it where its `Kind` says. For example,

    Function("reverse(text)", "the text backwards")

is computed by `fn_reverse/2` in `prolog/values/functions.pl`. Then run
`python tests/test_functions_page.py`, which rewrites the list in the manual.
"""

import re
from typing import Literal, NamedTuple, TypeAlias

#: Where a function is written. In Prolog, its result is the last argument.
#:
#: - `value`: `fn_NAME`, in a module that `prolog/runtime.pl` exports.
#: - `test`: the same with no result, so that it stands as a condition.
#: - `page`: `page_NAME` in `prolog/site/pages.pl`, from what is known of an opened page.
#: - `contents`, `graph`: the file of that name in `prolog/site/`.
#: - `python`: the function NAME in `engine/functions/`, in the module that `written_in` names.
#:   It takes objects, and gives an object, or None where it has no value.
#: - `markup`: `engine/functions/markup.py`, which has the page's markup.
#: - `corpus`, `picture`: the method NAME of `engine/functions/services.py`, which has the indexes
#:   and the pictures. A `corpus` function of a `url` is asked about many pages at a time.
Kind: TypeAlias = Literal[
    "value", "test", "page", "contents", "graph", "python", "markup", "corpus", "picture"
]


class Function(NamedTuple):
    """In a signature, `[, x]` may be left out and `...` is any number more, passed as one list."""

    signature: str
    summary: str
    kind: Kind = "value"
    #: The Prolog predicate, if it is not named as its kind says; or the Python module.
    written_in: str = ""
    #: It can make a value that no page holds, so a recursive rule that calls it may never end.
    grows: bool = False
    #: Its result is never a URL or a link, so matching a term against it opens no page.
    gives_no_link: bool = False
    #: Its result is elements of a page. A `markup` function reads those, and opens no link in them.
    gives_elements: bool = False
    #: It gives the first value that one argument alone would give, so later ones can be skipped.
    lazy: bool = False
    #: With this many arguments or fewer, its result depends on where the first stands in its page.
    by_place: int = 0

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    @property
    def parameters(self) -> list[str]:
        """The names of the required arguments."""
        if "(" not in self.signature:  # An operator.
            return re.findall(r"\b[ab]\b", self.signature)
        required = self.signature.partition("(")[2].partition("[")[0].rstrip(")")
        return required.removesuffix(", ...").split(", ")

    @property
    def least(self) -> int:
        return len(self.parameters)

    @property
    def most(self) -> int | None:
        return None if "..." in self.signature else self.least + self.signature.count("[,")

    @property
    def predicate(self) -> str:
        return self.written_in or f"{'page' if self.kind == 'page' else 'fn'}_{self.name}"

    @property
    def is_pure(self) -> bool:
        """True if it needs nothing but its arguments, so that no unread page can make it fail."""
        return self.kind in ("value", "test", "python")

    @property
    def needs_python(self) -> bool:
        """True if plain `swipl` cannot answer it."""
        return self.kind not in ("value", "test", "page")

    @property
    def opens_page(self) -> bool:
        """True if its first argument is opened as a page."""
        return not self.is_pure and self.parameters[0] in ("url", "source", "element", "form")

    @property
    def inventory(self) -> bool:
        """True if it reads the inventories of pages, which are then made along with the models."""
        return self.kind in ("contents", "graph", "corpus")

    @property
    def route(self) -> str:
        """How `prolog/services.pl` gets its answer."""
        return "each_page" if self.kind == "corpus" and self.opens_page else self.kind


_ROWS = (
    # Pieces of objects.
    Function("text(object)", "what a reader would copy"),
    Function("label(link)", "a link's label"),
    Function("url(link)", "a link's URL, or the web address that a text spells"),
    Function("name(attribute)", "an attribute's name"),
    Function("value(attribute)", "an attribute's value"),
    Function(
        "coalesce(object, ...)", "the first argument that has a value and is not empty", lazy=True
    ),
    Function(
        "one(object, ...)",
        "the first text among the members of the first argument that has one",
        written_in="one_text",
        lazy=True,
    ),
    Function(
        "all(object, ...)",
        "all the texts of that argument's members, in order and with repeats",
        written_in="all_texts",
        lazy=True,
    ),
    Function("filled(object)", "holds if the object is not empty", "test", "filled"),
    # Numbers and dates.
    Function(
        "number(text[, unit])",
        "the number that a text says, without its currency or unit; or converted to the unit given",
    ),
    Function(
        "date(text[, order])",
        "the date that a text says, in ISO 8601; the order is dmy, mdy or ymd",
    ),
    Function(
        "moment(text)",
        "a date that the query spells out, month first, or `today` or `now`; else a mistake",
        gives_no_link=True,
    ),
    Function("round(number[, places])", "the number rounded, with halves away from zero"),
    Function("abs(number)", "the number without its sign"),
    # Texts.
    Function("lower(text)", "the text in lower case"),
    Function("upper(text)", "the text in upper case"),
    Function("trim(text)", "the text without the spaces at its ends"),
    Function("length(text)", "how many characters the text has"),
    Function("concat(text, ...)", "the texts, one after another", grows=True),
    Function(
        "replace(text, regex, replacement)",
        "the text with every match replaced; $1 or \\1 in the replacement is a group",
        grows=True,
    ),
    Function("extract(text, regex)", "a list of every match, or of its first group"),
    Function("split(text[, separator])", "a list of the pieces between separators, or of words"),
    Function("parts(text)", "a list of the parts of a line, split at commas and semicolons"),
    Function(
        "join(list[, separator])", "the members' texts, with the separator or commas", grows=True
    ),
    # Lists and sets.
    Function(
        "range(first, last[, step])",
        "a list of the whole numbers from first to last, both included",
        grows=True,
    ),
    Function("size(list)", "how many members the list has"),
    Function(
        "position(item[, list])",
        "the item's place, from 1, in the list given or else in the list where it was matched",
        by_place=1,
    ),
    Function("first(list)", "the first member"),
    Function("last(list)", "the last member"),
    Function("nth(list, place)", "the member at that place, from 1"),
    Function("union(set, set)", "the members of either set", grows=True),
    Function("intersection(set, set)", "the members of both sets"),
    Function("difference(set, set)", "the members of the first set that the second lacks"),
    Function(
        "subset(set, set)", "holds if the first set is within the second", "test", "subset_of"
    ),
    # Picking values that have no name.
    Function(
        "lines(object)",
        "a list of the lines that a reader sees, without pictures",
        gives_no_link=True,
    ),
    Function(
        "between(texts, before, after)",
        'of each text, what stands between the two; "" is its start or end',
        gives_no_link=True,
    ),
    Function(
        "part(texts, regex)",
        "of each text, the first match, or its first group",
        gives_no_link=True,
    ),
    Function(
        "values(object, name, ...)",
        "a list of the nearest values of that name or type; a further name looks in those",
    ),
    Function("urls(object)", "a list of the addresses of its links and images"),
    Function(
        "after(source[, label])",
        "a list of what follows the label: the rest of its line, or the next item; "
        "with no label, the lines after an element, up to the next like it",
        "markup",
        gives_elements=True,
    ),
    Function(
        "under(source, heading)",
        "a list of the items that stand under the heading",
        "markup",
        gives_elements=True,
    ),
    Function(
        "following(element, selector)",
        "a list of what the selector finds after the element, up to the next like it",
        "markup",
        gives_elements=True,
    ),
    Function(
        "preceding(element, selector)",
        "the nearest element before this one that the selector finds",
        "markup",
        gives_elements=True,
    ),
    # URLs.
    Function("host(url)", "the host's name, without a port"),
    Function("path(url)", "the path, without the query or fragment"),
    Function("file(url)", "the last segment of the path"),
    Function("fragment(url)", "what follows the #"),
    Function("page(url)", "the URL without its fragment"),
    # Pages.
    Function("status(url)", "the page's HTTP status", "page"),
    Function("type(url)", "the page's media type", "page"),
    Function("title(url)", "the page's title", "page"),
    Function("modified(url)", "when the page last changed", "page"),
    Function("bytes(url)", "the page's size in bytes", "page"),
    Function("canonical(url)", "of a page's several addresses, the first that was read", "page"),
    Function(
        "main(url)",
        "the page without navigation, header, footer and sidebars",
        "markup",
        gives_no_link=True,
    ),
    Function("section(url)", "the part of the page that the URL's fragment points to", "markup"),
    Function("json(text)", "the value of a text in JSON", "python", "embedded"),
    Function("comments(url)", "what the markup in the page's comments would show", "markup"),
    Function(
        "data(url)",
        "the page's JSON-LD, microdata, OpenGraph, meta tags and the JSON in its scripts",
        "markup",
        gives_no_link=True,
    ),
    Function(
        "css(source, selector)",
        "a list of the elements that a CSS selector finds",
        "markup",
        gives_elements=True,
    ),
    Function(
        "headed(source, rows)",
        'the data tables, with these rows as their column headings: 2, 0 or "2-3"',
        "markup",
    ),
    Function("attr(element, name)", "an HTML attribute of an element that css() found", "markup"),
    Function(
        "submit(form[, values])",
        "the URL of the reply to a form, once filled in",
        "markup",
        by_place=2,
    ),
    # What a page holds. With an `id`, only what is in the object that has that Id.
    Function("tables(url[, id])", "the data tables, each with Id, Contents, Caption", "contents"),
    Function("rows(url[, id])", "their rows, each with Id, Contents, Row, Nested", "contents"),
    Function("columns(url[, id])", "their columns, with Column in place of Row", "contents"),
    Function("cells(url[, id])", "their cells, with both Row and Column", "contents"),
    Function("forms(url[, id])", "the forms, each with Id, Contents, Caption", "contents"),
    Function("links(url[, id])", "the links, each with Id, URL, Label, Image", "contents"),
    Function("images(url[, id])", "the images, each with Id, URL, Caption", "contents"),
    Function(
        "piece(url, id, row, column)",
        "a list of the row, column or cell with these numbers in a table or its part; 0 is all",
        "contents",
    ),
    Function("holds(url, id, id)", "1 if the second object is in the first, else 0", "contents"),
    # The sources, or the repository, and the links among them.
    Function("pages(prefix)", "a list of the pages whose URL starts with the text", "corpus"),
    Function(
        "linked(pages, fewest, most)",
        "a list of the pages that 0 or 1 to `most` links lead to from these",
        "graph",
    ),
    Function(
        "linking(pages, fewest, most)",
        "a list of the pages from which so many links lead to these",
        "graph",
    ),
    Function("addresses(pages)", "a list of the URLs that open these pages", "graph"),
    # Search and words.
    Function("search(words)", "a list of the pages that may mention the words", "corpus"),
    Function("mentions(url, words)", "1 if the page has the words, as with ~, else 0", "corpus"),
    Function("keywords(url)", "a list of the page's meta keywords and its words", "corpus"),
    Function("relevance(url, words, ...)", "how well the page fits the words, by BM25", "corpus"),
    Function("collected(url)", "when the page was fetched", "corpus"),
    Function("rank(url)", "the page's PageRank", "corpus"),
    Function("similar(word, n)", "the n nearest WordNet terms that the pages use", "corpus"),
    Function("cooccurring(word, n)", "the n words most tied to the word's pages", "corpus"),
    Function(
        "is_a(word, kind)", "1 if WordNet has the word under that kind, else 0", "python", "lexical"
    ),
    Function(
        "s_like(word, word)", "1 if the words are close in WordNet, else 0", "python", "lexical"
    ),
    # Pictures.
    Function("picture(image)", "its Format, Size, Width, Height and Metadata", "picture"),
    Function("likeness(image, image)", "how alike two pictures look, from 0 to 1", "picture"),
    Function("looks_like(image, image)", "1 if they are one picture, else 0", "picture"),
    Function("objects(image)", "a list of what a detector sees in the picture", "picture"),
    Function(
        "placed(object, relation, object)",
        "1 if the first is left, right, above or below the second, else 0",
        "python",
        "lexical",
    ),
)

FUNCTIONS: dict[str, Function] = {function.name: function for function in _ROWS}


def _operator(signature: str, summary: str, predicate: str) -> Function:
    return Function(signature, summary, "value", predicate, grows=True)


OPERATORS: dict[str, Function] = {
    "+": _operator("a + b", "the sum, or the date or time that much later", "fn_add"),
    "-": _operator(
        "a - b",
        "the difference, the days between two dates, or the date that much earlier",
        "fn_subtract",
    ),
    "*": _operator("a * b", "the product", "fn_multiply"),
    "/": _operator("a / b", "the exact quotient; none if b is 0", "fn_divide"),
    "mod": _operator("a mod b", "the remainder, with the sign of b", "fn_mod"),
    "neg": _operator("-a", "the number with the other sign", "fn_negate"),
}

AGGREGATES: dict[str, str] = {
    "count": "how many matches there are",
    "sum": "the exact sum of the numbers",
    "avg": "the mean of the numbers, or of the dates",
    "min": "the least number, or else the earliest date, or else the first text",
    "max": "the greatest number, or else the latest date, or else the last text",
    "stddev": "the sample standard deviation",
    "variance": "the sample variance",
    "cv": "the coefficient of variation: stddev over avg",
}


def lookup(name: str) -> Function | None:
    """A function or an operator. None for any other name, such as that of a user's predicate."""
    return FUNCTIONS.get(name) or OPERATORS.get(name)


def is_lazy(name: str) -> bool:
    return name in FUNCTIONS and FUNCTIONS[name].lazy
