"""The flags of the 2011 Factbook, and the real detector on photos that COCO has labelled."""

import os
from importlib.util import find_spec

import pytest

import htmlqs
from benchmarks.pictures import measure_flags, measure_photos
from tests.pictures.drawings import FRANCE, showing

pytestmark = pytest.mark.slow
needs_detector = pytest.mark.skipif(
    os.environ.get("CI") != "true" and not (find_spec("torch") and find_spec("transformers")),
    reason="the detector is not installed; run: pip install '.[objects]'",
)
#: Flags of one layout in different colours, by the Factbook's country codes.
LAYOUTS = [
    "fr it ei be ro ml gv",  # Three upright bands.
    "nl lu rs gm hu au bu en lh am sl gb ym",  # Three level bands.
    "da sw fi no ic fo",  # A Nordic cross.
    "pl id up",  # Two level bands.
    "ja bg ps",  # A disc.
]


def test_altered_flags_find_their_originals(data, tmp_path):
    flags = measure_flags(data / "factbook-2011" / "graphics" / "flags" / "large", tmp_path)
    assert flags.total > 250 and flags.first >= 0.95 * flags.total
    for layout in LAYOUTS:
        names = {f"{code}-lgflag" for code in layout.split()}
        assert {name: flags.alike[name] & names for name in names} == {n: {n} for n in names}


@needs_detector
def test_objects_and_places_agree_with_coco(data, tmp_path):
    objects, boxes, places = measure_photos(data / "photos", tmp_path).values()
    assert objects.precision > 0.8 and objects.recall > 0.7
    assert boxes.precision > 0.6 and boxes.recall > 0.6
    assert places.precision > 0.6 and places.recall > 0.4


@needs_detector
def test_what_is_seen_is_stored_and_can_be_asked_by_kind(data, cli):
    birds = data / "photos" / "000000041888.jpg"
    query = f'$X in objects("{birds}"), is_a($X, animal) == 1, $N = count($X)'
    first = cli("query", "--format", "csv", query)
    assert (first.stdout.split()[1:], first.stderr) == (["3"], "")
    again = cli("query", "--format", "csv", query, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert again.stdout == first.stdout and "torch" not in again.stderr
    sizes = f"""$_X in objects("{birds}"), $_X : {{Left=>$L, Right=>$R, Image=>$_I}},
        picture($_I) : {{Width=>$W}}"""
    assert [row["R"] - row["L"] == row["W"] for row in htmlqs.query(sizes)] == [True] * 3


@needs_detector
def test_the_detector_takes_pictures_of_any_shape(tmp_path):
    FRANCE.resize((1, 1)).save(tmp_path / "dot.gif")
    FRANCE.resize((4000, 1)).save(tmp_path / "rule.png")
    (tmp_path / "a.html").write_text(showing("dot.gif", "rule.png"))
    assert len(htmlqs.query("{*Image=>$I}, $N = size(objects($I))", tmp_path)) == 2


@needs_detector
def test_offline_nothing_is_downloaded(cli, tmp_path):
    FRANCE.save(tmp_path / "a.png")
    query = f'$X in objects("{tmp_path}/a.png")'
    done = cli("query", "--offline", query, status=1, env={"HF_HUB_CACHE": str(tmp_path / "hub")})
    assert "not downloaded yet" in done.stderr and done.stderr.count("\n") == 1
