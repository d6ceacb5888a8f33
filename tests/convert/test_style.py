"""What style sheets, icons and struck text do to what is read."""

import pytest
import tinycss2

from htmlqs.model.objects import text_of
from htmlqs.readers.html import convert
from htmlqs.readers.html.style.sheets import for_screen, read_sheet, rules_in, sheet_links
from tests.convert.shapes import FOLDER, URL, body

NONE = "<style>.h{display:none}</style>"
HIDING = [
    ("<p>Price: <span class=line-through>£9</span> £5", "Price=>(£9, £5)"),
    (
        "<style>.b{font-weight:var(--weight-bold)}</style><p><span class=b>Hull</span> oak | "
        "<span class=b>Flag</span> none",
        "(Hull=>oak, Flag=>none)",
    ),
    (
        "<table><tr><th>A<th>B<tr><td><span role=checkbox aria-checked=true></span>"
        "<td><span role=checkbox aria-checked=false></span>x</table>",
        "{{A=>on, B=>x}}",
    ),
    (NONE + "<p class=h>Stock: none<p>Stock: 6", "Stock=>6"),
    (NONE + "<h2>A</h2><div class=h>none</div><p>6", "A=>{6}"),
    (NONE + "<p>1<span class=h>999</span>2", "12"),
    ("<style>p{display:none}#a{display:block}</style><p id=a>a<p>b", "a"),
    ("<style>#a{display:block}p{display:none!important}</style><p id=a>a</p>b", "b"),
    ("<style>.h{display:none}.h{display:block}</style><p class=h>a", "a"),
    (NONE + "<p class=h style=display:block>a", "a"),
    ("<style>@media print{p{display:none}}</style><p>a", "a"),
    ("<style media=print>p{display:none}</style><p>a", "a"),
    ("<style>@media (min-width:40em){.m{display:none}}</style><p class=m>a<p>b", "b"),
    (
        "<style>.c{color:red;.n{display:none}}</style><p class=c>a<i class=n>x</i><p class=n>b",
        "a, b",
    ),
    ("<style>p::after,p:hover,p:frob,{display:none}</style><p>a", "a"),
    (r"<style>.md\:h{display:none}</style><p class='md:h'>a<p>b", "b"),
    ("<style>/* p{display:none} */ b{content:'}'} i{display:none}</style><p>a<i>x</i>", "a"),
    ("<p>a<span style=visibility:hidden>x</span>", "a"),
    ("<p style=visibility:hidden><b style=visibility:visible>a</b>", "a"),
    ("<p><span class=sortkey>007</span>7 <span class=sr-only>points</span>", "7"),
    ("<style>.sortkey{display:inline}</style><p><span class=sortkey>a</span>b", "ab"),
    ("<p class=hidden>a", "a"),
    ("<link rel=stylesheet href=s.css><p class=hidden>a<p class='hidden md:block'>b", "b"),
    ("<h2 class=sr-only>Menu</h2>a", "Menu=>{a}"),
    ("<p><a href=a><svg></svg><span class=sr-only>Cart</span></a>", "Cart<a>"),
    ("<p><span class=sr-only>$6.50</span><span aria-hidden=true>$6<i>50</i></span>", "$6.50"),
    ("<p>5 <span class=sr-only>minutes</span> <span aria-hidden=true>min</span>", "5 min"),
    ("<p><span aria-hidden=true>★★☆</span><span class=sr-only>2 of 3</span>", "2 of 3"),
    ("<html data-htmlqs-style>" + NONE + "<p class=h>a<p data-htmlqs-style=display:none>b", "a"),
]
OPENABLE = [
    "<div role=tabpanel hidden>Kept</div>",
    "<button aria-controls=p>More</button><p>x</p><div id=p style=display:none>Kept</div>",
    "<a href=#p>More</a><div id=p class=h>Kept</div>",
    "<h3><button>Why?</button></h3><div class=h>Kept</div>",
    "<h3>Why?</h3><div class=h>Kept</div><h3>How?</h3>",
    "<div class='tab-pane h'>Kept</div>",
    "<ul><li>a<ul class=h><li>Kept</ul></ul>",
    "<style>.x{display:none}.x.active{display:block}</style><div class=x>Kept</div>",
    "<style>.y:hover .h{display:block}</style><div class=y><div class=h>Kept</div></div>",
    "<p>Loading<div class=h>" + "Kept " * 80,
]
LOOKS = [
    ("<style>.k{font-weight:600}</style><p><span class=k>A, b; c:</span> 1", "A, b; c=>1"),
    ("<style>div{display:flex}</style><div><span>a</span><span>b</span></div>", "a, b"),
    ("<p style=display:flex>Price:<span>5</span><span>each</span>", "Price=>5 each"),
    ("<p style=display:flex><span>$</span><span>34</span><span>95</span>", "$34.95"),
    ("<style>a{display:block}</style><a href=a>A</a><a href=b>B</a>", "A<a>, B<b>"),
    ("<p>12<span style=display:inline-block>34</span>", "12 34"),
    (
        "<p><span style=float:left>T</span>he end<span style=float:right>20%</span>",
        "{The end, 20%}",
    ),
    ("<div>a <div style=display:inline>b</div> c</div>", "a b c"),
    ("<p>10<span style=vertical-align:super>3</span>", "10^3"),
]


@pytest.mark.parametrize("parser", ["lexbor", "html5lib"])
@pytest.mark.parametrize(("html", "expected"), HIDING + LOOKS)
def test_style(html, expected, parser):
    assert body(html, parser=parser) == expected


@pytest.mark.parametrize("html", OPENABLE)
def test_what_a_reader_can_open_stays(html):
    assert "Kept" in body(NONE + html)


@pytest.mark.parametrize(
    ("html", "text", "reachable"),
    [
        ("<s>59</s><b>45</b>", "45", "59"),
        ("Price: <span style='text-decoration:line-through'>£4</span> £3", "Price: £3", "£4"),
        ("Price: <del>£4</del><p>More", "Price: £4 More", "Price=>£4,"),
        ("<ruby>山<rt>やま</rt></ruby>", "山", "やま"),
        ("<h3>Rope <button>2x</button></h3>", "Rope", "2x"),
        ("<h3>Rope<div><button>1x</button><button>2x</button></div></h3>", "Rope", "2x"),
        ("Press <button>Go</button> to sail", "Press Go to sail", "Go"),
        ("<img src=f alt=Finland> Aino", "Aino", "Image=>Finland<f>"),
        ("<a href=fi><img src=f alt=Finland></a> Aino", "Aino", "Finland<f><fi>"),
        ("Fine <img src=e alt=🙂>", "Fine 🙂", "🙂<e>"),
        ("<svg aria-label=Yes></svg>", "Yes", "Yes"),
        ("<svg><title>Up</title></svg> 12", "12", "Up"),
        ("<span role=img aria-label='2 of 3'>★★☆</span>", "2 of 3", "2 of 3"),
        ("<span aria-hidden=true>▲</span> 4%", "4%", "▲"),
        ("<span role=img aria-label=Chile>🇨🇱</span> Bo", "Bo", "Chile"),
        ("<div style='display:inline;text-decoration:line-through'>£9</div> £4", "£4", "£9"),
        ("<table><tr><th>Fare<td><s>£9</s><br>£4</table>", "Fare £4", "£9"),
        ("<table><tr><td><progress value=30></progress></table>", "30", "30"),
        ("20<span aria-hidden=true>°</span>", "20°", "20°"),
        ("<i class=material-icons>phone</i> 555", "555", "phone"),
        ("<img src=e title=Maybe>", "Maybe", "Maybe<e>"),
        ("AB12 <span role=button>Copy</span>", "AB12", "Copy"),
        ("AB12 <a role=button href=c>Copy</a>", "AB12", "Copy<c>"),
        ("<a href=p>Print</a> <a role=button href=c>Pin</a>", "Print Pin", "Pin<c>"),
        ("$34<sup>95</sup>", "$34.95", "$34.95"),
        ("1.299<sup>95</sup> €", "1.299,95 €", "1.299,95"),
        ("12<sup>50</sup> EUR", "12.50 EUR", "12.50"),
        ("10<sup>12</sup> m", "10^12 m", "10^12"),
        ("<table><tr><td><select><option>a<option selected>b</select>", "b", "Value=>a"),
    ],
)
def test_what_stands_beside_the_words(html, text, reachable):
    assert text_of(convert(html, URL).model) == text
    assert reachable in body(html)


def test_a_cell_reads_as_what_is_ticked_in_it():
    cells = [
        "<input type=checkbox name=a checked>",
        "<input type=checkbox name=a>",
        "<input type=checkbox name=a value=Yes checked aria-label=Paid>",
        "<input type=radio name=b> Red <input type=radio name=b checked> Blue",
        "<input type=checkbox name=c checked> Cot <input type=checkbox name=c checked> Dog",
    ]
    rows = "".join(f"<tr><td>{number}<td>{cell}" for number, cell in enumerate(cells))
    (table,) = convert(f"<table><tr><th>Cabin<th>Choice{rows}</table>", URL).tables
    assert [text_of(row[1]) for row in table.rows] == ["on", "", "Yes", "Blue", "Cot, Dog"]


def test_a_block_that_a_class_on_its_parent_would_show_can_be_opened():
    html = "<style>.a{display:none}.q.show .a{display:block}</style><div class=q><p class=a>Yes"
    assert body(html) == "Yes"


def test_linked_sheets_and_their_imports_apply_in_order():
    html = (
        "<link rel=Stylesheet href='a.css?v=1&amp;w'><link rel=stylesheet href=p.css media=print>"
        "<link rel=stylesheet href=//other.test/o.css><!-- <link rel=stylesheet href=c.css> -->"
        "<style>@import 'i.css';</style><p class=a>a<p class=b>b<p class=i>i"
    )
    first, imported, own = (FOLDER + name for name in ("a.css?v=1&w", "b.css", "i.css"))
    assert sheet_links(html.encode(), URL) == [first, own]
    sheets = {
        first: read_sheet(b"\xef\xbb\xbf@import url(b.css);\r\n.A,.a{DISPLAY:block}", first),
        imported: read_sheet(b"@import 'a.css?v=1&w';.a,.b{display:none}p{color:red}", imported),
        own: read_sheet(".i{display:none}".encode("utf-16"), own),
    }
    assert sheets[first].imports == [imported]
    assert sheets[imported].rules == ".a,.b{display:none}"
    assert body(html, sheets=sheets) == "a"


def applying(rules):
    for rule in rules:
        if rule.type == "qualified-rule":
            yield tinycss2.serialize(rule.prelude), tinycss2.serialize(rule.content)
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            inner = tinycss2.parse_rule_list(rule.content)
            yield from applying(inner) if for_screen(tinycss2.serialize(rule.prelude)) else ()


def test_the_scanner_finds_the_rules_that_tinycss2_finds(data):
    def plain(rules):
        parse = tinycss2.parse_component_value_list
        texts = ((tinycss2.serialize(parse(t, skip_comments=True)) for t in rule) for rule in rules)
        return {tuple("".join(text.split()) for text in rule) for rule in texts}

    checked = 0
    for path in sorted((data / "taught/recipes").glob("*/1.html"))[::25]:
        for part in path.read_text().split("<style")[1:]:
            css = part.partition(">")[2].partition("</style")[0]
            theirs = plain(applying(tinycss2.parse_stylesheet(css, skip_comments=True)))
            assert {rule for rule in theirs if "{" not in rule[1]} <= plain(rules_in(css)), path
            checked += len(theirs)
    assert checked > 500


@pytest.mark.parametrize(
    "unit", ["{", "}", "'", "/*", "\\", "a,b{&&", "(", "@media{", ";", "@import "]
)
def test_a_broken_sheet_changes_nothing(unit):
    assert body(f"<style>{unit * 20_000}{{display:block}}</style><p>a") == "a"
