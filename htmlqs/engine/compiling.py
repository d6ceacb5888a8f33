"""Compile a program as a user gave it: with paths to find, and Python values as parameters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from os import PathLike, fsdecode
from typing import Any

from htmlqs.compiler import Compiled, compile_program
from htmlqs.crawl.addresses import WEB, address, locate, without_user
from htmlqs.errors import UsageError
from htmlqs.model.objects import Attribute, Gathered, Link, List, Object
from htmlqs.rules.form import Program
from htmlqs.urls import normalise

_guard: ContextVar[Callable[[str], object] | None] = ContextVar("guard", default=None)


@contextmanager
def guarding(guard: Callable[[str], object]) -> Iterator[None]:
    """On this thread, show `guard` each address that a query writes, so that it can refuse it."""
    token = _guard.set(guard)
    try:
        yield
    finally:
        _guard.reset(token)


def compile_query(
    program: Program, params: Mapping[str, object], show: Sequence[str], **settings: Any
) -> Compiled:
    """As `compile_program`, whose settings it takes."""
    values = {
        name: value for name, value in as_objects(params).items() if name not in program.filled
    }
    with_password: dict[str, str] = {}

    def find(written: str, must_exist: bool) -> str:
        if guard := _guard.get():
            guard(written)
        url = address(written) if must_exist else locate(written)
        if url.startswith(WEB) and without_user(written) != written:
            with_password[url] = normalise(written) or url
        return url

    # A password goes to the fetcher, and stays out of clauses and answers.
    compiled = compile_program(program, find, values, show, **settings)
    return compiled._replace(named=[with_password.get(url, url) for url in compiled.named])


def as_objects(params: Mapping[str, object]) -> dict[str, Object]:
    """Python's values as objects, by their names without `$`."""
    return {name.removeprefix("$"): _as_object(name, value) for name, value in params.items()}


def _as_object(name: str, value: object) -> Object:
    if isinstance(value, str | Link | Attribute | List):
        return value
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        if Decimal(value).is_finite():
            return value
    elif isinstance(value, PathLike):
        return fsdecode(value)
    elif isinstance(value, list | tuple | set | frozenset):
        members = [_as_object(name, member) for member in value]
        return Gathered(members if isinstance(value, Sequence) else sorted(members, key=repr))
    elif hasattr(value, "isoformat"):
        return str(value.isoformat())
    raise UsageError(f"{name} is set to {value!r}, which is not a text, number, date or list")
