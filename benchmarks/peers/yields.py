"""Each recipe's name and yield, from all that data() reads too, with extruct: yields.py FOLDER"""

import json
import sys
from pathlib import Path

import extruct

for path in sorted(Path(sys.argv[1]).glob("*.html")):
    found = extruct.extract(path.read_bytes(), syntaxes=["json-ld", "microdata", "opengraph"])
    for thing in found["json-ld"]:
        print(json.dumps({"Y": thing["recipeYield"], "N": thing["name"]}))
