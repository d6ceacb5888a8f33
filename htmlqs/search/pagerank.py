"""PageRank, by power iteration."""

from collections.abc import Collection, Sequence

_DAMPING = 0.85
_TOLERANCE = 1e-10


def pagerank(targets: Sequence[Collection[int]]) -> list[float]:
    """The rank of each node, given the distinct nodes that each links to. The ranks sum to 1.

    A link from a node to itself is ignored, and a node with no links shares its rank among all.
    """
    count = len(targets)
    sources: list[list[int]] = [[] for _ in targets]
    degrees = [0] * count
    for node, others in enumerate(targets):
        for other in others:
            if other != node:
                sources[other].append(node)
                degrees[node] += 1
    ranks = [1 / count for _ in targets]
    change = float(count)
    while change > _TOLERANCE:
        shares = [rank / (degree or 1) for rank, degree in zip(ranks, degrees, strict=True)]
        stranded = sum(rank for rank, degree in zip(ranks, degrees, strict=True) if not degree)
        base = (1 - _DAMPING + _DAMPING * stranded) / count
        new = [base + _DAMPING * sum(map(shares.__getitem__, nodes)) for nodes in sources]
        change = sum(abs(a - b) for a, b in zip(new, ranks, strict=True))
        ranks = new
    return ranks
