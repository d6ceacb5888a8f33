"""Clicks on the trees of data files, and the rows that their queries give."""

import json

import pytest

from tests.web.conftest import serving

LINES = [{"sku": "a", "n": 9}, {"sku": "b"}]
ORDERS = {
    "shop": "Quay",
    "orders": [
        {"id": 1, "tags": ["new", "gift"], "to": {"id": 70}, "lines": LINES},
        {"tags": ["old"], "to": {"id": 80}, "lines": [{"sku": "c, d"}]},
        {"id": 3, "lines": []},
        {"note": "void"},
        {"note": "void"},
    ],
    "grid": [["Mon", 5, [0, 0]], ["Tue", 6]],
    "ports": {"Dover": {"berths": 7}, "Poole": {"berths": 2, "ramp": "yes"}},
    "days": ["Sat", "Sun"],
}
FILES = {
    "a.json": json.dumps(ORDERS),
    "a.jsonl": '{"say $\\"": "x"}\n{"say $\\"": "y"}\n',
    "a.csv": "\ufeffPort;Adult fare\r\nHull;3\r\nRye;\r\nHull;3\r\n",
    "a.xml": '<r><t>Top</t><i n="1"><t l="en">A</t><c>x</c><c>y</c></i><i n="2"><t>B</t></i></r>',
    "a.cm": "{{Port=>Dover, Page=>Fares<https://ferry.test/>}, {Port=>Poole}}",
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    with serving(*FILES, cwd=folder, db=folder / "pages.db") as served:
        yield served


def lines_of(node):
    if "place" in node:
        yield (node.get("value") or node["name"])["text"], node["place"]
    for child in node.get("children", ()):
        yield from lines_of(child)


def learnt(client, name, texts):
    page = client.post("open", url=name, typed=True).json()
    places = dict(reversed([*lines_of(client.post("tree", url=page["url"]).json())]))
    clicks = [{"page": page["url"], "version": page["version"], "path": places[t]} for t in texts]
    picks = {"columns": [{"clicks": [click]} for click in clicks]}
    return client.post("learn", picks=picks, page=page["url"]).json()


@pytest.mark.parametrize(
    ("name", "texts", "table"),
    [
        ("a.json", ["Quay"], "Shop|Quay"),
        ("a.json", ["Quay", "Sun"], "Shop,Days|Quay,Sat|Quay,Sun"),
        ("a.json", ["1"], "Id,Position|1,1|,2|3,3|,4|,5"),
        ("a.json", ["70", "gift"], "Id,Tags,Position|70,new; gift,1|80,old,2|,,3|,,4|,,5"),
        ("a.json", ["b"], 'Sku|a|b|"c, d"'),
        ("a.json", ["3", "b"], 'Id,Position,Sku|1,1,a|1,1,b|,2,"c, d"|3,3,|,4,|,5,'),
        ("a.json", ["Mon", "5"], "Grid,Grid2|Mon,5|Tue,6"),
        ("a.json", ["Dover", "7", "yes"], "Name,Berths,Ramp|Dover,7,|Poole,2,yes"),
        ("a.jsonl", ["y"], "Say|x|y"),
        ("a.csv", ["Rye", "3"], "Port,AdultFare|Hull,3|Rye,|Hull,3"),
        ("a.xml", ["Top", "A", "y", "2"], "T,T2,C,N|Top,A,x; y,1|Top,B,,2"),
        ("a.cm", ["Poole", "Fares"], "Port,Page2|Dover,Fares|Poole,"),
    ],
)
def test_each_record_gives_a_row(client, name, texts, table):
    run = client.run(learnt(client, name, texts)["text"])
    assert run["state"] == "done", run
    saved = client.get(f"runs/{run['id']}/0/download", format="csv").content.decode("utf-8-sig")
    assert "|".join(line.partition(",")[2] for line in saved.splitlines()) == table


def test_values_of_two_lists_are_not_paired(client):
    assert "another list" in learnt(client, "a.json", ["70", "Mon"])["error"]


def test_a_second_value_of_a_name_is_no_new_column(client):
    assert learnt(client, "a.json", ["Quay", "70", "80"]) == {"continues": 1}
