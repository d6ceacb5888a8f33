"""What is asked of the fetcher, and what it gives back."""

from collections.abc import Callable
from typing import NamedTuple

from htmlqs.repository.records import Exchange, Record, Stored


class Request(NamedTuple):
    url: str
    #: Whether the first address may be loopback or private.
    may_be_private: bool
    #: The stored copy, which the server is asked to confirm, and its headers.
    stored: Stored | None = None
    exchange: Exchange | None = None
    #: If given, a redirect is followed only where this allows.
    follows: Callable[[str], bool] | None = None
    #: Download the body whatever its type.
    raw: bool = False


class Response(NamedTuple):
    record: Record
    exchange: Exchange
    #: None unless it was a success, and wanted.
    body: bytes | None
    #: The server confirmed the stored copy.
    unchanged: bool = False
