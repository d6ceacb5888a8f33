"""What WQL's conditions, aggregates and orders mean, on the sample sites."""

import datetime
import json
import statistics

import pytest

import htmlqs
from htmlqs.languages.wql import is_wql
from tests.servers import Site, page, redirect


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        # Names.
        ('SELECT d.TITLE WHERE D.url LIKE "FINDER.test/*";', ["Finder"]),
        (
            "\ufeff-- a remark\r\nSelect D.Title\r\n% another\r\nWhere D.Title = ‘finder’",
            ["Finder"],
        ),
        ('Select Doc.Title Where Doc.Keyword mentions "directory"', ["Seeker"]),
        (
            'Select Doc.Title Where Document Doc contains Tables T and T mentions "fee"',
            ["Membership"],
        ),
        ('Select T.Caption Where Table T.ContainedImage.URL like "*.gif"', ["Season statistics"]),
        (
            'Select E.Title Where D.Title = "Otters" and D.Link.URL = E.URL',
            ["Herons", "River League"],
        ),
        # `like` takes the whole value, and `mentions` whole words.
        ('Select D.Title Where D.Title like "forum" or D.Title like "s*r"', ["Seeker"]),
        ('Select D.Title Where D.Title mentions "for" or "peop*"', ["People"]),
        (
            'Select D.Title Where D.Title mentions "forum" and not "society"',
            ["Multimedia forum 97"],
        ),
        (
            'Select D.Title Where D.Title mentions "forum" and D.Title not like "M*"',
            ["Society forum"],
        ),
        (
            'Select D.Title Where D.URL like "ab.test*" or D.URL = "finder.test/index.html"',
            ["Finder"],
        ),
        ('Select D.Title Where D mentions "terms \\and conditions"', ["Reading list"]),
        ('Select D.Title Where D mentions ["terms and conditions"]', ["Reading list"]),
        (
            'Select D.Title Where D mentions "directory" or not ("a" or "the" or "to")',
            ["People", "Finder", "Seeker", "Membership"],
        ),
        # A table's addresses are seen only by a pattern that reads as markup or as a file's name.
        ('Select Table T.Caption Where T mentions "league"', ["Visitors"]),
        ('Select Table T.Caption Where T mentions "badge.gif"', ["Season statistics"]),
        ('Select Table T.Caption Where T mentions "href*lab.test"', ["Visitors"]),
        ('Select Form F.Caption Where F mentions "imgsrc*gif" and not "imgsrc*png"', ["Apply"]),
        # A row picked by number is the table's own; any other may be a nested table's.
        ('Select R[1] Where Table T.Caption = "Fixtures" and T contains row[3] R', ["1997-06-14"]),
        ('Select count(R) Where Table T.Caption = "Fixtures" and T contains Row R', [7]),
        ('Select count(C) Where Table T mentions "wins" and T contains Cell C', [16]),
        ("Select count(L) Where D contains Link L and D contains Table T and T contains L", [3]),
        (
            "Select count(L) Where D contains Link L and not (D contains Table T and T contains L)",
            [14],
        ),
        ("Select count(*) Where D contains Table T and D contains Table U and T != U", [2]),
        # Dates.
        ("Select count(D) Where D.Last_modified_date <= 07/01/1997", [11]),
        ("Select count(D) Where D.Last_modified_date < 1997-07-01", [10]),
        ("Select count(D) Where D.Last_modified_date != 1997-07-01", [11]),
        ('Select count(D) Where D.Last_modified_date after "1997-07-01T17:00+02:00"', [2]),
        ("Select count(D) Where D.Collected_date within 2 days", [12]),
        ('Select R[2] Where Table T contains Row R and R[1] after "06/14/1997"', ["Lock"]),
        # Sets.
        ('Select D.Title Where D.Title subset ["river", "league"]', ["River League"]),
        (
            'Select D.Title Where D.Title proper_superset ["forum"]',
            ["Multimedia forum 97", "Society forum"],
        ),
        ('Select count(D) Where D.Title proper_subset ["river", "league"]', [0]),
        # Negation, with variables of its own.
        ("Select D Where not (E contains Link L and L.URL = D.URL)", ["college.test/index.html"]),
        ("Select L Where D contains Link L and not L.URL = E.URL", ["lab.test/missing.html"]),
        # A link to a folder leads to its index, which is still one Doc.
        (
            'Select E Where Link L mentions "the Society" and L.URL = E.URL',
            ["society.test/index.html"],
        ),
        (
            'Select D Where D contains Link L and L.URL = "society.test/join.html" Depth 2',
            ["society.test/index.html", "college.test/index.html"],
        ),
        # Aggregates run over objects.
        (
            'Select count(L), count(distinct L.URL) Where D.Title = "Reading list" '
            "and D contains Link L",
            [(3, 2)],
        ),
        (
            "Select D.Title, count(L), count(I), count(*) Where D contains Link L "
            "and D contains Image I Group by D",
            [("River League", 2, 1, 2), ("Otters", 2, 2, 4)],
        ),
        (
            'Select sum(C) Where Table T contains column[2] K and K mentions "races" '
            'and K contains Cell C and C != "Races"',
            [20],
        ),
        (
            'Select count(L), max(D.Length) Where D contains Link L and L.URL like "none"',
            [(0, None)],
        ),
        ("Select count(F), count(F.Caption) Where D contains Form F", [(4, 2)]),
        ("Select count(*) Where D contains Form F Group by D.URL", [1, 1, 1, 1]),
        ("Select Distinct count(*) Where D contains Form F Group by D.URL", [1]),
        (
            "Select D.Title Where D contains Link L Group by D.URL Order by count(L) desc Limit 1",
            ["Orrery Labs"],
        ),
        (
            "Select file(L.URL) as name, count(L) as n Where D contains Link L Group by name "
            "Having count(L) > 1 Order by n",
            [("herons.html", 2), ("index.html", 8)],
        ),
        # Order, relaxation and pictures.
        (
            'Select D.Title Where D mentions "multimedia" Order by relevance',
            ["Multimedia forum 97", "Orrery Labs"],
        ),
        (
            'Select D.Title Where D mentions "multimedia" Order by relevance asc',
            ["Orrery Labs", "Multimedia forum 97"],
        ),
        ("Select D.Title Order by D.Rank desc Limit 1", ["Finder"]),
        (
            'Select sorted D.Title Where D mentions s-like("boat", 2)',
            ["Herons", "Otters", "River League"],
        ),
        (
            'Select sorted D.Title Where D.Title mentions "cooccurrence("weir", 3)"',
            ["Herons", "Otters"],
        ),
        ('Select Image I.Format, I.Width, I.Height Where I.Format = "jpg"', [("JPEG", 90, 60)]),
    ],
)
def test_answers(ask, query, rows):
    assert ask(query) == rows


def test_a_page_counts_once_however_many_links_it_has(ask, webdb):
    sizes = [len(page) for path in webdb.rglob("*.html") if b"href" in (page := path.read_bytes())]
    query = (
        "Select sum(D.size), avg D.size, std D.size, cv D.size, count(L) Where D contains Link L"
    )
    mean, spread = statistics.mean(sizes), statistics.stdev(sizes)
    assert [*map(float, ask(query)[0])] == pytest.approx(
        [sum(sizes), mean, spread, spread / mean, 17]
    )


def test_pictures_are_ordered_by_likeness(ask, webdb):
    query = "Select I Where I i_like $Flag Order by likeness"
    flags = ["league.test/otters.png", "league.test/otters.jpg"]
    assert ask(query, Flag=webdb / flags[0]) == flags
    assert ask(query.replace("$Flag", f'"{webdb / flags[1]}"')) == flags[::-1]


@pytest.mark.parametrize(
    "text",
    [
        'say \\"hi\\" now', "it's", "NEAR(bolt nut)", "title:bolt", "^bolt", "bolt AND", "OR nut",
        "bolt) OR (nut", "nut -bolt", "bolt + nut", "a\\*b", "'); DROP TABLE pages; --", "$X.",
        "do not disturb", "count(\\*)",
    ],
)  # fmt: skip
def test_a_search_term_stays_text(tmp_path, text):
    (tmp_path / "has.html").write_text(f"<title>{text}</title>".replace("\\", ""))
    (tmp_path / "lacks.html").write_text("<title>say nut hi now; near a title, b bolt do</title>")
    tests = " and ".join(
        f'D.{each} "{text}"' for each in ("Keyword mentions", "Title mentions", "Title like")
    )
    assert htmlqs.wql(f"Select file(D.URL) as F Where {tests}", tmp_path) == [{"F": "has.html"}]
    alone = f'Select file(D.URL) as F Where D.Keyword mentions "{text}"'
    assert htmlqs.wql(alone, tmp_path) == [{"F": "has.html"}]


def test_relevance_belongs_to_a_page(ask):
    where = 'Where D mentions ("weir" or s-like("canoe", 0) or "zebra") and D contains Link L'
    ((title, score, links),) = ask(
        f"Select D.Title, relevance, count(L) {where} Group by D Limit 1"
    )
    assert (title, links) == ("Otters", 2) and score > 0
    assert ask(f'Select sum(relevance) {where} and D.Title = "Otters"') == [score]


@pytest.mark.parametrize(
    ("condition", "value"),
    [
        ("D.Last_modified_date = $X", "1997-07-01"),
        ("D.Last_modified_date <= $X", "07/01/1997"),
        ("D.Last_modified_date after $X", "1997-07-01"),
        ("$X before D.Last_modified_date", "1997-07-01"),
        ("D.Last_modified_date within 10 $X", "1997-07-01"),
        ("D.Collected_date <= $X", "today"),
        ("D.Type = $X", "HTML"),
        ("D.URL = $X", "lab.test/forum.html"),
        ("$X = D.URL Depth 1", "league.test/index.html"),
        ("D.URL like $X", "league.test/*"),
        ("D.Length > $X", "600"),
        ("D.Length > $X", 600),
        ("D mentions $X", ["canoe", "otters"]),
        ("D.Keyword superset $X", ["canoe", "otters"]),
        ("D.Title mentions not $X", "ott*"),
    ],
)
def test_a_parameter_means_what_its_literal_means(ask, condition, value):
    query = f"Select D Where {condition}"
    assert ask(query, X=value) == ask(query.replace("$X", json.dumps(value))) != []


def test_a_date_from_python_is_its_whole_day(ask):
    query = "Select D Where D.Last_modified_date = $X"
    assert ask(query, X=datetime.date(1997, 7, 1)) == ["lab.test/forum.html"]


def test_a_parameter_is_data(ask):
    assert ask("Select D.Title Where D mentions $D Limit $N", D="weir", N=1) == ["Herons"]
    assert ask("Select D.Title Where D.Title mentions $W", W="finder or seeker") == []
    query = (
        "Select E.Title Where D.Title = $T and D contains Link L and L.URL = E.URL "
        "and E.Title != $T"
    )
    assert ask(query, T="Society forum") == ["Membership"]


def test_columns_are_named_as_written(webdb):
    answers = htmlqs.wql('Select Doc D, D.title, "-", "-", D.Rank as "Page rank" Limit 1', webdb)
    assert answers.columns == ["D.URL", "D.title", "-", "- 2", "Page rank"]


def test_only_the_sources_are_opened_and_redirects_are_followed():
    pages = {
        "/": page("Home", "old", "other"),
        "/old": redirect("/new"),
        "/new": page("New", "end"),
    }
    with Site(pages | {"/end": page("End"), "/other": page("Other", "end")}) as site:
        sources = [site.at(path) for path in ("/", "/old", "/end", "/gone")]
        query = 'Select E.Title Where D.Title = "Home" and D.Link.URL = E.URL Depth 9'
        assert htmlqs.wql(query, *sources) == [{"E.Title": "New"}, {"E.Title": "End"}]
        assert htmlqs.wql("Select count(*) as N", *sources) == [{"N": 3}]
        assert htmlqs.wql("Select count(L) as N Where D contains Link L", *sources) == [{"N": 3}]
        assert not site.hits["/other"]


def test_a_page_that_cannot_be_read_makes_the_answer_partial(cli, small_site):
    small_site.pages |= {"/": "<title>Home</title>", "/down": 403}
    sources = (f"{small_site.url}/", f"{small_site.url}/down")
    done = cli("wql", "Select D.Title", *sources, "--format", "jsonl", status=3)
    assert done.stdout == '{"D.Title": "Home"}\n' and "/down" in done.stderr


def test_the_command_reads_a_file_and_shows_the_terms_added(cli, tmp_path):
    (tmp_path / "q.wql").write_text('Select count(*)\nWhere D mentions s-like("boat", 2)\n')
    done = cli("wql", "-f", tmp_path / "q.wql", "samples/webdb", "--format", "jsonl")
    assert done.stdout == '{"count(*)": 3}\n' and "ferry" in done.stderr
    explained = cli("explain", "-f", tmp_path / "q.wql").stdout
    assert "service(similar" in explained and explained.startswith("% Plain swipl cannot solve")


def test_html_ql_has_the_same_objects(webdb):
    query = "{Id=>$_T, Caption=>Fees} in tables($_U), {Row=>3, Contents=>$C} in cells($_U, $_T)"
    assert htmlqs.query(query, webdb) == [{"C": "Fellow"}, {"C": "£45"}]
    with pytest.raises(htmlqs.UsageError, match="not the Id of anything"):
        htmlqs.query('$C in cells($U, "table 9")', webdb)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Select D", True), ("  -- why\nselect\n count(*)", True), ('SELECT "a"', True),
        ("select : {$X} :- {$X}", False), ("Select one=>$X", False),
        ("selection.html : {$X}", False),
        ("{Select=>$X}", False), ("select.html : {$X}", False),
    ],
)  # fmt: skip
def test_the_languages_are_told_apart(text, expected):
    assert is_wql(text) is expected
