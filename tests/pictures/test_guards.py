"""What a page cannot make a picture function read, and what comes of a bad picture."""

import re
import struct
import zlib

import pytest

import htmlqs
from htmlqs.crawl.http import connections as network
from tests.pictures.drawings import FRANCE, encoded, showing
from tests.servers import Reply, Site

DETAILS = "{*Image=>$I}, $P = picture($I)"


def claiming(width, height):
    """A small PNG whose header claims this size."""
    png = encoded(FRANCE)
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (claiming(9000, 9000), "64 million pixels"),
        (claiming(100_000, 100_000), "64 million pixels"),
        (encoded(FRANCE)[:200], "damaged"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (b"", "not a picture"),
        (None, "^no such file$"),
    ],
    ids=["large", "bomb", "cut", "svg", "postscript", "empty", "missing"],
)
def test_a_bad_picture_is_unknown_and_not_a_no(tmp_path, body, reason):
    FRANCE.save(tmp_path / "good.png")
    if body is not None:
        (tmp_path / "bad.png").write_bytes(body)
    (tmp_path / "a.html").write_text(showing("bad.png"))
    for test in ("looks_like($I, $Good) == 0", "!(looks_like($I, $Good) == 1)"):
        good = {"Good": tmp_path / "good.png"}
        answers = htmlqs.query(f"{{*Image=>$I}}, {test}", tmp_path, params=good, partial=True)
        assert answers == []
        assert re.search(reason, answers.unknown[(tmp_path / "bad.png").as_uri()])


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "saved").mkdir()
    FRANCE.save(tmp_path / "home" / "mine.png")
    FRANCE.save(tmp_path / "home" / "secret.png")
    return tmp_path / "home" / "secret.png"


def test_a_text_never_names_a_file(secret):
    page = secret.with_name("a.html")
    page.write_text(f"<p><b>Photo:</b> {secret}<p><b>Photo:</b> {secret.as_uri()}")
    assert len(htmlqs.query("{*Photo=>$T}", page)) == 2
    assert htmlqs.query("{*Photo=>$T}, $P = picture($T)", page) == []


def test_a_web_page_cannot_show_a_local_file(secret):
    with Site({"/": showing(secret.as_uri())}) as web:
        query = "{*Image=>$I}, $L = likeness($I, $Mine)"
        mine = {"Mine": secret.with_name("mine.png")}
        assert htmlqs.query(query, web.url, params=mine, partial=True) == []


def test_a_saved_page_cannot_show_a_file_outside_its_folder(secret, tmp_path):
    (tmp_path / "saved" / "a.html").write_text(showing("../home/secret.png"))
    with pytest.raises(htmlqs.PartialError, match="outside the folders named"):
        htmlqs.query(DETAILS, tmp_path / "saved")


def test_naming_a_picture_does_not_open_its_folder(secret, tmp_path):
    (tmp_path / "saved" / "a.html").write_text(showing("../home/secret.png"))
    mine = {"Mine": secret.with_name("mine.png")}
    with pytest.raises(htmlqs.PartialError, match="outside the folders named"):
        htmlqs.query("{*Image=>$I}, $L = likeness($I, $Mine)", tmp_path / "saved", params=mine)


def test_a_public_page_cannot_show_a_private_picture(monkeypatch):
    """Both servers are on loopback, and one plays a public site."""
    monkeypatch.setattr(network, "is_public", lambda address: address == "127.0.0.2")
    with (
        Site({"/a.png": Reply(encoded(FRANCE), type="image/png")}) as inner,
        Site({"/": showing(inner.at("a.png"))}, host="127.0.0.2") as public,
    ):
        with pytest.raises(htmlqs.PartialError, match="private"):
            htmlqs.query(DETAILS, public.url)
        assert not inner.requests
