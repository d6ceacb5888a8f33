"""The text of a query from the browser, in either language."""

from typing import Any

from htmlqs import htmlql
from htmlqs.engine.explain import explain
from htmlqs.errors import HtmlqsError, QueryError
from htmlqs.rules.form import Program


def language_of(text: str) -> str:
    return "WQL" if text.lstrip().lower().startswith("select ") else "HTML-QL"


def parsed(text: str) -> Program:
    return htmlql.parse(text, "query")


def checked(text: str) -> dict[str, Any]:
    """The query's language, and its Prolog or else what is wrong with it."""
    found: dict[str, Any] = {"language": language_of(text)}
    try:
        return found | {"prolog": explain(parsed(text), {})}
    except HtmlqsError as error:
        return found | described(error)


def described(error: HtmlqsError) -> dict[str, Any]:
    """An error for the page. The offsets of its mistakes count code points."""
    mistakes = error.mistakes if isinstance(error, QueryError) else ()
    return {
        "error": str(error),
        "mistakes": [{"message": message, **span._asdict()} for message, span in mistakes],
    }
