"""Paths as `file:` URLs, and back."""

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
