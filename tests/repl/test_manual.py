import re

import htmlqs
from htmlqs.repl.statements import COMMANDS


def test_every_command_is_in_the_manual(root):
    page = (root / "docs/repl.md").read_text("utf-8")
    assert [name for name in COMMANDS if not re.search(rf"`{name}[` ]", page)] == []


def test_every_predicate_of_the_library_is_in_the_manual(root):
    page = (root / "docs/prolog.md").read_text("utf-8")
    with htmlqs.connect() as db:
        exports = db.prolog("module_property(htmlqs, exports(_All)), member(Name/_, _All)")
    names = [row["Name"] for row in exports]
    assert "page_link" in names
    assert [name for name in names if not re.search(rf"`{name}[(/]", page)] == []
