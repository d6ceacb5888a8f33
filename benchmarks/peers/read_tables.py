"""Every table of a folder's pages as CSV, with pandas: read_tables.py FOLDER"""

import sys
from contextlib import suppress
from pathlib import Path

import pandas

for page in sorted(Path(sys.argv[1]).glob("*.html")):
    with suppress(ValueError):  # A page with no table.
        for table in pandas.read_html(page, flavor="lxml", keep_default_na=False):
            table.to_csv(sys.stdout, index=False)
