"""A page's first table as CSV, with pandas: read_table.py FILE"""

import sys

import pandas

pandas.read_html(sys.argv[1], flavor="lxml", keep_default_na=False)[0].to_csv(
    sys.stdout, index=False
)
