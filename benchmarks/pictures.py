"""Measure the picture functions on real pictures, through queries as a user would write them.

    python benchmarks/pictures.py flags FOLDER     a folder of flags, such as the 2011 Factbook's
    python benchmarks/pictures.py photos FOLDER    COCO photos, with their boxes in labels.json

Exits 1 if fewer than 95% of the altered flags find their original first.
"""

import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Collection
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

import htmlqs
from htmlqs.pictures.boxes import Box, is_placed

LEAST_FOUND = 0.95
#: A scale and a JPEG quality. The flags take them in turn.
ALTERATIONS = ((0.5, 60), (0.25, 40), (1.5, 25), (0.33, 75))
_RELATIONS = ("left", "right", "above", "below")


class Flags(NamedTuple):
    total: int
    #: The altered flags that look like their original.
    found: int
    #: Those of them for which no other file ranks higher.
    first: int
    #: Those for which whatever ranks first is the original or a flag of the same design.
    design_first: int
    #: The originals that each altered flag looks like, by name.
    alike: dict[str, set[str]]


class Accuracy(NamedTuple):
    right: int
    given: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / self.given

    @property
    def recall(self) -> float:
        return self.right / self.wanted

    def __str__(self) -> str:
        return (
            f"precision {self.precision:.2f} ({self.right}/{self.given}), "
            f"recall {self.recall:.2f} ({self.right}/{self.wanted})"
        )


def _gallery(page: Path, pictures: Collection[Path]) -> Path:
    page.write_text("".join(f'<p><img src="{p.name}" alt="{p.stem}"></p>' for p in pictures))
    return page


def measure_flags(folder: Path, scratch: Path) -> Flags:
    """Ask, for an altered copy of each flag, which of all the originals it looks like."""
    originals = [Path(shutil.copy(path, scratch)) for path in sorted(folder.glob("*.gif"))]
    altered = [path.with_suffix(".jpg") for path in originals]
    for number, (path, target) in enumerate(zip(originals, altered, strict=True)):
        scale, quality = ALTERATIONS[number % len(ALTERATIONS)]
        with Image.open(path) as flag:
            clear = flag.convert("RGBA")
        shown = Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear).convert("RGB")
        size = round(shown.width * scale), round(shown.height * scale)
        shown.resize(size, Image.Resampling.LANCZOS).save(target, quality=quality)
    query = """$Old : {*Image=>$A}, $New : {*Image=>$B}, $L = likeness($A, $B), $L >= 0.9,
        looks_like($A, $B) == 1, $Original = text($A), $Altered = text($B)"""
    pages = {
        "Old": _gallery(scratch / "old.html", originals),
        "New": _gallery(scratch / "new.html", altered),
    }
    scores: dict[str, dict[str, float]] = {path.stem: {} for path in originals}
    with htmlqs.connect(scratch / "pages.db") as db:
        for row in db.query(query, params=pages):
            scores[row["Altered"]][row["Original"]] = row["L"]
    found = {name: others for name, others in scores.items() if name in others}
    best = {name: max(others, key=others.__getitem__) for name, others in found.items()}
    first = {name for name in found if found[name][name] == found[name][best[name]]}
    twins = {n for n in found if _same_design(folder / f"{n}.gif", folder / f"{best[n]}.gif")}
    alike = {name: set(others) for name, others in scores.items()}
    return Flags(len(originals), len(found), len(first), len(first | twins), alike)


def _same_design(one: Path, other: Path) -> bool:
    """Many territories fly their country's flag: at one size, nearly every pixel agrees."""
    with Image.open(one) as a, Image.open(other) as b:
        levels = [flag.convert("RGB").resize((90, 60)).tobytes() for flag in (a, b)]
    return sum(abs(x - y) for x, y in zip(*levels, strict=True)) < 2 * len(levels[0])


def measure_photos(folder: Path, scratch: Path) -> dict[str, Accuracy]:
    """Compare the answers to object and spatial queries with those that COCO's boxes give."""
    labelled = json.loads((folder / "labels.json").read_text("utf-8"))
    truth = {
        Path(photo["file"]).stem: [
            (o["label"], _corners(*o["bbox_xywh"])) for o in photo["objects"]
        ]
        for photo in labelled
    }
    photos = [Path(shutil.copy(folder / photo["file"], scratch)) for photo in labelled]
    page = _gallery(scratch / "photos.html", photos)
    each = "{*Image=>$I}, $Photo = text($I), $X in objects($I), $X : {Label=>$A}"
    pairs = f"""{each}, $Y in objects($I), $Y : {{Label=>$B}}, $R in $Relations,
        placed($X, $R, $Y) == 1"""
    with htmlqs.connect(scratch / "pages.db") as db:
        objects = list(db.query(each, page))
        placed = list(db.query(pairs, page, params={"Relations": _RELATIONS}))
    return {
        "photos with an object": _accuracy(
            {(row["Photo"], row["A"]) for row in objects},
            {(photo, label) for photo, boxes in truth.items() for label, _ in boxes},
        ),
        "single objects, boxes overlapping by half": _box_accuracy(objects, truth),
        "photos with one object to a side of another": _accuracy(
            {(row["Photo"], row["A"], row["R"], row["B"]) for row in placed},
            {
                (photo, a, relation, b)
                for photo, boxes in truth.items()
                for (a, one), (b, other) in permutations(boxes, 2)
                for relation in _RELATIONS
                if is_placed(one, relation, other)
            },
        ),
    }


def _corners(left: float, top: float, width: float, height: float) -> Box:
    return Box(left, top, left + width, top + height)


def _accuracy(given: set[Any], wanted: set[Any]) -> Accuracy:
    return Accuracy(len(given & wanted), len(given), len(wanted))


def _box_accuracy(rows: list[Any], truth: dict[str, list[tuple[str, Box]]]) -> Accuracy:
    """Each labelled box can be claimed once, by the surest object first."""
    left = Counter((photo, label, box) for photo, boxes in truth.items() for label, box in boxes)
    wanted = left.total()
    for row in sorted(rows, key=lambda row: -row["X"]["Score"]):
        seen = Box(*(row["X"][side.title()] for side in Box._fields))
        rivals = [key for key in +left if key[:2] == (row["Photo"], row["A"])]
        best = max(rivals, key=lambda key: _overlap(seen, key[2]), default=None)
        if best and _overlap(seen, best[2]) >= 0.5:
            left[best] -= 1
    return Accuracy(wanted - left.total(), len(rows), wanted)


def _overlap(a: Box, b: Box) -> float:
    """Intersection over union."""
    shared = _area(Box(*map(max, a[:2], b[:2]), *map(min, a[2:], b[2:])))
    return shared / (_area(a) + _area(b) - shared)


def _area(box: Box) -> float:
    return max(0, box.right - box.left) * max(0, box.bottom - box.top)


def main() -> int:
    if len(sys.argv) != 3 or sys.argv[1] not in ("flags", "photos"):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1] == "photos":
            for name, accuracy in measure_photos(Path(sys.argv[2]), Path(scratch)).items():
                print(f"{name}: {accuracy}")
            return 0
        flags = measure_flags(Path(sys.argv[2]), Path(scratch))
    print(f"{flags.total} flags, rescaled and saved as JPEG")
    for name, count in (
        ("look like their original", flags.found),
        ("rank its very file first, or equal first", flags.first),
        ("rank it or a flag of the same design first", flags.design_first),
    ):
        print(f"{name}: {count} ({count / flags.total:.1%})")
    return int(flags.first < LEAST_FOUND * flags.total)


if __name__ == "__main__":
    sys.exit(main())
