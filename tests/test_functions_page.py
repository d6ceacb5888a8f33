"""docs/functions.md lists the table of functions. Run this file to bring it up to date."""

import re
from pathlib import Path

from htmlqs.rules.functions import AGGREGATES, FUNCTIONS, OPERATORS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "functions.md"
ROWS = {
    "function": [(each.signature, each.summary) for each in FUNCTIONS.values()],
    "operator": [(each.signature, each.summary) for each in OPERATORS.values()],
    "aggregate": [(f"{name}($X)", summary) for name, summary in AGGREGATES.items()],
}


def up_to_date(page):
    for heading, rows in ROWS.items():
        top = f"| {heading} | gives |\n|---|---|\n"
        before, found, after = page.partition(top)
        assert found, f"the page has no table of {heading}s"
        body = "".join(f"| `{call}` | {as_markdown(summary)} |\n" for call, summary in rows)
        page = before + top + body + re.sub(r"\A(\|.*\n)*", "", after)
    return page


def as_markdown(summary):
    return re.sub(r"[$\\]\d", r"`\g<0>`", summary).replace("|", "\\|")


def test_the_page_lists_every_function():
    page = PAGE.read_text("utf-8")
    assert page == up_to_date(page), f"run: python tests/{Path(__file__).name}"


if __name__ == "__main__":
    PAGE.write_text(up_to_date(PAGE.read_text("utf-8")), "utf-8")
