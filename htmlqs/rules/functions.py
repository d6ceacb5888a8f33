"""The table of functions, behind the manual's list, completion and errors for misspelt names."""

from typing import Literal, NamedTuple, TypeAlias

#: Who answers a call.
#:
#: - `value`: a predicate of `prolog/values/functions.pl`. Its last argument is the result.
#: - `test`: a predicate with no result, which stands as a condition.
#: - `page`: a predicate whose first argument is opened as a page.
#: - `host`: Python, which has the page's markup.
#: - `service`: `prolog/services.pl`, from pages' inventories, an index, WordNet or a picture.
Kind: TypeAlias = Literal["value", "test", "page", "host", "service"]


class Function(NamedTuple):
    """A function of `least` to `most` arguments.

    Where `most` is None it takes any number, and its predicate takes them as one list.
    """

    name: str
    signature: str
    summary: str
    least: int
    most: int | None
    predicate: str
    kind: Kind

    @property
    def parameters(self) -> list[str]:
        """The names of the required arguments. A service opens a `url` and reads an `image`."""
        return (
            self.signature.partition("(")[2].partition("[")[0].rstrip(")").split(", ")[: self.least]
        )


def _function(
    signature: str, summary: str, kind: Kind = "value", predicate: str | None = None
) -> Function:
    """A row of the table. In a signature, `[, x]` may be left out and `...` is any number more."""
    name, _, arguments = signature.partition("(")
    required = arguments.partition("[")[0].removesuffix(", ...)")
    most = None if "..." in arguments else arguments.count(",") + 1
    if predicate is None:
        predicate = {"value": f"fn_{name}", "page": f"page_{name}"}.get(kind, "")
    return Function(name, signature, summary, required.count(",") + 1, most, predicate, kind)


_OF_MODELS = (
    # Pieces of objects.
    _function("text(object)", "what a reader would copy"),
    _function("label(link)", "a link's label"),
    _function("url(link)", "a link's URL, or the web address that a text spells"),
    _function("name(attribute)", "an attribute's name"),
    _function("value(attribute)", "an attribute's value"),
    _function("coalesce(object, ...)", "the first argument that is not empty"),
    # Numbers and dates.
    _function("number(text)", "the number that a text says, without its currency or unit"),
    _function("date(text)", "the date that a text says, in ISO 8601"),
    _function("round(number[, places])", "the number rounded, with halves away from zero"),
    _function("abs(number)", "the number without its sign"),
    # Texts.
    _function("lower(text)", "the text in lower case"),
    _function("upper(text)", "the text in upper case"),
    _function("trim(text)", "the text without the spaces at its ends"),
    _function("length(text)", "how many characters the text has"),
    _function("concat(text, ...)", "the texts, one after another"),
    _function(
        "replace(text, regex, replacement)",
        "the text with every match replaced; $1 or \\1 in the replacement is a group",
    ),
    _function("extract(text, regex)", "a list of every match, or of its first group"),
    _function("split(text[, separator])", "a list of the pieces between separators, or of words"),
    _function("parts(text)", "a list of the parts of a line, split at commas and semicolons"),
    _function("join(list[, separator])", "the members' texts, with the separator or commas"),
    # Lists and sets.
    _function("size(list)", "how many members the list has"),
    _function(
        "position(item[, list])",
        "the item's place, from 1, in the list given or else in the list where it was matched",
    ),
    _function("first(list)", "the first member"),
    _function("last(list)", "the last member"),
    _function("union(set, set)", "the members of either set"),
    _function("intersection(set, set)", "the members of both sets"),
    _function("difference(set, set)", "the members of the first set that the second lacks"),
    _function(
        "subset(set, set)", "holds if the first set is within the second", "test", "subset_of"
    ),
    # URLs.
    _function("host(url)", "the host's name, without a port"),
    _function("path(url)", "the path, without the query or fragment"),
    _function("file(url)", "the last segment of the path"),
    _function("fragment(url)", "what follows the #"),
    _function("page(url)", "the URL without its fragment"),
    # Pages.
    _function("status(url)", "the page's HTTP status", "page"),
    _function("type(url)", "the page's media type", "page"),
    _function("title(url)", "the page's title", "page"),
    _function("modified(url)", "when the page last changed", "page"),
    _function("bytes(url)", "the page's size in bytes", "page"),
    _function("main(url)", "the page without navigation, header, footer and sidebars", "host"),
    _function("section(url)", "the part of the page that the URL's fragment points to", "host"),
    _function("data(url)", "the page's JSON-LD, microdata, OpenGraph and meta tags", "host"),
    _function("css(source, selector)", "a list of the elements that a CSS selector finds", "host"),
    _function("attr(element, name)", "an HTML attribute of an element that css() found", "host"),
    _function("submit(form[, values])", "the URL of the reply to a form, once filled in", "host"),
)

_OF_INVENTORIES = (
    # What a page holds. With an `id`, only what is in the object that has that Id.
    _function("tables(url[, id])", "the data tables, each with Id, Contents, Caption", "service"),
    _function("rows(url[, id])", "their rows, each with Id, Contents, Row, Nested", "service"),
    _function("columns(url[, id])", "their columns, with Column in place of Row", "service"),
    _function("cells(url[, id])", "their cells, with both Row and Column", "service"),
    _function("forms(url[, id])", "the forms, each with Id, Contents, Caption", "service"),
    _function("links(url[, id])", "the links, each with Id, URL, Label, Image", "service"),
    _function("images(url[, id])", "the images, each with Id, URL, Caption", "service"),
    _function(
        "piece(url, id, row, column)",
        "a list of the row, column or cell with these numbers in a table or its part; 0 is all",
        "service",
    ),
    _function("holds(url, id, id)", "1 if the second object is in the first, else 0", "service"),
    # The sources, or the repository, and the links among them.
    _function("pages(prefix)", "a list of the pages whose URL starts with the text", "service"),
    _function(
        "linked(pages, fewest, most)",
        "a list of the pages that 0 or 1 to `most` links lead to from these",
        "service",
    ),
    _function(
        "linking(pages, fewest, most)",
        "a list of the pages from which so many links lead to these",
        "service",
    ),
    _function("addresses(pages)", "a list of the URLs that open these pages", "service"),
    # Search and words.
    _function("search(words)", "a list of the pages that may mention the words", "service"),
    _function("mentions(url, words)", "1 if the page has the words, as with ~, else 0", "service"),
    _function("keywords(url)", "a list of the page's meta keywords and its words", "service"),
    _function("relevance(url, words, ...)", "how well the page fits the words, by BM25", "service"),
    _function("collected(url)", "when the page was fetched", "service"),
    _function("rank(url)", "the page's PageRank", "service"),
    _function("similar(word, n)", "the n nearest WordNet terms that the pages use", "service"),
    _function("cooccurring(word, n)", "the n words most tied to the word's pages", "service"),
)

_OF_MEANINGS = (
    _function("is_a(word, kind)", "1 if WordNet has the word under that kind, else 0", "service"),
    _function("s_like(word, word)", "1 if the words are close in WordNet, else 0", "service"),
    # Pictures.
    _function("picture(image)", "its Format, Size, Width, Height and Metadata", "service"),
    _function("likeness(image, image)", "how alike two pictures look, from 0 to 1", "service"),
    _function("looks_like(image, image)", "1 if they are one picture, else 0", "service"),
    _function("objects(image)", "a list of what a detector sees in the picture", "service"),
    _function(
        "placed(object, relation, object)",
        "1 if the first is left, right, above or below the second, else 0",
        "service",
    ),
)

FUNCTIONS: dict[str, Function] = {
    function.name: function for function in (*_OF_MODELS, *_OF_INVENTORIES, *_OF_MEANINGS)
}
#: The functions that read the inventories of pages.
INVENTORIED = frozenset(function.name for function in _OF_INVENTORIES)

_OPERATORS = (
    Function("+", "a + b", "the sum, or the date some days later", 2, 2, "fn_add", "value"),
    Function(
        "-",
        "a - b",
        "the difference, the days between two dates, or the date some days earlier",
        2,
        2,
        "fn_subtract",
        "value",
    ),
    Function("*", "a * b", "the product", 2, 2, "fn_multiply", "value"),
    Function("/", "a / b", "the exact quotient; none if b is 0", 2, 2, "fn_divide", "value"),
    Function("mod", "a mod b", "the remainder, with the sign of b", 2, 2, "fn_mod", "value"),
    Function("neg", "-a", "the number with the other sign", 1, 1, "fn_negate", "value"),
)

OPERATORS: dict[str, Function] = {operator.name: operator for operator in _OPERATORS}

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
