"""AutoScraper and Scrapling, taught by examples as `htmlqs learn` is.

    taught.py autoscraper|scrapling < task.json     prints the rows of the task's test pages
    taught.py build RULES < task.json               saves what AutoScraper learns
    taught.py apply RULES PAGE...                   prints the rows that those rules give

Each is used as its manual shows. Neither is told more than the examples say.
"""

import json
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path


def html_of(page):
    return Path(page).read_text("utf-8", errors="replace")


def items(value):
    return value if isinstance(value, list) else [value]


def fields_of(example):
    return {name: value for name, value in example.items() if name != "Page"}


def build(examples):
    from autoscraper import AutoScraper

    scraper = AutoScraper()
    for example in examples:
        wanted = {name: items(value) for name, value in fields_of(example).items()}
        scraper.build(html=html_of(example["Page"]), wanted_dict=wanted, update=True)
    return scraper


def autoscraper(task):
    scraper = build(task["examples"])

    def find(page, name, many):
        method = scraper.get_result_similar if many else scraper.get_result_exact
        order = {"keep_order": True} if many else {}
        if (page, many) not in found:
            found[page, many] = method(
                html=html_of(page), group_by_alias=True, unique=True, **order
            )
        return found[page, many].get(name, [])

    found = {}
    return find


def column_of(element):
    """Scrapling takes all the cells of a table for similar, so a script has to keep to a column."""
    return len(element.xpath("ancestor-or-self::td[1]/preceding-sibling::td"))


def scrapling(task):
    """Each field's element is found by its text and saved, so that it can be relocated."""
    from scrapling.parser import Selector

    storage = {"storage_file": f"{tempfile.mkdtemp()}/elements.db", "url": "https://site.test/"}
    pages = {}

    def parsed(page):
        if page not in pages:
            pages[page] = Selector(html_of(page), adaptive=True, storage_args=storage)
        return pages[page]

    selectors = {}
    for example in task["examples"]:
        page = parsed(example["Page"])
        for name, value in fields_of(example).items():
            text = items(value)[0]
            found = page.find_by_text(text, False) or page.find_by_text(text, False, partial=True)
            if name not in selectors and (found := [each for each in found if each.tag != "title"]):
                selectors[name] = found[0].generate_css_selector
                page.save(found[0], name)

    def find(page, name, many):
        if name not in selectors:
            return []
        found = parsed(page).css(selectors[name], identifier=name, adaptive=True)[:1]
        similar = [*found, *(found[0].find_similar() if many and found else ())]
        same_column = [each for each in similar if column_of(each) == column_of(found[0])]
        return [each.get_all_text(" ", strip=True) for each in same_column]

    return find


def rows(task, find):
    example = fields_of(task["examples"][0])
    has_records = len({each["Page"] for each in task["examples"]}) < len(task["examples"])
    for page in sorted({row["Page"] for row in task["expect"]}):
        found = {
            name: find(page, name, has_records or isinstance(value, list))
            for name, value in example.items()
        }
        if has_records:
            for values in zip_longest(*found.values()):
                yield {"Page": page, **dict(zip(found, values, strict=True))}
        else:
            first = {name: found[name][:1] for name in found if not isinstance(example[name], list)}
            yield {"Page": page, **found, **first}


if sys.argv[1] == "build":
    build(json.load(sys.stdin)["examples"]).save(sys.argv[2])
elif sys.argv[1] == "apply":
    from autoscraper import AutoScraper

    saved = AutoScraper()
    saved.load(sys.argv[2])
    for path in sys.argv[3:]:
        print(json.dumps(saved.get_result_exact(html=html_of(path), group_by_alias=True)))
else:
    given = json.load(sys.stdin)
    tool = {"autoscraper": autoscraper, "scrapling": scrapling}[sys.argv[1]]
    print(json.dumps(list(rows(given, tool(given)))))
