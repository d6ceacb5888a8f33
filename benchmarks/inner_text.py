"""Compare the model's lines with the lines that Chromium shows: python -m benchmarks.inner_text

Each page of a sample of real sites is opened with scripts and the network off, and its `innerText`
is cut into lines and cells. A line agrees if the other side has the same letters and digits as one
line. Words are compared too, which shows what is lost or added wherever the lines break.

The two are not meant to agree wholly. The model keeps closed menus and tabs, an image's `alt`, and
a control's label; and Chromium's text has what is off the screen, and every button.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from benchmarks.inputs import real_sites
from htmlqs.crawl.render.browser import find_chromium
from htmlqs.model.objects import Attribute, Embed, Link, List, Object, text_of
from htmlqs.readers.html import convert
from htmlqs.readers.html.source import decode

PAGES = 40
COLUMN, NAME = "\0", "\1"


def sample(held_out: bool) -> list[Path]:
    """One page each of 40 sites. The two samples share no site, and have all kinds of site."""
    chance = Random(1)
    found: list[Path] = []
    for kind, count in (("details", 6), ("lists", 9), ("recipes", PAGES - 15)):
        sites = sorted(path for path in (real_sites() / "taught" / kind).iterdir())
        chance.shuffle(sites)
        found += [min(site.rglob("*.html")) for site in sites[held_out::2][:count]]
    return found


def shown_texts(paths: list[Path]) -> Iterator[str]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        context = browser.new_context(java_script_enabled=False, offline=True)
        context.route("**/*", lambda route: route.abort())
        for path in paths:
            tab = context.new_page()
            html = decode(path.read_bytes(), path.as_uri())
            tab.set_content(re.sub("(?i)http-equiv=", "data-equiv=", html))  # No refresh.
            yield tab.evaluate("document.body.innerText")
            tab.close()


def lines_of(item: Object, columns: set[str]) -> Iterator[str]:
    """A name starts with `NAME`; a column's, which the page has once, with `COLUMN`."""
    if isinstance(item, Attribute):
        name, inner = text_of(item.name), list(lines_of(item.value, columns))
        if item.joint is None and (name in ("Title", "Image", "Frame", "Action", "Method")):
            return
        if name == "Menu" and isinstance(menu := item.value, List) and item.joint is None:
            options = [*lines_of(menu.items[-1], set())]  # Chromium lists them all, one a line.
            yield from (text_of(menu.items[0]), *options)
        elif item.joint is None and name not in columns:
            yield from inner
        elif item.joint is None:
            yield from (COLUMN + name, *inner)
        else:
            yield from (NAME + name, *inner)
    elif isinstance(item, List) and item.line is None:
        for member in item.items:
            yield from lines_of(member, columns)
    elif isinstance(item, Link):
        if not isinstance(item, Embed):
            yield from lines_of(item.label, columns)
    else:
        yield text_of(item)


def key(line: str) -> str:
    return "".join(re.findall(r"[^\W_]+", line.casefold()))


def model_lines(path: Path, shown: set[str]) -> list[str]:
    """The model does not say if a name shared its value's line, so either way is taken."""
    page = convert(path.read_bytes(), path.as_uri())
    columns = {text_of(slot) for table in page.tables for row in table.grid[:3] for slot in row}
    found = [*lines_of(page.model, columns)]
    lines = [line[1:] for line in dict.fromkeys(found) if line[:1] == COLUMN]
    rest = [line for line in found if line[:1] != COLUMN]
    for line in reversed(rest):
        joined = f"{line[1:]} {lines[-1]}" if line[:1] == NAME and lines else ""
        if joined and key(joined) in shown:
            lines[-1] = joined
        else:
            lines.append(line.lstrip(NAME))
    return [line for line in lines if key(line)]


def words(lines: list[str]) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", " ".join(lines).casefold()))


def shares(ours: Counter[str], theirs: Counter[str]) -> tuple[float, float]:
    both = (ours & theirs).total()
    return both / (theirs.total() or 1), both / (ours.total() or 1)


def report(paths: list[Path], texts: list[str], verbose: bool) -> str:
    rows = []
    for path, text in zip(paths, texts, strict=True):
        theirs = [line for line in re.split("[\n\t]", text) if key(line)]
        ours = model_lines(path, {*map(key, theirs)})
        ours_keys, their_keys = Counter(map(key, ours)), Counter(map(key, theirs))
        rows.append((*shares(ours_keys, their_keys), *shares(words(ours), words(theirs))))
        if verbose:
            print(f"## {path}", *(f"{share:.2f}" for share in rows[-1]))
            for mark, lines, other in (("-", theirs, ours_keys), ("+", ours, their_keys)):
                print(mark, [line[:70] for line in lines if key(line) not in other])
    means = [f"{sum(column) / len(rows):.1%}" for column in zip(*rows, strict=True)]
    return ("Chromium's lines in the model {}, the model's in Chromium {}; words {} and {}").format(
        *means
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", action="store_true", help="list the lines that differ")
    verbose = parser.parse_args().v
    for name, held_out in (("tuned on", False), ("held out", True)):
        paths = sample(held_out)
        print(f"{name}: {report(paths, [*shown_texts(paths)], verbose and not held_out)}")


if __name__ == "__main__":
    main()
