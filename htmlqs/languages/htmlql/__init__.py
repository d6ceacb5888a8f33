"""HTML-QL's syntax: from the text of a query to the rule form, and constants back to text."""

from htmlqs.languages.htmlql.parser import is_complete, parse
from htmlqs.languages.htmlql.spelling import constant, containing

__all__ = ["constant", "containing", "is_complete", "parse"]
