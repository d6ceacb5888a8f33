"""On the Postgres manual, WQL agrees with an independent script, and with HTML-QL."""

import re
import statistics
from collections import Counter
from urllib.parse import urljoin

import lxml.html
import pytest

import htmlqs

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(data):
    return data / "postgres"


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    with htmlqs.connect(tmp_path_factory.mktemp("postgres") / "pages.db") as connection:
        yield connection


@pytest.fixture(scope="module")
def wql(db, folder):
    return lambda text: rows_of(db.wql(text, folder))


def rows_of(answers):
    return sorted(tuple(row.values()) for row in answers)


@pytest.fixture(scope="module")
def trees(folder):
    return {p.as_uri(): lxml.html.fromstring(p.read_bytes()) for p in folder.glob("*.html")}


@pytest.fixture(scope="module")
def targets(trees):
    return {
        url: [urljoin(url, href).partition("#")[0] for href in tree.xpath("//a/@href")]
        for url, tree in trees.items()
    }


def near(targets, starts, depth):
    reached, level = set(), starts
    for _ in range(depth):
        level = {to for url in level for to in targets[url] if to in targets} - reached
        reached |= level
    return reached


def words(element):
    return " ".join(" ".join(element.itertext()).split())


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_link_depth(wql, folder, targets, depth):
    page = (folder / "tutorial-join.html").as_uri()
    join = f"D contains Link L and L.URL = E.URL Depth {depth}"
    onward = near(targets, {page}, depth)
    assert wql(f'Select E Where D.URL = "{page}" and {join}') == sorted(zip(onward))
    back = [url for url in targets if page in near(targets, {url}, depth)]
    assert wql(f'Select D Where E.URL = "{page}" and {join}') == sorted(zip(back))
    counts = [(u, len(near(targets, {u}, depth))) for u in targets if "/tutorial-" in u]
    assert wql(f'Select D, count(E) Where D.URL like "tutorial-*" and {join}') == sorted(counts)


def test_counts_of_links(wql, targets):
    counts = sorted((url, len(found)) for url, found in targets.items() if found)
    assert wql("Select D, count(L) Where D contains Link L Group by D.URL") == counts
    inward = Counter(to for found in targets.values() for to in found if to in targets)
    query = "Select E, count(*) Where D contains Link L and L.URL = E.URL Group by E.URL"
    assert wql(query) == sorted(inward.items())


def test_containment(wql, trees):
    """The manual marks its titled tables with a class, and gives their title as a summary."""
    tables = [
        (url, t) for url, tree in trees.items() for t in tree.xpath("//table[@class='table']")
    ]
    linked = [(url, urljoin(url, href)) for url, t in tables for href in t.xpath(".//a/@href")]
    titled = 'D contains Table T and T.Caption like "Table *.*"'
    assert wql(f"Select D, L Where {titled} and T contains Link L") == sorted(linked)
    rows = Counter(url for url, t in tables for _ in t.xpath("*/tr") if "/datatype" in url)
    query = f'Select D, count(R) Where D.URL like "datatype*" and {titled} and T contains Row R'
    assert wql(query) == sorted(rows.items())
    sizes = [
        t.xpath("tbody/tr[1]/td") for _, t in tables if t.xpath("thead/tr/th[2][.='Storage Size']")
    ]
    query = (
        'Select C Where Table T contains cell[1,2] H and H = "Storage Size" '
        "and T contains cell[2,2] C"
    )
    assert len(sizes) > 3 and wql(query) == sorted((words(cells[1]),) for cells in sizes)
    images = [(u, urljoin(u, s)) for u, tree in trees.items() for s in tree.xpath("//img/@src")]
    assert wql("Select D, I Where D contains Image I") == sorted(images)


def test_aggregates(wql, folder, targets):
    sizes = [p.stat().st_size for p in folder.glob("sql-*.html") if targets[p.as_uri()]]
    functions = {"count": len, "sum": sum, "min": min, "max": max, "avg": statistics.mean}
    functions |= {"stddev": statistics.stdev, "variance": statistics.variance}
    columns = ", ".join(f"{name}(D.Length)" for name in functions)
    (found,) = wql(f'Select {columns} Where D.URL like "sql-*" and D contains Link L')
    assert [*map(float, found)] == pytest.approx([each(sizes) for each in functions.values()])


def test_keywords(wql, trees):
    phrase = re.compile(r"(?i)\bforeign key\b")
    pages = [url for url, tree in trees.items() if phrase.search(words(tree))]
    assert wql('Select D Where D.Keyword mentions "foreign key"') == sorted(zip(pages))


BOTH = [
    ('Select D, D.Title Where D.Title mentions "index*"', '$U : {Title=>$T@~"index*"}'),
    ("Select D, D.Length Where D.Length > 100000", "$U : $, $N = bytes($U), $N > 100000"),
    ('Select D Where D.Keyword mentions "wraparound"', "$U : {*~wraparound}"),
    (
        'Select D Where D mentions "deadlock and not serializable"',
        "$U : {*~deadlock, !*~serializable}",
    ),
    (
        'Select Distinct D, L Where D contains Link L and L.TextualAnchor = "VACUUM"',
        "$U : {*VACUUM<$V>}, distinct()",
    ),
    (
        'Select E.Title Where D.Title = "SELECT" and D contains Link L and L.URL = E.URL',
        '$_U : {Title=>SELECT, *<$_V@~"file:*">}, $_V : {Title=>$T}',
    ),
    (
        'Select E Where D.Title = "LISTEN" and D contains Link L and L.URL = E.URL Depth 2',
        'one : {page($V)} :- $U : {Title=>LISTEN, *<$V@~"file:*">}\n'
        '?- one : {$_V}, ($P = $_V ; $_V : {*<$_W@~"file:*">}, $P = page($_W)), distinct()',
    ),
    (
        'Select D, count(distinct L.URL) Where D.Title mentions "trigger" and D contains Link L',
        "n : [$U, count(distinct $V)] :- $U : {Title=>~trigger, *<$V>}",
    ),
    (
        'Select R[1], R[2] Where Table T contains row[1] H and H[1] = "Name" and '
        'H[2] = "Storage Size" and T contains Row R and R != H',
        "{*{Name=>$_N, Storage Size=>$_S}}, $N = text($_N), $S = text($_S)",
    ),
    (
        'Select count(D), sum(D.Length), max(D.Length) Where D.Title like "CREATE *"',
        "n : [count($U), sum($N), max($N)] :- $U : {Title=>$T}, $N = bytes($U), "
        '$ in extract($T, "(?i)^create ")',
    ),
]


@pytest.mark.parametrize(("in_wql", "in_html_ql"), BOTH)
def test_both_languages_agree(db, wql, folder, in_wql, in_html_ql):
    answers = wql(in_wql)
    assert answers and answers == rows_of(db.query(in_html_ql, folder))
