"""Objects that the real detector finds in two of COCO's photographs."""

import json
import shutil

import pytest

import htmlqs
from tests.pictures.test_real_pictures import needs_detector

pytestmark = [pytest.mark.slow, needs_detector]
BIRDS, BATHROOM = "000000041888.jpg", "000000051191.jpg"


@pytest.fixture(scope="module")
def album(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("album")
    shutil.copy(data / "photos" / BIRDS, folder / "birds.jpg")
    shutil.copy(data / "photos" / BATHROOM, folder / "room.jpg")
    html = '<title>Album</title><p><img src="room.jpg"><p><a href="#b"><img src="birds.jpg"></a>'
    (folder / "index.html").write_text(html)
    return folder


@pytest.fixture(scope="module")
def seen(album):
    with htmlqs.connect(album / "pages.db") as db:

        def rows(text):
            query = text.replace("BIRDS", f'"{album / "birds.jpg"}"')
            return [tuple(row.values()) for row in db.wql(query, album)]

        yield rows


@pytest.mark.parametrize(
    "condition",
    [
        'I contains X and X is "Bird"',
        'I contains X and X is_a "animal"',
        'I contains X and X s_like "passerine"',
        '(I is "bird")',
        'I is_a "vertebrate" and not I is "sink"',
        "X is Y and (X to the left of Y in I) and X is_a 'animal'",
        '"bird" to the right of "bird" in I',
        "Link L.ImageAnchor contains X and I contains Y and X.image = Y.image",
        "BIRDS contains X and I contains Y and Y is X",
    ],
)
def test_the_birds_are_found(seen, condition):
    assert seen(f"Select file(I) Where D contains Image I and {condition}") == [("birds.jpg",)]


def test_above_and_below(seen):
    query = 'Select file(I) Where D contains Image I and "{}" {} of "{}" in I'
    assert seen(query.format("vase", "above", "sink")) == [("room.jpg",)]
    assert seen(query.format("sink", "below", "vase")) == [("room.jpg",)]
    assert seen(query.format("sink", "above", "vase")) == []


def test_objects_are_projected_and_counted(seen):
    animals = 'Where I contains X and Image I.URL like "*.jpg" and X is_a "animal"'
    assert seen(f"Select X.semantics, count(X) {animals}") == [("bird", 3)]
    assert seen(f"Select sorted A {animals} and X is A") == [("bird",)]
    assert seen(f"Select sorted X.semantics, X {animals}") == [("bird", "bird")] * 3
    assert seen(f"Select Distinct X.semantics, X {animals}") == [("bird", "bird")]
    assert seen("Select count(*) Where X to the left of Y in BIRDS") == [(3,)]


def test_an_object_is_a_picture_of_its_own(seen, album, data):
    from PIL import Image

    labels = json.loads((data / "photos/labels.json").read_text())
    (photo,) = (each for each in labels if each["file"] == BIRDS)
    regions = sorted(url for (url,) in seen("Select X.image Where BIRDS contains X"))
    boxes = [[*map(int, url.partition("#xywh=")[2].split(","))] for url in regions]
    for box, labelled in zip(boxes, photo["objects"], strict=True):
        assert box == pytest.approx(labelled["bbox_xywh"], abs=35)
    x, y, width, height = boxes[0]
    Image.open(album / "birds.jpg").crop((x, y, x + width, y + height)).save(album / "one.png")
    query = f'Select X.image Where BIRDS contains X and X i_like "{album / "one.png"}"'
    assert seen(query) == [(regions[0],)]
