"""Storing the responses of a WARC file."""

from collections.abc import Iterable

from htmlqs.repository.records import RAW
from htmlqs.repository.store import Repository
from htmlqs.repository.warc.reading import Capture


def store_captures(repository: Repository, variant: str, captures: Iterable[Capture]) -> None:
    """Store one file's responses under a variant of their own, in place of any there.

    The stamp of a page that the archive does not hold whole says what is wrong with it.
    """
    before = repository.setting("revision")
    changes = repository.changes()
    by_digest: dict[str, str] = {}
    for capture in captures:
        if capture.is_revisit:
            changes.write()
            body = _body(repository, by_digest.get(capture.digest, ""), variant)
            problem = "" if body else "the WARC file only refers to a copy in another"
            capture = capture.holding(body, problem)
        elif capture.digest and not capture.problem:
            by_digest[capture.digest] = capture.record.url
        record, exchange = capture.record, capture.exchange
        if capture.is_page:
            changes.put(record._replace(stamp=capture.problem), exchange, capture.body)
        else:
            changes.put(record, exchange)
            if capture.body is not None:
                changes.put(record._replace(variant=RAW + variant), exchange, capture.body)
        changes.write_if_due()
    changes.write()
    with repository.database.writing() as db:
        sql = "DELETE FROM pages WHERE variant IN (?, ?) AND revision <= ?"
        db.execute(sql, (variant, RAW + variant, before))


def _body(repository: Repository, url: str, variant: str) -> bytes:
    copies = repository.copies(url)
    first = copies.get(RAW + variant) or copies.get(variant)
    return (first and repository.body(first)) or b""
