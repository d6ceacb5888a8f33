"""Data files at one and ten times the size, and what a prepared query adds to conversion.

python -m benchmarks.sources
"""

import json
import tempfile
import time
from pathlib import Path

import htmlqs
from benchmarks.timing import Command

PAGE = Path(__file__).resolve().parent.parent / "samples/ferry/routes/calais.html"
QUERY = "{*{sku=>$S, stock=>$_N}}, $_N > 997"


def item(number: int) -> dict[str, object]:
    note = f"Item {number} of the catalogue, in oak or ash, sent within three days. " * 2
    return {"sku": f"K-{number:07}", "stock": number % 1000, "price": "£4.20", "note": note}


def csv_file(folder: Path, rows: int) -> Path:
    lines = (",".join(f'"{cell}"' for cell in item(n).values()) for n in range(rows))
    (path := folder / f"{rows}.csv").write_text("\n".join([",".join(item(0)), *lines]), "utf-8")
    return path


def json_file(folder: Path, rows: int) -> Path:
    (path := folder / f"{rows}.json").write_text(json.dumps({"items": [*map(item, range(rows))]}))
    return path


def milliseconds(call, times: int = 500) -> float:
    call()
    start = time.perf_counter()
    for _ in range(times):
        call()
    return (time.perf_counter() - start) / times * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for make, rows in (csv_file, 100_000), (json_file, 220_000):
            for count in rows // 10, rows:
                path = make(Path(scratch), count)
                took = Command(["htmlqs", "query", QUERY, path, "--format", "csv"]).time()
                assert took.output.count("K-") == count // 500
                size = path.stat().st_size / 1e6
                print(f"{path.name}, {size:.0f} MB: {took.seconds:.2f} s, {took.megabytes:.0f} MB")
    html = PAGE.read_bytes()
    with htmlqs.prepare("{Title=>$T, *Adult fare=>$F}") as fares:
        asking = milliseconds(lambda: [*fares(html)])
    converting = milliseconds(lambda: htmlqs.convert(html))
    print(f"a prepared query: {asking:.2f} ms, of which conversion is {converting:.2f} ms")


if __name__ == "__main__":
    main()
