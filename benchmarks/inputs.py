"""The real sites, and generated pages of any size. The same seed gives the same pages."""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

SHARED = Path(__file__).resolve().parents[2] / "shared"


def real_sites() -> Path:
    """The folder that holds the Factbook and the three manuals."""
    if not (SHARED / "check").is_file():
        sys.exit(f"the benchmarks read real sites from {SHARED}, which is absent")
    return Path(subprocess.check_output([sys.executable, SHARED / "check"], text=True).strip())


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w") as file:
        file.write(f"<!doctype html><title>{path.stem}</title><table><thead><tr>")
        file.write("".join(f"<th>{name}</th>" for name in columns) + "</tr></thead><tbody>\n")
        for row in rows:
            file.write(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>\n")
        file.write("</tbody></table>")
    return path


def stock_table(path: Path, rows: int) -> Path:
    """A table of six columns, with a different `Id` in each row."""
    random = Random(rows)
    return write_table(
        path,
        ["Id", "Name", "Shelf", "Count", "Colour", "Note"],
        (
            (
                f"k{n}",
                f"Item number {n}",
                f"shelf {random.randrange(50)}",
                random.randrange(1, 999),
                random.choice(["red", "green", "sea blue"]),
                f"checked in week {random.randrange(52)}, by the north door",
            )
            for n in range(rows)
        ),
    )


def modern_pages(folder: Path, count: int, with_scripts: bool = False) -> Path:
    """Recipe pages of many sites, some more than once if there are too few.

    They were saved without their scripts. `with_scripts` gives each a JSON-LD block, `meta` tags,
    a framework's state as JSON and some code, about 150 kB in all.
    """
    paths = sorted((real_sites() / "taught/recipes").glob("*/*.html"))
    folder.mkdir()
    for n in range(count):
        html = paths[n % len(paths)].read_bytes()
        before, end, after = html.partition(b"</body>")
        scripts = _scripts(n).encode() * with_scripts
        (folder / f"{n}.html").write_bytes(before + scripts + end + after)
    return folder


def _scripts(n: int) -> str:
    random = Random(n)
    steps = [{"@type": "HowToStep", "text": f"Stir for {k} minutes. " * 5} for k in range(12)]
    recipe = {"@context": "https://schema.org", "@type": "Recipe", "name": f"Dish {n}"}
    recipe_json = json.dumps(
        recipe | {"recipeYield": f"{n % 9} bowls", "recipeInstructions": steps}
    )
    posts = [
        {"id": random.randrange(10**6), "slug": f"post-{k}", "tags": ["a"]} for k in range(900)
    ]
    code = "".join(f"function f{k}(a,b){{return a.x{k}?b({k}):null}};" for k in range(2200))
    metas = "".join(f'<meta property="og:field{k}" content="Dish {n}">' for k in range(20))
    return (
        f'{metas}<script type="application/ld+json">{recipe_json}</script><script>{code}</script>'
        f'<script type="application/json" id="state">{json.dumps({"posts": posts})}</script>'
    )


def linked_pages(folder: Path, pages: int, links: int) -> Path:
    """Pages that each have a few fields and link to others at random."""
    random = Random(pages)
    folder.mkdir()
    for n in range(pages):
        items = "".join(
            f'<li><a href="{to}.html">Page {to}</a>' for to in random.sample(range(pages), links)
        )
        fields = f"<p><b>Code:</b> c{n}</p><p><b>Port:</b> port {n % 1000}</p>"
        (folder / f"{n}.html").write_text(f"<title>Page {n}</title>{fields}<ul>{items}</ul>")
    return folder
