"""What to say when an optional part is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from htmlqs.errors import HtmlqsError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the imports of an optional part: turns their failure into how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"in htmlqs's source folder, run: pip install '.[{extra}]'"
        raise HtmlqsError(f"{error.name} is not installed; {advice}") from None
