"""WQL's words and symbols: the one list, for the parser and for the editors that colour it."""

RELAXATIONS = ("s_like", "cooccurrence", "co_occurrence")
SET_WORDS = {
    **dict.fromkeys(("subset", "subseteq"), "⊆"),
    **dict.fromkeys(("superset", "superseteq", "supseteq"), "⊇"),
    "proper_subset": "⊂",
    "proper_superset": "⊃",
}
SYMBOLS = ("=", "!=", "<", "<=", ">", ">=", "⊂", "⊆", "⊃", "⊇")
RELATIONS = ("left", "right", "above", "below")
OPERATOR_WORDS = (
    *("contains", "mentions", "like", "before", "after", "within"),
    *("is", "is_a", "s_like", "i_like", "to", *RELATIONS, *SET_WORDS),
)
CLAUSES = ("From", "Where", "Group by", "Having", "Order by", "Limit")
RESERVED = {
    *("select", "from", "where", "group", "group_by", "having", "order", "order_by", "limit"),
    *("and", "or", "not", "in", "of", "as", "asc", "desc", "depth", *OPERATOR_WORDS),
}
