"""The queries that the WebDB paper prints, and each form of its grammar."""

import re

import pytest

import htmlqs

#: The paper's sites and names, and those that stand for them in the samples.
OURS = {
    r"www\.ccr[1l]\.(neclab|sj\.nec)\.com": "lab.test",
    r"www\.(ieee|acm)\.com": "society.test",
    r"www\.yahoo\.com": "finder.test",
    r"www\.(altavista|infoseek)\.com": "seeker.test",
    r"www\.nba\.com": "league.test",
    r"\*\.edu": "college.test",
    "NEC": "Orrery",
    "[Bb]ulls": "Otters",
}
POPULAR = [("seeker.test/index.html", 1), ("finder.test/index.html", 3)]
ANSWERS = [
    [("college.test/people.html", " →", "lab.test/forum.html")],
    ["league.test/otters.html"],
    ["college.test/people.html"],
    ["college.test/people.html", "college.test/index.html"],
    ["league.test/otters.html"],
    [("society.test/index.html", "Society forum", "1997-07-11T15:30:00Z")],
    ["society.test/join.html"],
    POPULAR,
    POPULAR,
    ["league.test/otters.html"],
]


@pytest.fixture(scope="module")
def printed(shared):
    """Two of them run on past a page's end, and one has a footnote's mark in it."""
    paper = (shared / "papers/webdb.txt").read_text("utf-8")
    found = re.findall(r"(?s)```\s*(Select (?:Doc|Link) .*?)```\s*(and [^\n]*)?", paper)
    queries = [f"{query}\n{rest}".replace('*" 1\n', '*"\n') for query, rest in found]
    queries[3] += re.search(r"(?m)^and D1.URL like “.*", paper)[0]
    assert len(queries) == len(ANSWERS)
    return queries


@pytest.mark.parametrize("number", range(len(ANSWERS)))
def test_a_printed_query(printed, ask, number):
    query = printed[number]
    assert "shown(answer" in htmlqs.explain(query)
    for theirs, ours in OURS.items():
        query = re.sub(theirs, ours, query)
    assert ask(query) == ANSWERS[number]


@pytest.mark.parametrize(
    ("condition", "titles"),
    [
        # Boolean expressions of strings.
        ('D.Title mentions "(Forum*97 or Workshop*97) and (not Conference*)"', ["forum 97"]),
        ("D.Keyword mentions “((Multimedia or Hypermedia) and (not Agent))”", ["forum 97", "Labs"]),
        (
            'D.Keyword mentions "video" or D.Keyword mentions "hypermedia" '
            'and Not(D.Keyword mentions "agent")',
            ["People", "forum 97", "Society forum"],
        ),
        # Queries on pages.
        ('D.title mentions ["labs", "orrery"]', ["Labs"]),
        ('"The people of the college" mentions D.title', ["People"]),
        ('D.title mentions E.title and E.url like "finder.test*"', ["Finder"]),
        ('D.keyword_list mentions "image retrieval"', ["Labs"]),
        ('D.keyword_list ⊇ ["weir", "canoe"]', ["Otters"]),
        ('D.keyword_list ⊃ ["weir", "canoe"]', ["Otters"]),
        ('D.keyword_list ⊆ ["Seeker", "a", "directory", "of", "sites"]', ["Seeker"]),
        ('D.keyword_list = ["Seeker", "a", "directory", "of", "sites"]', ["Seeker"]),
        ('D.keyword_list ⊂ ["Seeker", "a", "directory", "of", "sites", "more"]', ["Seeker"]),
        ('D.keyword_list ⊆ E.keyword_list and E.title = "Herons"', ["Herons"]),
        ('D.type = "HTML" and D.type = "text/html" and D.size < 140', ["Seeker"]),
        ('D.type = E.type and D.size ≥ E.size and E.title = "Herons"', ["Herons"]),
        ("130 ≤ D.size and D.size ≤ 140", ["Seeker"]),
        ('D.last_modified_date after "07/01/1997"', ["Society forum"]),
        ('D.last_modified_date = "07/01/1997"', ["forum 97"]),
        ('"1997-01-01" before D.last_modified_date', ["forum 97", "Society forum"]),
        ('D.last_modified_date within 3 "1997-07-08"', ["Society forum"]),
        (
            'D.last_modified_date within 10 E.last_modified_date and E.title = "Society forum"',
            ["forum 97", "Society forum"],
        ),
        ('D.last_modified_date before D.collection_date and D.title = "Finder"', ["Finder"]),
        # Tables, forms and images.
        ('D contains image I and I.caption mentions "flag"', ["Herons", "Otters"]),
        ('D contains table T and T.caption mentions "fees"', ["Membership"]),
        ('D contains form F and F.caption mentions "registration"', ["forum 97"]),
        ('D contains form F and F.contents mentions "Monday"', ["forum 97"]),
        ('D contains table T and T contains column C and C mentions "races 8 8"', ["Otters"]),
        ('D contains table T and T contains column[2] C and C mentions "weir"', ["Herons"]),
        ('D contains table T and T contains row R and R mentions "second 8"', ["Otters"]),
        ('D contains table T and T contains row[1] R and R[2] mentions "fee"', ["Membership"]),
        ('D contains table T and T contains column C and C[3] mentions "rowing"', ["People"]),
        ('D contains table T and T contains cell C and C mentions "cancelled"', ["Herons"]),
        ('D contains table T and T contains cell [2,2] C and C mentions "video"', ["People"]),
        ("D contains table T and T contains row R and R contains image I", ["Otters"]),
        ("D contains table T and T contains column C and C contains table U", ["Herons"]),
        ("D contains table T and T contains cell C and C contains form F", ["Herons"]),
        ("D contains table T and T contains row R and R[3] contains link L", ["People"]),
        ("(D contains form F and F contains table T)", ["Membership"]),
        ("(D contains form F and F contains image I)", ["Membership"]),
        ('D contains form F and (F contains form G or F mentions "words")', ["Finder"]),
        # Links.
        ('D contains link L and L.textualanchor mentions "lost page"', ["Reading list"]),
        ('D contains link L and L.url mentions "missing"', ["Reading list"]),
        ('D.url mentions "seeker"', ["Seeker"]),
        ('E.title = "Herons" and D.url = E.url Depth 1', ["Herons", "River League", "Otters"]),
        (
            "E contains form F and F contains link L and L.url = D.url Depth 2 "
            'and not D.url like "lab.test*"',
            ["Finder", "Seeker"],
        ),
        (
            "D contains table T and T contains link L and E contains link M "
            'and M.textualanchor = "Seeker" and L.url = M.url Depth 2',
            ["People"],
        ),
        ("D contains link L and E contains image I and L.imageanchor i_like I", ["River League"]),
    ],
)
def test_a_form_of_condition(ask, condition, titles):
    found = ask(f"select D.title from WebDB where {condition}")
    short = [title.removeprefix("Multimedia ").removeprefix("Orrery ") for title in found]
    assert sorted(short) == sorted(titles)


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        (
            'sorted D.title from WebDB where D.url like "league.test*"',
            ["Herons", "Otters", "River League"],
        ),
        (
            'D.keyword_list, D.type from "WebDB" where D.title = "Finder"',
            [(["finder", "words"], "text/html")],
        ),
        (
            "min D.last_modified_date, max D.last_modified_date, avg D.last_modified_date, "
            'variance D.last_modified_date from WebDB where D.title mentions "forum"',
            [("1997-07-01T15:30:00Z", "1997-07-11T15:30:00Z", "1997-07-06T15:30:00", 50)],
        ),
        (
            'T.caption, T.contents from WebDB where D contains table T and T mentions "fellow"',
            [("Fees", "Fees Grade Fee Student £10 Fellow £45")],
        ),
        (
            'F.caption, F.contents from WebDB where D contains form F and F mentions "email"',
            [("Apply", "Apply Badge Fees Grade Fee Student £10 Fellow £45 Email")],
        ),
        (
            'R, R[1], R[5] from WebDB where Table T contains row[3] R and T mentions "wins"',
            [("Second 8 3 Lost to the Herons", "Second", None)],
        ),
        (
            "L.url, L.textualanchor, L.imageanchor from WebDB "
            'where D contains link L and D.title = "River League"',
            [
                ("league.test/otters.html", "Otters", "league.test/otters.png"),
                ("league.test/herons.html", "Herons", None),
            ],
        ),
        ("I from WebDB where Form F contains image I", ["league.test/badge.gif"]),
        (
            "D.type, D.last_modified_date, count(*) from WebDB where D.size > 0 "
            "group_by D.type, D.last_modified_date order_by 3 desc limit 1",
            [("text/html", "1996-01-01T00:00:00Z", 10)],
        ),
    ],
)
def test_a_form_of_output(ask, query, rows):
    assert ask(f"select {query}") == rows
