"""Parse and check a query from the browser, in either language, and describe its mistakes."""

from typing import Any

from htmlqs.api.calls import explain, parse_query
from htmlqs.errors import HtmlqsError, Mistake, QueryError, Span
from htmlqs.languages.wql import is_wql
from htmlqs.rules.form import Program
from htmlqs.web.sources.confine import Outside


def parsed(text: str) -> Program:
    return parse_query(text, "query")


def checked(text: str) -> dict[str, Any]:
    """The query's language, and its Prolog or else what is wrong with it."""
    found: dict[str, Any] = {"language": "WQL" if is_wql(text) else "HTML-QL"}
    try:
        return found | {"prolog": explain(text)}
    except Outside as error:
        start = text.find(error.written)
        place = Span(start, start + len(error.written))
        marked = QueryError([Mistake(str(error), place)], text)
        return found | described(error if start < 0 else marked)
    except HtmlqsError as error:
        return found | described(error)


def described(error: HtmlqsError) -> dict[str, Any]:
    """An error for the page. The offsets of its mistakes count code points."""
    mistakes = error.mistakes if isinstance(error, QueryError) else ()
    return {
        "error": str(error),
        "mistakes": [{"message": message, **span._asdict()} for message, span in mistakes],
    }
