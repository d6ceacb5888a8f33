"""Records and labels that only repetition, position or emphasis shows."""

import pytest

from htmlqs.readers.html import convert
from tests.convert.laws import check_laws
from tests.convert.shapes import URL, body


def lines(*texts):
    return "".join(f"<p>{text}</p>" if text != "-" else "<hr>" for text in texts)


RECORDS = [
    (
        "<div class=t><a href=a>a</a></div><div class=m>1</div><div class=t><a href=b>b</a></div>"
        "<div class=t><a href=c>c</a></div><div class=m>3</div>",
        "{a<a>, 1}, {b<b>}, {c<c>, 3}",
    ),
    (
        lines("<b>N:</b> a <b>P:</b> 1 <b>N:</b> b <b>P:</b> 2"),
        "({N=>a, P=>1}, {N=>b, P=>2})",
    ),
    (
        "<x-card>N: a<br>P: 1</x-card><x-card>N: b<br>P: 2</x-card>",
        "{N=>a, P=>1}, {N=>b, P=>2}",
    ),
    ("<table><tr class=header><td>N<td>P<tr><td>a<td>b</table>", "{{N=>a, P=>b}}"),
    ("<table><tr><td class=colhead>N<td class=colhead>P<tr><td>a<td>b</table>", "{{N=>a, P=>b}}"),
    (
        "<div class=top><h3>All</h3></div>" + "<div class=c><h3>a</h3><p>1</div>" * 2,
        "All=>{a=>{1}, a=>{1}}",
    ),
    (
        "<div><div class=card-header><span>Fan</span> <span>New</span></div><div>"
        "<div><span>Size</span> <span>2</span></div><div><span>Watts</span> <span>9</span></div>",
        "Fan New, Size=>2, Watts=>9",
    ),
    (
        "<dl><dt>N<dd>a<dt>P<dd>1<dt>N<dd>b<dt>N<dd>c<dt>P<dd>3</dl>",
        "{N=>a, P=>1}, {N=>b}, {N=>c, P=>3}",
    ),
    (lines("<b>Ann</b>", "1", "-", "<b>Bo</b>", "2", "new"), "{Ann, 1}, {Bo, 2, new}"),
    (lines("a", "1", "-", "b", "2", "new", "-", "c", "3"), "{a, 1}, {b, 2, new}, {c, 3}"),
    (
        "<table><tr><th>N<th>P<tr><td>a<td>1<tr><td colspan=2>By: x"
        "<tr><td>b<td>2<tr><td colspan=2>By: y</table>",
        "{{N=>a, P=>1, By=>x}, {N=>b, P=>2, By=>y}}",
    ),
    (
        "<div class=odd><p>N: a<p>P: 1</div><div class=even><p>N: b<p>P: 2</div>",
        "{N=>a, P=>1}, {N=>b, P=>2}",
    ),
    (
        "<div class=odd><p>a<p>1</div><div class=even><p>b<p>2</div>",
        "{a, 1}, {b, 2}",
    ),
    (
        "<div class=c><p>a<p>1</div><div class='sale c'><p>b<p>2<p>3</div>",
        "{a, 1}, {b, 2, 3}",
    ),
    (lines("N: a", "P: 1", "N: b", "P: 2", "Sum: 3"), "{N=>a, P=>1}, {N=>b, P=>2}, Sum=>3"),
    (lines("N: a", "N: b", "P: 2", "N: c", "P: 3"), "{N=>a}, {N=>b, P=>2}, {N=>c, P=>3}"),
    (lines("a", "P: 1", "Q: 2", "b", "P: 3", "Q: 4"), "{a, P=>1, Q=>2}, {b, P=>3, Q=>4}"),
    (lines("P: 1", "Q: 2", "a", "P: 3", "Q: 4", "b"), "{P=>1, Q=>2, a}, {P=>3, Q=>4, b}"),
    (lines("a", "P: 1", "b", "P: 2", "c", "P: 3"), "{a, P=>1}, {b, P=>2}, {c, P=>3}"),
    ("<dl><dt>N<dd>a<dt>P<dd>1<dt>N<dd>b<dt>P<dd>2</dl>", "{N=>a, P=>1}, {N=>b, P=>2}"),
    ("<p>N: a<br>P: 1<br>N: b<br>P: 2", "{{N=>a, P=>1}, {N=>b, P=>2}}"),
    (lines("A: 1", "note: x", "B: 2", "note: y"), "A=>1, note=>x, B=>2, note=>y"),
    (
        lines("In: 1", "x: 2", "y: 3", "Out: 4", "x: 5", "y: 6"),
        "{In=>1, x=>2, y=>3}, {Out=>4, x=>5, y=>6}",
    ),
    ("<nav><h3>A</h3>a<h3>B</h3>b</nav>" * 2, "A=>{a}, B=>{b}, A=>{a}, B=>{b}"),
    ("<dl><dt>int<dd>a<dt>int<dd>b<dt>str<dd>c</dl>", "int=>a, int=>b, str=>c"),
    (lines("By: a", "By: b", "By: c"), "By=>a, By=>b, By=>c"),
    ("<h2>T</h2>" + lines("a", "1", "-", "b", "2", "-", "end"), "T=>{{a, 1}, {b, 2}, end}"),
    ("a<br>P: 1<hr>b<br>P: 2<br>Q: 3", "{a, P=>1}, {b, P=>2, Q=>3}"),
    (lines("a", "b", "-", "c"), "a, b, c"),
]
LABELS = [
    (lines("<b>Beam</b> 24 m <b>Decks</b> 3"), "(Beam=>24 m, Decks=>3)"),
    (lines("<b>Hull</b> steel | <b>Flag</b> Malta"), "(Hull=>steel, Flag=>Malta)"),
    (lines("<b>Ada</b> met <b>Byron</b> in 1833"), "Ada met Byron in 1833"),
    (
        "<table><tr><td><b>Beam</b><td>2<td><b>Hull</b><td>oak<tr><td><b>Decks</b><td>3<td><td>",
        "{Beam=>2, Hull=>oak, Decks=>3}",
    ),
    ("<h2>Crew</h2><p>12<div id=footer><a href=h>Home</a></div>", "Crew=>{12}, Home<h>"),
    (
        lines("<span>Weight</span> <span>2 kg</span>", "<span>Colour</span> <b>red</b>"),
        "Weight=>2 kg, Colour=>red",
    ),
    (
        lines("<span>Ada</span> <span>Byron</span>", "<span>Alan</span> <span>Turing</span>"),
        "Ada Byron, Alan Turing",
    ),
    (lines("<label>Beam</label> 2 m", "Decks <b>3</b>"), "Beam=>2 m, Decks=>3"),
    (lines("Tree: Holly -", "Grade: A-"), "Tree=>Holly, Grade=>A-"),
    ("<h2>Crew</h2><p>12<p><a href=n rel=next>On</a>", "Crew=>{12}, On<n>"),
    ("<h2>Crew</h2><p>12<div class=breadcrumbs><a href=h>Home</a></div>", "Crew=>{12}, Home<h>"),
    (
        "<div class=f><div>Beds</div><div>2</div></div><div class=f><div>Let</div><div>no</div>",
        "Beds=>2, Let=>no",
    ),
    (
        "<div class=f><div>Kettle</div><div>£2</div></div><div class=f><div>Fan</div><div>£9</div>",
        "{Kettle, £2}, {Fan, £9}",
    ),
    (
        "<div class=k>Beds</div><div class=v>2</div><div class=k>Baths</div><div class=v>1</div>",
        "Beds=>2, Baths=>1",
    ),
    (
        "<p class=k>Beds<p class=v>2<p class=k>Let<p class=v>no<p class=f>end",
        "Beds=>2, Let=>no, end",
    ),
    (lines("<em>Beds</em> 2", "<em>Let</em> no"), "Beds=>2, Let=>no"),
    ("<div><h3>A</h3>1<ul class=pager><li>next</ul><footer>f</footer></div>", "A=>{1}, {next}, f"),
    ("<div><h3>A</h3>1<footer>f</footer></div>" * 2, "A=>{1, f}, A=>{1, f}"),
    (lines("<b>Beds</b>", "2", "<b>Baths</b>", "1"), "Beds=>2, Baths=>1"),
    ("<ul><li><b>Mass</b> 2 kg<li><b>Colour</b> – red</ul>", "{Mass=>2 kg, Colour=>red}"),
    (
        "<ul><li><span>Mass</span><span>2</span><li><span>Size</span><span>M</span>",
        "{Mass=>2, Size=>M}",
    ),
    (
        "<ul><li><span>Ann</span> <span>Lee</span><li><span>Tom</span> <span>Wu</span>",
        "{Ann Lee, Tom Wu}",
    ),
    (lines("<b>One –</b> a", "<b>Two</b>– b"), "One=>a, Two=>b"),
    (lines("<b>Mass</b> 2 kg"), "Mass 2 kg"),
    (lines("<b>Boil</b> the water.", "<b>Add</b> the tea."), "Boil the water., Add the tea."),
    ("<ul><li><b>2 cups</b> flour<li><b>1</b> egg</ul>", "{2 cups flour, 1 egg}"),
    ("<p><b>May 7, 2024</b><ul><li>a</ul><p>b", "May 7, 2024=>{a}, b"),
    (lines("Tree: Holly,", "Age: 7 |", "Sign: ;"), "Tree=>Holly, Age=>7, Sign=>;"),
    ("<h1>S</h1><h3>Crew</h3>12<nav><a href=b>Back</a></nav>", "S=>{Crew=>{12}}, Back<b>"),
    (
        "<h3>A</h3>12<div class=pager><a href=b>Next</a></div><h3>B</h3>3",
        "A=>{12}, Next<b>, B=>{3}",
    ),
    ("<h3>Pages</h3><nav><a href=b>Back</a></nav>", "Pages=>{Back<b>}"),
]


@pytest.mark.parametrize(("html", "expected"), RECORDS + LABELS)
def test_markup(html, expected):
    assert body(html) == expected
    check_laws(html, URL)


@pytest.mark.parametrize("wrapped", [False, True])
def test_boxes_that_line_up_under_a_header_are_a_table(wrapped):
    row = "<div class=row><div>{}</div><div>{}</div></div>".format
    head = row("Ship", "Cars").replace("row", "'row head'")
    rows = row("Tern", 40) + row("Skua", 65)
    if wrapped:
        head, rows = f"<div class=thead>{row('Ship', 'Cars')}</div>", f"<div>{rows}</div>"
    assert body(f"<div>{head}{rows}</div>") == "{{Ship=>Tern, Cars=>40}, {Ship=>Skua, Cars=>65}}"


def test_rows_by_style_need_no_table_around_them():
    style = "<style>p{display:table-row}p>*{display:table-cell}</style>"
    rows = "<p><b>Ship</b><b>Cars</b><p><span>Tern</span><span>40</span>"
    assert body(f"{style}<div>{rows}</div>") == "{{Ship=>Tern, Cars=>40}}"


def test_copies_of_a_shared_definition_are_one_place():
    html = "<dl><dt>a<dt>b<dd>1<dt>c<dd>2<dt>d<dt>e<dd>3</dl>"
    a, b, c, d, e = (entry.cell for entry in convert(html, URL).model.items[1:])
    assert a == b != d == e
    assert a and d and not c
