"""How many `h1` elements some pages have, with parsel: headings.py FOLDER"""

import json
import sys
from pathlib import Path

from parsel import Selector

headings = [
    heading.xpath("normalize-space()").get()
    for path in sorted(Path(sys.argv[1]).glob("*.html"))
    for heading in Selector(path.read_text("utf-8", "replace")).css("h1")
]
print(json.dumps({"N": len(headings)}))
