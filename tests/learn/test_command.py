"""`htmlqs learn`, its files of examples, and the REPL's `learn`."""

import json
import pickle

import pytest

import htmlqs
from htmlqs.api.learning import UnmetError

GOODS = "samples/shop/goods"
PAGE = f"{GOODS}/red-kettle.html"


def test_the_query_goes_to_standard_output_and_a_preview_to_standard_error(cli):
    done = cli("learn", PAGE, GOODS, "Name=Red Kettle", "Old price=£26")
    assert "Found in pages: Name 6 of 6, OldPrice 2 of 6" in done.stderr
    assert "Blue Teapot" in done.stderr
    asked = cli("query", "-f", "-", GOODS, "--format", "jsonl", input=done.stdout)
    rows = [json.loads(line) for line in asked.stdout.splitlines()]
    assert [list(row) for row in rows] == [["Page", "Name", "OldPrice"]] * 6


def test_a_name_that_comes_round_again_starts_a_row(cli):
    done = cli("learn", "samples/shop/index.html", "Name=Red Kettle", "Name=“Iron Pan”")
    assert "Name 6 of 6" in done.stderr


KETTLE, BOARD = "goods/red-kettle.html", "goods/oak-board.html"
CLEAN = f"Page,Name,Price\n{KETTLE},Red Kettle,£20\n{BOARD},Oak Board,£14.50\n"
ROWS = [
    {"Page": KETTLE, "Name": "Red Kettle", "Price": "£20"},
    {"page": BOARD, "name": "Oak Board", "price": "£14.50"},
]
SAVED = {
    "excel": ("\ufeff" + CLEAN.replace("\n", "\r\n") + ",,\r\n").encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "title and spaces": (
        "My examples\n\n" + CLEAN.replace(",", ", ").replace("Page", "PAGE")
    ).encode(),
    "backslashes": CLEAN.replace("/", "\\").encode(),
    "json lines": ("\ufeff" + "\r\n\r\n".join(map(json.dumps, ROWS))).encode(),
    "json": json.dumps(ROWS, indent=2).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_examples_as_people_save_them(root, tmp_path, form):
    shop = root / "samples/shop"
    (tmp_path / "clean.csv").write_text(CLEAN, "utf-8")
    (tmp_path / "saved").write_bytes(SAVED[form])
    assert htmlqs.learn(tmp_path / "saved", shop) == htmlqs.learn(tmp_path / "clean.csv", shop)


@pytest.mark.parametrize("format", ["csv", "jsonl", "json"])
def test_a_saved_result_teaches_the_same_rows(cli, root, tmp_path, format):
    given = {"Page": root / PAGE, "Name": "Red Kettle", "Was": "£26"}
    given["Features"] = ["1.7 litres", "Whistles when it boils", "Fits every hob"]
    first = htmlqs.learn(given, root / GOODS)
    (tmp_path / "good").write_text(cli("query", first, GOODS, "--format", format).stdout, "utf-8")
    again = htmlqs.learn(tmp_path / "good", root / GOODS)
    assert list(htmlqs.query(again, root / GOODS)) == list(htmlqs.query(first, root / GOODS))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no example"),
        ('{"Page": "a.html", “Name”: "x"}', "examples:1:20: .* straight quotes"),
        ("[1]", "example 1 is not an object"),
        ('{"Name": {"a": 1}}', "Name of example 1 must be a text"),
        ("Name,Name\na,b", "two columns called Name"),
        ("Page,Name\nnowhere.html,Red Kettle", "nowhere.html"),
        ("Page,Name\nindex.html,Red Kettle\nnowhere.html,Iron Pan", "nowhere.html"),
        ("Name,Price\nRed Kettle,£20", "say which page each example is from"),
        (
            '{"Page": "index.html", "Name": "Red Kettle", "Size": null}',
            "no example has a value for Size",
        ),
        ("<!doctype html>", "is a page, and no example was given"),
        ('{"Page": "examples.csv", "Name": "Red Kettle"}', "is not HTML"),
    ],
)
def test_bad_examples_get_a_message(root, tmp_path, text, message):
    (tmp_path / "examples").write_text(text, "utf-8")
    with pytest.raises(htmlqs.HtmlqsError, match=message):
        htmlqs.learn(tmp_path / "examples", root / "samples/shop")


def test_examples_that_no_rule_gives_back_fail_with_the_best_query(cli, root):
    rows = [
        {"Page": root / PAGE, "X": "Red Kettle"},
        {"Page": root / GOODS / "iron-pan.html", "X": "£38"},
    ]
    with pytest.raises(UnmetError, match="no rule gives every example of X") as raised:
        htmlqs.learn(rows)
    assert pickle.loads(pickle.dumps(raised.value)).result.unmet == raised.value.result.unmet
    done = cli("learn", "-", input=json.dumps(rows, default=str), status=4)
    assert done.stdout == raised.value.result


def test_a_page_that_needs_its_scripts_is_said_to():
    with pytest.raises(htmlqs.UsageError, match=r"(?s)is not on .*--render"):
        htmlqs.learn({"Ship": "Tern"}, htmlqs.Html("<div id=app></div><script src=a.js></script>"))


def test_a_source_that_cannot_be_read_is_named(small_site):
    small_site.pages |= {"/a": "<h1>Tern</h1>", "/b": 403}
    learnt = htmlqs.learn({"Ship": "Tern"}, f"{small_site.url}/a", f"{small_site.url}/b")
    assert "/b" in learnt.notes[0]


def test_a_page_in_memory_can_teach():
    page = htmlqs.Html("<ul><li><b>Tern</b> <i>40 cars</i><li><b>Skua</b> <i>65 cars</i></ul>")
    rows = htmlqs.query(htmlqs.learn({"Ship": "Tern", "Cars": 40}, page), page)
    assert [(row["Ship"], row["Cars"]) for row in rows] == [("Tern", "40"), ("Skua", "65")]


def test_the_repl_learns_and_asks(cli):
    done = cli("repl", "samples/shop/index.html", input='learn Name="Red Kettle" Price=£20\n')
    assert "$Price = one(" in done.stdout
    assert "Salt Cellar" in done.stdout
