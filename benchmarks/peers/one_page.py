"""The names and sizes of PostgreSQL's numeric types, with parsel: one_page.py FILE"""

import json
import sys

from parsel import Selector

with open(sys.argv[1], encoding="utf-8") as file:
    page = Selector(file.read(), type="html")
for row in page.xpath('//table[.//th="Storage Size"]/tbody/tr'):
    name, size = row.xpath("td").xpath("string()").getall()[:2]
    print(json.dumps({"N": name, "S": size}))
