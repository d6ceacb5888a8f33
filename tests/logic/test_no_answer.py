"""An empty result says why it is empty."""

import pytest

import htmlqs
from htmlqs.assist.diagnose import probes
from htmlqs.assist.diagnose.running import run_and_diagnose
from htmlqs.languages.htmlql import parse


def blamed(note):
    """A note's message, and the text above its carets."""
    message, line, carets = note.split("\n")
    return message.partition("no answer: ")[2], line[carets.index("^") : len(carets)]


@pytest.mark.parametrize(
    ("query", "text", "message"),
    [
        ("{*Adult fair=>$F}", "Adult fair", 'did you mean "Adult fare"?'),
        ("{Adult fare=>$F}", "Adult fare=>$F", "put a `*` before it"),
        ("Adult fare=>$F", "Adult fare=>$F", "put a `*` before it"),
        ("{*Child=>$F, *Single=>$}", "Single", '`~Single` matches "Single fares"'),
        (
            "{Title=>$T, *From=>Dovr}",
            "Dovr",
            'there is no value "Dovr" here; did you mean "Dover"?',
        ),
        ("{*Nxt<$U>}", "Nxt", 'there is no label "Nxt" here; did you mean "Next"?'),
        ("{*Zebra=>$Z}", "Zebra", "the names here include"),
        ("{*{Route=>Calais, From=>Poole}}", "From=>Poole", "never together"),
        ("{!*Crossing=>$, *Adult fare=>$F}", "!*Crossing=>$", "`!` never holds"),
        ("$F > 400, {*Adult fare=>$F}", "$F > 400", '$F is "£32", "£45"'),
        ("{*Adult fare=>$F}, !{*Crossing=>$}", "!{*Crossing=>$}", "always so"),
        ("{*Crossing=>{$A=>$B}}", "$A=>$B", "nothing here has a name"),
        ("a : {fares.html}\n?- a : {$U}, $U : {*Adult=>$F}", "$U", "a path is `<fares.html>`"),
        ("first({*Shipp=>$S})", "Shipp", 'did you mean "Ship"?'),
        ("{*Routes=>{<$U>}}, $U : {*Crosing=>$C}", "Crosing", 'did you mean "Crossing"?'),
        ("data($U) : {*prize=>$P}", "prize", 'did you mean "price"?'),
        ('$C in css($U, ".shop")', 'css($U, ".shop")', "finds nothing"),
        ("{*From=>$P}, limit(0)", "limit(0)", "keeps no row"),
        ("a : {N=>$T * 2} :- {Title=>$T}", "{N=>$T * 2}", "this head has no value"),
        ("a : {Name=>$T, U=>$U} :- $U : {Title=>$T}\n?- a : {Nam=>$N}", "Nam", '"Name"'),
        (
            "a : {$V} :- a : {$U}, $U : {*Next<$V>}\na : {$U} :- {*Newz<$U>}\n?- a : {$U}",
            "Newz",
            '"News"',
        ),
        (
            "a : {$V} :- a : {$U}, $U : {*Next<$V>}",
            "a : {$V} :- a : {$U}, $U : {*Next<$V>}",
            "to start from",
        ),
    ],
)
def test_the_part_to_blame(root, query, text, message):
    said, marked = blamed(htmlqs.query(query, root / "samples/ferry").notes[-1])
    assert marked == text
    assert message in said


def test_a_parameter(root):
    notes = htmlqs.query("{*From=>$P}", root / "samples/ferry", params={"P": "Hull"}).notes
    assert '"Dover"' in blamed(notes[0])[0]


def test_no_note_with_answers_or_when_switched_off(root, monkeypatch):
    monkeypatch.setattr(probes.Probes, "__init__", None)
    assert htmlqs.query("{*From=>$P}", root / "samples/ferry").notes == []
    assert htmlqs.query("{*Fro=>$P}", root / "samples/ferry", diagnose=False).notes == []


def test_standard_input_and_a_name_with_a_count(cli):
    html = "<p><b>border countries (9):</b> Austria 801 km"
    done = cli("query", "{*border countries=>$B}", "-", input=html)
    assert '`~border countries` matches "border countries (9)"' in done.stderr


def test_an_empty_repository():
    assert "the repository is empty" in htmlqs.query("{*Fare=>$F}").notes[0]


def test_a_script_shell_and_a_missing_page(small_site):
    small_site.pages["/"] = '<div id="root"></div><script src="app.js"></script>'
    assert "until its scripts have run" in htmlqs.query("{*A=>$B}", small_site.url).notes[-1]
    assert "its status is 404" in htmlqs.query("{*A=>$B}", small_site.url + "/gone").notes[-1]


def test_a_page_that_could_not_be_read_is_reason_enough(small_site):
    small_site.pages["/"] = 500
    assert htmlqs.query("{*A=>$B}", small_site.url, partial=True, retries=0).notes == []


def test_no_request_is_made_and_the_session_is_left_as_it_was(small_site):
    small_site.pages |= {
        "/": '<a href="a">A</a> <a href="b">B</a>',
        "/a": "<p>Fare: 1",
        "/b": "<p>Fare: 2",
    }
    query = f"{small_site.url}/ : {{*$L<$U>}}, $U : {{*Fare=>$F}}, $L == "
    with htmlqs.connect() as db, db.session() as session:
        outcome = run_and_diagnose(session, parse(query + "C"))
        assert outcome.notes
        assert [path for path, _ in small_site.asked] == ["/robots.txt", "/"]
        assert outcome.unknown == {}
        assert len(session.run(parse(query + "B")).results[0].rows) == 1


def test_a_large_repository_is_sampled_by_its_index(tmp_path, monkeypatch):
    for number in range(400):
        rare = "<p>Shipping weight: 3 kg" * (number == 399)
        (tmp_path / f"{number:03}.html").write_text(f"<p>Price: £{number}{rare}")
    loaded = []
    close = probes.Probes.close
    monkeypatch.setattr(
        probes.Probes, "close", lambda p: (loaded.extend(p.sample.loaded), close(p))
    )
    with htmlqs.connect() as db:
        db.crawl(tmp_path)
        assert '"Shipping weight"' in db.query("{*Shipping wieght=>$W}").notes[0]
    assert 0 < len(loaded) <= 60


def test_out_of_time_blames_nothing_wrongly(root, monkeypatch):
    monkeypatch.setattr(probes, "_INFERENCES", 1)
    notes = htmlqs.query("{*Adult fare=>$F}, $F > 400", root / "samples/ferry").notes
    assert notes == ["no answer, and a quick search found no one condition to blame"]


def test_wql_names_its_condition_too(root):
    [note] = htmlqs.wql('Select D Where D.Title mentions "zebra"', root / "samples/webdb").notes
    assert note.startswith("query:1:33: no answer: this never holds")
