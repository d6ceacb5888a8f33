"""picture, likeness, looks_like and placed."""

import sys
import threading

import pytest
from PIL import Image, ImageDraw

import htmlqs
from htmlqs.pictures.likeness import SAME, fingerprint, likeness
from tests.pictures.drawings import FRANCE, ITALY, encoded, showing, tricolour
from tests.servers import Reply, Site


def alike(one, other):
    return likeness(fingerprint(one), fingerprint(other)) >= SAME


def test_picture_gives_its_details(tmp_path):
    exif = Image.Exif()
    exif.update({315: "A. Painter", 274: 6})
    path = tmp_path / "flag.png"  # The bytes decide the format.
    FRANCE.save(path, "JPEG", exif=exif)
    [row] = htmlqs.query("$P = picture($Path)", params={"Path": path})
    assert row["P"] == {
        "Format": "JPEG",
        "Size": path.stat().st_size,
        "Width": 200,
        "Height": 300,
        "Metadata": {"Artist": "A. Painter", "Orientation": "6"},
    }


@pytest.mark.parametrize("format", ["JPEG", "GIF", "WEBP", "BMP"])
@pytest.mark.parametrize("size", [(75, 50), (900, 600)])
def test_size_and_format_do_not_count(format, size):
    assert alike(encoded(FRANCE), encoded(FRANCE.resize(size), format, quality=40))


def test_colours_emblems_and_thin_lines_do():
    assert not alike(encoded(FRANCE), encoded(ITALY))
    equally_bright = [tricolour(colour, "white", colour) for colour in ("#ff0000", "#008200")]
    assert not alike(*map(encoded, equally_bright))
    marked = FRANCE.copy()
    ImageDraw.Draw(marked).ellipse((135, 85, 165, 115), fill="gold")
    assert not alike(encoded(FRANCE), encoded(marked))
    drawings = [Image.new("RGB", (600, 400), "white") for _ in range(2)]
    ImageDraw.Draw(drawings[0]).line((0, 0, 600, 400), "black", 2)
    ImageDraw.Draw(drawings[1]).line((0, 400, 600, 0), "black", 2)
    assert not alike(*map(encoded, drawings))


def test_a_picture_is_compared_as_it_is_shown():
    clear = FRANCE.convert("RGBA")
    ImageDraw.Draw(clear).rectangle((100, 0, 199, 200), fill=(0, 0, 0, 0))
    assert alike(encoded(FRANCE), encoded(clear))
    exif = Image.Exif()
    exif[274] = 6
    assert alike(encoded(FRANCE), encoded(FRANCE.rotate(90, expand=True), "JPEG", exif=exif))
    grey = FRANCE.convert("L")
    deep = grey.convert("I").point(lambda level: level * 257).convert("I;16")
    assert alike(encoded(grey), encoded(deep))


@pytest.fixture
def web():
    pictures = {"/fr": encoded(FRANCE.resize((90, 60)), "JPEG"), "/it": encoded(ITALY)}
    pages = {path: Reply(body, type="image/png") for path, body in pictures.items()}
    with Site({"/": showing("fr", "it"), **pages}) as site:
        yield site


def test_pictures_are_fetched_when_needed_and_analysed_once(web, tmp_path, monkeypatch):
    FRANCE.save(tmp_path / "mine.gif")
    monkeypatch.chdir(tmp_path)
    htmlqs.query("{*Image=>$I}", web.url)
    assert "/fr" not in web.hits
    query = '{*Image=>$_I}, looks_like($_I, "mine.gif") == 1, $T = text($_I)'
    assert htmlqs.query(query + ", likeness($_I, $_I) == 1", web.url) == [{"T": "fr"}]
    assert (web.hits["/fr"], web.hits["/it"]) == (1, 1)
    with monkeypatch.context() as patch:
        patch.setattr("htmlqs.pictures.likeness.fingerprint", None)
        assert htmlqs.query(query, web.url) == [{"T": "fr"}]
        assert htmlqs.query(query, web.url, offline=True) == [{"T": "fr"}]
    web.pages["/it"], web.pages["/fr"] = web.pages["/fr"], web.pages["/it"]
    assert htmlqs.query(query, web.url) == [{"T": "it"}]


def test_a_picture_that_a_test_rules_out_is_not_fetched(web):
    assert len(htmlqs.query('{*Image=>$I}, $P = picture($I), !(file($I) : ~"it")', web.url)) == 1
    assert "/it" not in web.hits


def test_a_fragment_picks_a_region(tmp_path, monkeypatch):
    both = Image.new("RGB", (600, 200))
    both.paste(ITALY)
    both.paste(FRANCE, (300, 0))
    monkeypatch.chdir(tmp_path)
    both.save("both.png")
    FRANCE.save("france.png")
    query = """$Left = looks_like("both.png#xywh=0,0,300,200", "france.png"),
        $Right = looks_like("both.png#xywh=300,0,300,200", "france.png"),
        picture("both.png#xywh=500,0,999999,50") : {Width=>$W, Height=>$H}"""
    assert htmlqs.query(query) == [{"Left": 0, "Right": 1, "W": 100, "H": 50}]
    with pytest.raises(htmlqs.PartialError, match="none of the picture"):
        htmlqs.query('$P = picture("both.png#xywh=600,0,1,1")')


def test_an_analysis_goes_with_its_picture(web):
    with htmlqs.connect() as db:
        assert len(db.query("{*Image=>$I}, $P = picture($I)", web.url)) == 2
        db.repository.remove([web.url])
        assert db.repository.database.rows("SELECT * FROM picture_analyses") == []


@pytest.mark.parametrize(
    ("first", "holding"),
    [
        ((0, 10, 9, 20), ["left"]),
        ((4, 10, 14, 20), ["left"]),
        ((30, 0, 40, 5), ["right", "above"]),
        ((10, 25, 20, 30), ["below"]),
        ((11, 11, 13, 13), []),
        ((10, 10, 20, 20), []),
    ],
)
def test_placed(first, holding):
    box = "{{Left=>{}, Top=>{}, Right=>{}, Bottom=>{}}}".format
    test = f"placed({box(*first)}, $R, {box(10, 10, 20, 20)}) == 1"
    query = f"$R in {{left, right, above, below}}, {test}"
    assert [row["R"] for row in htmlqs.query(query)] == holding


def test_placed_names_its_mistakes():
    box = "{Left=>0, Top=>0, Right=>1, Bottom=>1}"
    with pytest.raises(htmlqs.UsageError, match="left, right, above or below"):
        htmlqs.query(f"$P = placed({box}, near, {box})")
    with pytest.raises(htmlqs.UsageError, match=r"objects\(image\)"):
        htmlqs.query(f"$P = placed(dog, left, {box})")


@pytest.mark.parametrize(
    ("function", "module", "extra"),
    [("picture", "PIL", "pictures"), ("objects", "torch", "objects")],
)
def test_a_missing_extra_is_one_line(tmp_path, monkeypatch, function, module, extra):
    FRANCE.save(tmp_path / "a.png")
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "htmlqs.pictures.decode", raising=False)
    with pytest.raises(htmlqs.HtmlqsError, match=rf"^[^\n]*pip install '.\[{extra}\]'$"):
        htmlqs.query(f"$P = {function}($Path)", params={"Path": tmp_path / "a.png"})


def test_the_two_pictures_of_a_comparison_are_fetched_together():
    together = threading.Barrier(2)

    def picture(_):
        together.wait(30)
        return Reply(encoded(FRANCE), type="image/png")

    with Site({"/": showing("a.png")}, otherwise=picture) as site:
        text = f"{{*Image=>$_I}}, $Same = looks_like($_I, {site.at('b.png')} )"
        assert htmlqs.query(text, site.url) == [{"Same": 1}]
        assert site.hits == {"/": 1, "/a.png": 1, "/b.png": 1}
