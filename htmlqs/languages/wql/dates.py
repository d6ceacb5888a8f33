"""Conditions on dates. A date with no time is its whole day, in UTC."""

import re
from datetime import UTC, datetime, timedelta

from htmlqs.languages.wql.syntax import WqlError
from htmlqs.rules.form import Compare, Condition, Const, Either, Term

_AMERICAN = re.compile(r"(\d\d?)/(\d\d?)/(\d{4})")
_DAY = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)")


def _period(date: Const) -> tuple[datetime, timedelta]:
    """When a day or a second starts, and how long it is."""
    text = str(date.value).strip()
    day, second = timedelta(days=1), timedelta(seconds=1)
    now = datetime.now(UTC).replace(microsecond=0)
    try:
        if text.lower() in ("now", "today"):
            today = now.replace(hour=0, minute=0, second=0)
            return (now, second) if text.lower() == "now" else (today, day)
        if found := _AMERICAN.fullmatch(text):
            return datetime(int(found[3]), int(found[1]), int(found[2]), tzinfo=UTC), day
        if found := _DAY.fullmatch(text):
            return datetime(int(found[1]), int(found[2]), int(found[3]), tzinfo=UTC), day
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC), second if ":" in text else day
    except ValueError:
        message = f"{text!r} is no date; write YYYY-MM-DD or MM/DD/YYYY"
        raise WqlError(message, date.span) from None


def _moment(date: Const, start: datetime, later: timedelta, days: float) -> Const:
    try:
        moment = (start + later + timedelta(days=days)).astimezone(UTC)
    except OverflowError:
        moment = datetime.min if days < 0 else datetime.max
    return Const(moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z", date.span)


def as_date(date: Const) -> Const:
    """A date as written, in ISO 8601."""
    return _moment(date, _period(date)[0], timedelta(), 0)


def against_date(value: Term, operator: str, date: Const, days: float = 0) -> list[Condition]:
    """Compare a value with a date that is written out, and widened by some days on each side."""
    begins, length = _period(date)
    start, end = _moment(date, begins, timedelta(), -days), _moment(date, begins, length, days)
    tests = {
        "<": Compare("<", value, start, date.span),
        "<=": Compare("<", value, end, date.span),
        ">": Compare(">=", value, end, date.span),
        ">=": Compare(">=", value, start, date.span),
    }
    if operator == "!=":
        return [Either(((tests["<"],), (tests[">"],)), date.span)]
    return [tests[">="], tests["<="]] if operator == "=" else [tests[operator]]
