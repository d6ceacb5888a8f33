"""Revisit records, by which a crawler says "the same body as before" in place of the body.

The earlier capture may be in the same file or, as with `wget --warc-dedup`, in another. So each
stored capture keeps its digest among its headers, and a revisit is stored until it can be matched.
"""

from collections.abc import Collection

from htmlqs.repository.changes import Changes
from htmlqs.repository.headers import by_name
from htmlqs.repository.records import RAW, Exchange, Record, pack
from htmlqs.repository.store import Repository

DIGEST, REFERS_TO = "warc-payload-digest", "warc-refers-to-target-uri"
#: The stamp of a revisit that is not yet matched, which is also why its page is unknown.
ELSEWHERE = "the WARC file only refers to a copy in another; name that file too"


def put_whole(
    changes: Changes, record: Record, exchange: Exchange, body: bytes | None, is_page: bool
) -> None:
    """Store a capture. The body of what is no page, such as a picture, is kept beside it."""
    changes.put(record, exchange, body if is_page else None)
    if body is not None and not is_page:
        changes.put(record._replace(variant=RAW + record.variant), exchange, body)


def put_matched(
    repository: Repository,
    changes: Changes,
    revisit: Record,
    exchange: Exchange,
    variants: Collection[str],
) -> bool:
    """Store a revisit with the body that it refers to, if one of these archives holds that."""
    wanted = by_name(exchange.headers)
    for variant, earlier in repository.copies(wanted[REFERS_TO]).items():
        held = variant.removeprefix(RAW) in variants and repository.exchange(earlier)
        same = held and by_name(held.headers).get(DIGEST) == wanted[DIGEST]
        if same and (body := repository.body(earlier)) is not None:
            content_type = revisit.content_type or earlier.record.content_type
            record = revisit._replace(content_type=content_type, size=len(body), stamp="")
            put_whole(changes, record, exchange, pack(body), not variant.startswith(RAW))
            return True
    return False


def match_revisits(repository: Repository, variants: Collection[str]) -> None:
    """Give the revisits in some stored archives the bodies that any of those archives hold."""
    changes = repository.changes()
    sql = "SELECT url, variant FROM pages WHERE stamp = ? ORDER BY id"
    for url, variant in repository.database.rows(sql, (ELSEWHERE,)):
        revisit = repository.copies(url).get(variant) if variant in variants else None
        if revisit and (exchange := repository.exchange(revisit)):
            put_matched(repository, changes, revisit.record, exchange, variants)
            changes.write_if_due()
    changes.write()
