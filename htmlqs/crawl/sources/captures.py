"""Storing the responses of a WARC file."""

from collections.abc import Iterable

from htmlqs.crawl.sources.revisits import DIGEST, ELSEWHERE, REFERS_TO, put_matched, put_whole
from htmlqs.repository.records import RAW, Exchange
from htmlqs.repository.store import Repository
from htmlqs.repository.warc.reading import Capture


def store_captures(repository: Repository, variant: str, captures: Iterable[Capture]) -> None:
    """Store one file's responses under a variant of their own, in place of any there.

    Of several captures of a URL the newest is kept, wherever it stands in the file. The stamp of
    a page that the archive does not hold whole says what is wrong with it.
    """
    before = repository.setting("revision")
    changes = repository.changes()
    newest: dict[str, float] = {}
    by_digest: dict[str, str] = {}
    for capture in captures:
        record, digest = capture.record, capture.digest
        if record.fetched < newest.get(record.url, record.fetched):
            continue
        newest[record.url] = record.fetched
        exchange = Exchange([*capture.exchange.headers, (DIGEST, digest)], [])
        if capture.refers_to:
            exchange.headers.append((REFERS_TO, by_digest.get(digest, capture.refers_to)))
            changes.write()
            if not put_matched(repository, changes, record, exchange, [variant]):
                changes.put(record._replace(stamp=ELSEWHERE), exchange)
        elif capture.is_page and capture.problem:
            changes.put(record._replace(stamp=capture.problem), exchange)
        else:
            put_whole(changes, record, exchange, capture.body, capture.is_page)
            if digest and capture.body is not None:
                by_digest[digest] = record.url
        changes.write_if_due()
    changes.write()
    with repository.database.writing() as db:
        sql = "DELETE FROM pages WHERE variant IN (?, ?) AND revision <= ?"
        db.execute(sql, (variant, RAW + variant, before))
