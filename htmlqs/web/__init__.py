"""`htmlqs serve`: a page on loopback for building queries by pointing. It has no query logic."""

from htmlqs.web.server import Server

__all__ = ["Server"]
