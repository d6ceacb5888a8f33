"""WARC files to test with."""

from io import BytesIO
from random import Random

from warcio.warcwriter import WARCWriter

from htmlqs.repository import Repository
from tests.servers import page

OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
BINARY = b"HTTP/1.1 200 OK\r\nContent-Type: application/octet-stream\r\n\r\n"


def archive(path, responses, year=2020):
    """A response is its bytes, or the URL of an earlier one to revisit."""
    digests = {}
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=path.suffix == ".gz")
        for url, data in responses.items():
            if isinstance(data, str):
                record = writer.create_revisit_record(url, digests[data], data, "2020-01-01")
            else:
                record = writer.create_warc_record(url, "response", BytesIO(data), len(data))
            record.rec_headers.replace_header("WARC-Date", f"{year}-01-01T00:00:00Z")
            writer.write_record(record)
            digests[url] = record.rec_headers.get_header("WARC-Payload-Digest")
    return path


def titled(name, count, size=300):
    """Pages whose text does not compress to nothing."""
    noise = Random(name).randbytes
    return {
        f"http://{name}/{n}": OK + b"\r\n" + page(f"{name} {n}", text=noise(size).hex()).encode()
        for n in range(count)
    }


def varied(path, name):
    """Pages, a WARC file among them whose records look like this one's, and other awkward kinds."""
    pages = list(titled(name, 40).items())
    inner = archive(path, titled("inner.test", 30)).read_bytes()
    noise = Random(0).randbytes(40_000)  # So that gzip stores what lies between as it is.
    others = {
        f"http://{name}/inner": BINARY + noise + inner + noise,
        f"http://{name}/again": f"http://{name}/0",
        f"http://{name}/moved": b"HTTP/1.1 301 Moved\r\nLocation: /1\r\n\r\n",
        f"http://{name}/short": OK + b"Content-Length: 900\r\n\r\n<title>Cut</title>",
        "http://everywhere.test/": OK + b"\r\n" + page(name).encode(),
    }
    return archive(path, dict(pages[:20]) | others | dict(pages[20:]))


def spoil(path, at):
    data = path.read_bytes()
    path.write_bytes(data[:at] + b"\xff" * 40 + data[at + 40 :])


def held(path):
    """All that a repository has from WARC files, in the order in which it was stored."""
    with Repository(path) as repository:
        return repository.database.rows(
            "SELECT url, variant, final_url, status, content_type, size, fetched, stamp, json, "
            "body FROM pages LEFT JOIN exchanges AS e ON e.page = id "
            "LEFT JOIN bodies AS b ON b.page = id ORDER BY id"
        )
