"""What differs between systems: paths as `file:` URLs, and where Chrome is."""

import os
from pathlib import PureWindowsPath

import pytest

from htmlqs.crawl.addresses import file_url, path_of
from htmlqs.urls import resolve


@pytest.mark.parametrize("name", ["it's (1), a+b.html", "café 50%25.html", "a#b.html", "dir/"])
def test_a_file_and_a_link_to_it_have_one_url(name):
    url = file_url(f"/site/{name}")
    assert url == resolve(name.replace("%", "%25").replace("#", "%23"), "file:///site/")
    assert path_of(url) == f"/site/{name}"


def test_a_windows_path(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr("pathlib.Path", PureWindowsPath)
        windows.setattr(os, "sep", "\\")
        url = file_url("C:\\My site\\pages\\")
        path = path_of(url + "a.html")
    assert (url, path) == ("file:///C:/My%20site/pages/", "C:\\My site\\pages\\a.html")


def test_chrome_is_found_where_macos_keeps_it(tmp_path, monkeypatch):
    pytest.importorskip("playwright")
    from htmlqs.crawl.render import browser

    chrome = tmp_path / "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    chrome.parent.mkdir(parents=True)
    chrome.touch(0o755)
    monkeypatch.delenv("HTMLQS_CHROMIUM", raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert browser.find_chromium().endswith(".app/Contents/MacOS/Google Chrome")
