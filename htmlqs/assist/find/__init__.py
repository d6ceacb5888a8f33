"""Help in writing a query: from a value in a page to the queries that return it.

Candidates are never judged by rules of their own. Each one is run by the engine.
"""

from htmlqs.assist.find.paths import Path
from htmlqs.assist.find.picked import Scope, queries_at
from htmlqs.assist.find.words import Found, Offer, Place, find

__all__ = ["Found", "Offer", "Path", "Place", "Scope", "find", "queries_at"]
