import inspect
import pickle
import subprocess
import sys

import pytest

import htmlqs


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_importing_the_package_imports_nothing_else_of_it():
    code = "import sys, htmlqs; print([name for name in sys.modules if name.startswith('htmlqs')])"
    assert python(code).stdout == "['htmlqs']\n"


@pytest.mark.parametrize(
    "imports",
    [
        "import htmlqs; convert = htmlqs.convert",
        "from htmlqs import convert",
        "from htmlqs import *",
        "import htmlqs.readers.html.page; convert = htmlqs.convert",
    ],
)
def test_convert_is_a_function_and_needs_no_prolog(imports):
    code = f"""{imports}
import sys, htmlqs.urls as urls
from htmlqs.readers.html import convert as inner
assert convert("<title>T</title>", url="https://a.test/") == inner("<title>T</title>", "").model
assert urls.normalise and not {{"pyswip", "requests"}} & set(sys.modules)
print("fine")"""
    assert python(code).stdout == "fine\n"


def test_convert_can_be_sent_to_a_process_pool():
    assert pickle.loads(pickle.dumps(htmlqs.convert)) is htmlqs.convert


def test_every_public_name_is_there_and_documented(root):
    page = (root / "docs/python.md").read_text("utf-8")
    for name in htmlqs.__all__:
        assert getattr(htmlqs, name).__doc__ and name in dir(htmlqs) and f"`{name}" in page
    assert not hasattr(htmlqs, "nothing")


def test_help_shows_the_real_signatures():
    assert list(inspect.signature(htmlqs.convert).parameters)[:2] == ["html", "url"]
    assert list(inspect.signature(htmlqs.wql).parameters)[:2] == ["text", "sources"]
