import pytest

BORDERS = "<p>Borders: France 620 km, Germany 1,167 km (new), Holy See (Vatican City) 3.2 km.</p>"
PORTS = """<table><tr><th>Port<th>Fare<th>Deck
<tr><td>Dover<td>£32<td>yes<tr><td>Calais<td>£9.50<td>no<tr><td>Ostend<td>£32<td>no</table>"""


def column(rows):
    return [value for row in rows for value in row.values()]


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("{*Borders=>{$C=>$}}", ["France", "Germany", "Holy See"]),
        ("{*Borders=>{germany=>$K}}", ["1,167 km (new)"]),
        ("{*Borders=>{$P, France}}", BORDERS[12:-5].split(", ")),
        ("{*Borders=>{$P, Spain}}", []),
        ("{*Borders=>{Germany=>$K, !France}}", []),
        ("{*Germany=>$K}", []),
        ('{*~"Germany $K km"}', ["1,167"]),
    ],
)
def test_parts_of_a_line(ask, term, expected):
    assert column(ask(term, a=BORDERS)) == expected


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("{*{Port=>$P, Deck=>NO}}", ["Calais", "Ostend"]),
        ("{*{Port=>$P, !Deck=>no}}", ["Dover"]),
        ("{*{Port=>$P, Fare=>~32}}", ["Dover", "Ostend"]),
        ("{*[Port=>$P, $, Deck=>yes]}", ["Dover"]),
        ("{*[Port=>$P, $]}", []),
        ("{*[Port=>$P, Fare=>£32, ...]}", ["Dover", "Ostend"]),
        ("{*$Row@{Port=>Calais}}", [{"Port": "Calais", "Fare": "£9.50", "Deck": "no"}]),
        ("{*$Name=>yes}", ["Deck"]),
        ("{Port=>$P}", []),
    ],
)
def test_rows(ask, term, expected):
    assert column(ask(term, a=PORTS)) == expected


def test_a_search_for_links_leaves_out_pictures_and_actions(ask):
    page = "<a href=x.html><img src=i.png alt=Logo></a><p><img src=j.png alt=Map><form action=go>Hi"
    assert ask("{*<$U>}", a=page) == [{"U": "x.html"}]
    assert ask("{*Image=>$A<$U>}") == [{"A": "Map", "U": "j.png"}]
    assert ask("{*$A<$S><$H>}") == [{"A": "Logo", "S": "i.png", "H": "x.html"}]


def test_a_pattern_in_a_set_reads_lines_and_not_whole_sections(ask):
    page = "<h2>Night boats</h2><p>Leaves at nine</p><p>from <a href=d.html>Dover</a> pier</p>"
    assert len(ask("$U : {*~from dover pier}", a=page)) == 1
    assert len(ask("$U : {~night}")) == 1
    assert ask("$U : {*~nine from}") == []
    assert len(ask("$U : {Night boats=>~nine from}")) == 1


def test_an_answer_is_spelt_as_at_its_variables_first_place(ask):
    pages = {"a": "<p>Port: DOVER</p>", "b": "<p>Stop: dover</p>"}
    assert ask("$_A : {Port=>$P}, $_B : {Stop=>$P}", **pages) == [{"P": "DOVER"}]
    assert ask("$_B : {Stop=>$P}, $_A : {Port=>$P}") == [{"P": "dover"}]
    assert ask("$P === dover, $_B : {Stop=>$P}, $_A : {Port=>$P}") == [{"P": "dover"}]


def test_a_lone_variable_that_is_bound_elsewhere_is_looked_for(ask):
    assert column(ask("{*Port=>$P@~$_W}, $_W in {dover, ost}", a=PORTS)) == ["Dover"]
    assert ask("{*{Port=>~$W, Fare=>$F}}", {"W": "calais"}) == [{"W": "calais", "F": "£9.50"}]


@pytest.mark.parametrize("text", ["'), halt. %", '"\\', "a\0b", "🙂\x1f:- $X", "{*}", "\n"])
def test_a_parameter_is_data(ask, text):
    assert ask("$Y = $X", {"X": text}) == [{"Y": text, "X": text}]
    assert ask("{*Port=>$X}", {"X": text}, a=PORTS) == []


def test_a_page_that_is_prolog_source_comes_back_as_its_text(ask):
    source = r"""a'), halt(1). :- shell("x"). \x41\ \\ 0'a `b` /* % 🙂 end_of_file."""
    assert ask("{Title=>$T}", a=f"<title>{source}</title>") == [{"T": source}]


def test_the_language_of_a_page_decides_its_numbers(ask):
    pages = {"de": "<html lang=de><p>Preis: 1.234,5 €</p>", "en": "<p>Preis: 1,234.5 €</p>"}
    query = "p : [$U, $T] :- $U : {Preis=>$T}. p : [$U, $T], $N = $T * 2"
    assert [row["N"] for row in ask(query, **pages)] == [2469, 2469]


def test_texts_that_are_no_numbers_are_counted(ask):
    assert ask("{*Port=>$P}, $P > 3", a=PORTS) == []
    assert any(note.startswith("3 texts are no numbers") for note in ask.notes)


def test_position_is_the_place_in_the_list(ask):
    rows = ask("{*$_R@{Port=>$P}}, $N = position($_R), $N > 1", a=PORTS)
    assert rows == [{"P": "Calais", "N": 2}, {"P": "Ostend", "N": 3}]


def test_a_bound_value_can_be_tested_for_words(ask):
    page = '<a href="b.html">To Dover</a> or <a href="https://ferry.invalid/c.pdf">Map</a>'
    assert ask('{*$L<$_U>}, $_U ~ "file:*.html", $L ~ "to $P"', a=page) == [
        {"L": "To Dover", "P": "Dover"}
    ]
    assert ask("{*$L<$_U>}, lower($L) !~ dover") == [{"L": "Map"}]


def test_a_number_with_labelled_remarks_under_it_is_a_number(ask):
    pages = {"a": "<h2>People</h2><p>1,200 (2020)<p>rank: 3", "b": "<h2>People</h2><p>1<p>200"}
    assert ask("{People=>$_P}, $N = number($_P)", **pages) == [{"N": 1200}]


def test_a_capture_does_not_stop_at_the_point_of_a_number(ask):
    assert ask('{*~"version $V."}', a="<p>New in version 3.8. See also.") == [{"V": "3.8"}]
    assert ask('{*~"version $A.$B. "}') == [{"A": "3", "B": "8"}]
