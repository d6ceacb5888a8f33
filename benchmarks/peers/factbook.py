"""The thesis's examples 12 to 15 on the 2020 Factbook, with parsel: factbook.py EXAMPLE FOLDER

The example `coastlines` gives the title of each page that has that field.
"""

import json
import re
import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from parsel import Selector

example, folder = sys.argv[1:]
titles, borders = {}, {}
for path in sorted(Path(folder).glob("*.html")):
    page = Selector(path.read_text("utf-8"))
    if example == "coastlines":
        if page.css("#field-coastline"):
            print(json.dumps({"N": page.xpath("normalize-space(//title)").get()}))
        continue
    lines = page.xpath('//span[starts-with(., "border countries")]/following-sibling::text()')
    title = page.xpath("normalize-space(//title)").get()
    name = re.search(r":: (.+) — The World Factbook", title)
    for line in lines.getall():
        line = re.sub(r"\s*\([^)]*\)", "", line)
        if found := set(re.findall(r"([^\s,;\d][^,;\d]*?) [\d,.]+ km", line)):
            titles[name[1]] = title
            borders.setdefault(name[1], set()).update(found)

if example == "coastlines":
    sys.exit()
if example == "12":
    answer = [titles[n] for n, near in borders.items() if {"Germany", "France"} <= near]
elif example == "13":
    answer = [
        titles[n] for n, near in borders.items() if "Germany" in near and "France" not in near
    ]
elif example == "14":
    alike = defaultdict(list)
    for name, near in borders.items():
        alike[frozenset(near)].append(name)
    answer = [pair for names in alike.values() for pair in combinations(names, 2)]
else:
    borders["US"] = borders["United States"]
    answer = list(borders["Canada"])
    for name in answer:
        answer += borders.get(name, set()) - set(answer)
print(json.dumps({"Answer": answer}))
