"""Read every page under some folders on one core: convert.py htmlqs|html5lib FOLDER…"""

import sys
from pathlib import Path

if sys.argv[1] == "htmlqs":
    from htmlqs import convert as read
else:
    from html5lib import parse as read

paths = [path for folder in sys.argv[2:] for path in Path(folder).rglob("*.html")]
print(sum(read(path.read_bytes()) is not None for path in paths))
