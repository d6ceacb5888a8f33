"""WQL: SQL over documents and what they contain, lowered to the rules that HTML-QL has."""

import re
from collections.abc import Mapping

from htmlqs.errors import QueryError
from htmlqs.model.objects import Object
from htmlqs.rules.form import Program, variables

__all__ = ["is_wql", "parse"]

# In HTML-QL, `select` can only be a name, with a `:` or a `=>` after it, or start a path.
_OPENING = re.compile(r"""(?i)\ufeff?(\s|(--|%).*\n)*select(\s+[\w"“'*$]|["“*]|\s*\Z)""")
_HTML_QL = re.compile(r"""(?i)\s*select[\w ]*(=>|:)""")


def is_wql(text: str) -> bool:
    """True if a query is meant as WQL and not as HTML-QL, whether or not it is right."""
    return bool(_OPENING.match(text)) and not _HTML_QL.match(text)


def parse(text: str, origin: str = "query", params: Mapping[str, Object] | None = None) -> Program:
    """A query as rules. Raises `QueryError`, in which `origin` names the text."""
    from htmlqs.languages.wql.declare import declare
    from htmlqs.languages.wql.parameters import filled
    from htmlqs.languages.wql.parser import Parser
    from htmlqs.languages.wql.rows import lower
    from htmlqs.languages.wql.syntax import WqlError

    try:
        written = Parser(text).query()
        query = filled(written, params or {})
        rules, question = lower(declare(query))
    except WqlError as error:
        raise QueryError(error.mistakes, text, origin) from None
    spent = frozenset(variables(written)).difference(variables(query))
    return Program(rules, question, text, origin, spent)
