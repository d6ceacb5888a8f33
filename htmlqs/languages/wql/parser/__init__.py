"""The grammar of WQL, by recursive descent.

Each reader adds to the one before it: `cursor`, `operands`, `conditions`, `clauses`.
"""

from htmlqs.languages.wql.parser.clauses import Parser

__all__ = ["Parser"]
