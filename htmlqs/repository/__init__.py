"""Pages, their models and their indexes, kept in one SQLite file."""

from htmlqs.repository.store import Listed, Repository, Stats

__all__ = ["Listed", "Repository", "Stats"]
