"""HTML-QL's syntax: from the text of a query to the rule form, and constants back to text."""

from htmlqs.htmlql.constants import constant, containing
from htmlqs.htmlql.parser import is_complete, parse

__all__ = ["constant", "containing", "is_complete", "parse"]
