"""A style sheet as the repository keeps it. A run on stored pages needs this, and no parser."""

from collections.abc import Mapping
from typing import NamedTuple

#: A `Sheet` that another version made is made again.
SHEET_VERSION = 1


class Sheet(NamedTuple):
    """The CSS of the rules that matter to reading, and the sheets on its site that it imports."""

    rules: str
    imports: list[str]


Sheets = Mapping[str, Sheet]
