import json

import pytest

from htmlqs.errors import HtmlqsError, LimitError, UsageError
from htmlqs.formats.files import save_results
from htmlqs.model.objects import List, text_of
from htmlqs.model.results import Copy, Instances
from htmlqs.model.written import read


def head(name, text="a"):
    return Instances(name, ("X",), [text], True)


def test_the_extension_decides_then_the_format_then_cm(tmp_path):
    save_results([head("x.CSV"), head("sub/y"), Copy("z.json", b"\xff")], tmp_path / "new", "json")
    save_results([head("w")], tmp_path / "new")
    assert (tmp_path / "new/x.CSV").read_bytes() == b"X\r\na\r\n"
    assert json.loads((tmp_path / "new/sub/y").read_text()) == ["a"]
    assert (tmp_path / "new/z.json").read_bytes() == b"\xff"
    assert (tmp_path / "new/w").read_text() == "{a}\n"


def test_a_saved_result_keeps_the_text_of_its_lines(tmp_path):
    [path] = save_results([head("out", List(["a", "b"], "a | b"))], tmp_path)
    assert text_of(read(path.read_text())) == "a | b"


@pytest.mark.parametrize("name", ["../x", "a/../../x", "{top}/x", "..", ".", "", "link/x", "a\0"])
def test_nothing_is_written_outside_the_folder(tmp_path, name):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "link").symlink_to(tmp_path)
    with pytest.raises(UsageError, match="no file inside"):
        save_results([head("fine"), head(name.format(top=tmp_path))], folder)
    assert [path.name for path in (*tmp_path.iterdir(), *folder.iterdir())] == ["out", "link"]


def test_a_link_in_the_files_place_is_replaced_not_followed(tmp_path):
    (tmp_path / "precious").write_text("kept")
    (tmp_path / "out").mkdir()
    (tmp_path / "out/x").symlink_to(tmp_path / "precious")
    save_results([head("x")], tmp_path / "out")
    assert (tmp_path / "precious").read_text() == "kept"


def test_a_failure_leaves_the_old_file(tmp_path):
    (tmp_path / "x.xlsx").write_text("old")
    with pytest.raises(LimitError):
        save_results([head("x.xlsx", "a" * 40_000)], tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("x.xlsx", "old")]


def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "x").touch(0o600)
    [path] = save_results([head("x")], tmp_path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_two_heads_cannot_share_a_file(tmp_path):
    with pytest.raises(UsageError, match="same file"):
        save_results([head("x"), head("./x")], tmp_path)


def test_a_folder_in_the_way_is_named(tmp_path):
    (tmp_path / "x").mkdir()
    with pytest.raises(HtmlqsError, match=r"cannot write .*x: Is a directory"):
        save_results([head("x")], tmp_path)
