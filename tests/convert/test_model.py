"""What each kind of markup becomes."""

import random

import pytest
from ada_url import join_url

from htmlqs.model.objects import text_of
from htmlqs.readers.html import convert, is_script_shell
from htmlqs.urls import resolve
from tests.convert.laws import check_laws
from tests.convert.shapes import URL, body

TEXT = [
    ("<p>&nbsp;a \n b&nbsp; c&shy;d&#8203;e <b>f</b>g", "a b cde fg"),
    ("<p>12<br>34", "{12, 34}"),
    ("<span style='display:block'>12</span>34", "12, 34"),
    ("<div role=row><span role=cell>12</span><span role=cell>34</span></div>", "{12, 34}"),
    ("<img src=p data-srcset='r 1x' alt=A><noscript><img src=r alt=A></noscript>", "Image=>A<r>"),
    (
        "<ul><li>A<ol><li>a</ol>after<li>B<ul><li>1</ul><ul><li>2</ul></ul>",
        "{{A=>{a}, after}, B=>{1, 2}}",
    ),
    ("<p>10<sup>3</sup> 5<sup>-2</sup> 1<sup>st</sup> m<sup>2</sup>", "10^3 5^-2 1st m2"),
    ("<p>250<sup>[<a href=#n>1</a>]</sup>", "(250, 1<page.html#n>)"),
    ("<pre>\n a: 1\n  b\n</pre>", " a: 1\n  b"),
    ("a<!--x--><script>x</script><i hidden>x</i><i style='DISPLAY : none'>x</i>b", "ab"),
    ("<template><a href=x>x</a></template><p style='border:none;display:block'>a", "a"),
    ("<p>See <a href=a>this</a> now.", "(See, this<a>, now.)"),
    ("<p><a href=a>A</a> | <a href=b>B</a>", "(A<a>, B<b>)"),
]
LABELS = [
    ("<p><b>Fare:</b> 5<p><i>Fare</i>: 6<p>stops (3): 7", "Fare=>5, Fare=>6, stops (3)=>7"),
    ("<p><a href=f>Fare</a>: 5", "Fare<f>=>5"),
    ("<p>名前：山田<p>Nom : Jean<p>• Price: 5", "名前=>山田, Nom=>Jean, Price=>5"),
    (
        "<p>12:30 lunch<p><b>12</b>:30<p>https://a.test<p>a::b",
        "12:30 lunch, 12:30, https://a.test, a::b",
    ),
    ("<p><code>a: b</code><p>He turned and said to her: no", "a: b, He turned and said to her: no"),
    ("<p><b>Born:</b> 1815, <b>Died:</b> 1852", "(Born=>1815, Died=>1852)"),
    ("<p>Colour: red | Size: M", "(Colour=>red, Size=>M)"),
    ("<p>Note: see this, for example: x", "Note=>see this, for example: x"),
    ("<p><b>Ports:</b><br>Dover<br>Calais<br><b>Fare:</b> 5", "{Ports=>{Dover, Calais}, Fare=>5}"),
    ("<p><b>Ports:<br></b>Dover</p><p>after", "Ports=>Dover, after"),
    ("<p><b>Fax:</b><p><b>Tel:</b> 5", "Fax:, Tel=>5"),
    ("<p>Ports:<ul><li>a</ul><p>after", "Ports=>{a}, after"),
    ("<p><b>Ports:</b><p>a<p>b<h2>End</h2>", "Ports=>{a, b}, End"),
    (
        "<div class=k>Area:</div><div class=v>total: 5</div><div class=k>People:</div><div>6</div>",
        "Area=>total=>5, People=>6",
    ),
    (
        "<div><b>Coast:</b> <a href=h><img src=i alt=help></a></div>9 km",
        "Coast=>9 km, (help<i><h>)",
    ),
    (
        "<div><span role=tooltip><a href=c>Coast</a>: <span>Its length</span></span></div>9 km",
        "Coast<c>=>9 km, (Its length)",
    ),
    ("<p>Share: <a href=a></a><a href=b></a><p>x", "Share=>(<a>, <b>), x"),
    ("<p><img src=i alt=phone> <b>Tel:</b> 5", "(Image=>phone<i>), Tel=>5"),
    ("<p><b>Mass</b> <a href=h><img src=i alt=help></a>: 5", "(help<i><h>), Mass=>5"),
    ("<p><b>Mass</b><span role=tooltip>Dry</span>: 5", "(Dry), Mass=>5"),
    (
        "<ul><li><img src=p> <b>Tel:</b> 5<li><img src=f> Fax: 6</ul>",
        "{(Image=><p>), Tel=>5, (Image=><f>), Fax=>6}",
    ),
    (
        "<div class=f><p>A: <a href=h><img src=i></a><p>1</div><div class=f><p>B:<p>2</div>",
        "A=>1, (<i><h>), B=>2",
    ),
    (
        "<table><tr><th>Coast <a href=h><img src=i alt=help></a><td>9<tr><th>Area<td>5</table>",
        "{Coast=>9, (help<i><h>), Area=>5}",
    ),
    (
        "<div class=k>A:</div><div>a, b</div><div class=k>B:</div>" + "<div><p>c<p>d</div>" * 2,
        "A=>a, b, B=>{{c, d}, {c, d}}",
    ),
    (
        "<p><b>First</b> <b>name:</b> Bob<p><b>Age </b>:7<p>Size [cm]: 4",
        "First name=>Bob, Age=>7, Size [cm]=>4",
    ),
    ("<p>\nNext: <a href=n>N</a>,\n Up: <a href=u>U</a>", "(Next=>N<n>, Up=>U<u>)"),
    ("<p>Note: see <a href=n>N</a>, for example: x", "Note=>(see, N<n>, , for example: x)"),
    ("<p>Rating: <img src=i alt=good><p>x", "Rating=>Image=>good<i>, x"),
    ("<p><span style='font-weight:bold'>Ports, all of them:</span> 2", "Ports, all of them=>2"),
]
SECTIONS = [
    ("<h1>A</h1>a<h2>B</h2>b<h3>C</h3><h2>D</h2>d<h1>E</h1>", "A=>{a, B=>{b, C}, D=>{d}}, E"),
    ("<div><div><h2>A</h2></div>a</div><div>b</div>", "A=>{a, b}"),
    ("<h2>A</h2><ul><li>a</ul>", "A=>{a}"),
    (
        "<h1>T</h1><nav><h1>N</h1>n</nav>a<article><h2>B</h2>b</article>c",
        "T=>{N=>{n}, a, B=>{b}, c}",
    ),
    ("<h2>A</h2>a<footer>f</footer>", "A=>{a}, f"),
    ("<h2>A<a href=#a>¶</a></h2>a<h2>B [<a href=e>edit</a>]</h2>b", "A=>{a}, B=>{edit<e>, b}"),
    ("<a href=a><h2>A</h2></a>a<div role=heading>B</div>b", "A<a>=>{a}, B=>{b}"),
    (
        "<h3>A</h3><p>a</p><div class=box><h3>Note</h3><p>n</div><p>b",
        "A=>{a, Note=>{n}, b}",
    ),
    ("<div class='c odd'><p>a<p>1</div><div class=c><p>b<p>2</div>c", "{a, 1}, {b, 2}, c"),
    ("<div class=c><h3>A</h3>1</div><div class=c><h3>B</h3>2</div>c", "A=>{1}, B=>{2}, c"),
    ("<div class=c><h2>A</h2>1</div><div class=c><p>2</div>", "A=>{1, 2}"),
    (
        "<h2>I</h2>i<section><h2>A</h2>1</section><section><h2>B</h2>2</section>",
        "I=>{i}, A=>{1}, B=>{2}",
    ),
    ("<h2>I</h2><div class=c><h2>A</h2>1</div><div class=c><h2>B</h2>2", "I=>{A=>{1}, B=>{2}}"),
    ("<x-card><p>a<p>1</p></x-card><x-card><p>b<p>2</p></x-card>", "{a, 1}, {b, 2}"),
    ("<a href=a><h3>A</h3><p>Price: 1</p></a>", "A=>{Price=>1}<a>"),
    ("<details>a<summary>Q</summary>b</details>", "Q=>{a, b}"),
    ("<details><summary>Q</summary>A</details>", "Q=>A"),
    ("<figure><img src=i alt=x><figcaption>Cap</figcaption></figure>", "Cap=>Image=>x<i>"),
]
LISTS = [
    (
        "<ul><li>a<ul><li>b</ul><li>c</li><ul><li>d</ul><li><p>e<p>f</ul>",
        "{a=>{b}, c=>{d}, {e, f}}",
    ),
    (
        "<dl><dt>a<dt>b<dd>1<dd>2</dd><div><dt>c:<dd>3</div><dt>d</dl>",
        "a=>{1, 2}, b=>{1, 2}, c=>3, d",
    ),
    ("<dl><dt><span class=t>a</span><br><span class=t>b</span><dd>1</dl>", "a=>1, b=>1"),
    ("<dl><dt>long<br>name<dd>1</dl>", "long name=>1"),
    ("<dl><dt><a href=a>a</a><dt><a href=b>b</a><dd>1</dl>", "a<a>, b<b>=>1"),
]
LINKS = [
    ("<a href=a><svg><title>Cart</title></svg></a>", "Cart<a>"),
    ("<a href=a title=Home></a>", "Home<a>"),
    ("<a href=a title='A Long Name'>A Long ...</a>", "A Long Name<a>"),
    ("<a href=a title='Open it'>More…</a>", "More…<a>"),
    ("<a href='javascript:go()'>Go</a> <a name=x>on</a>", "Go on"),
    ("<a href=a><img src=i alt=x></a>", "x<i><a>"),
    ("<img src=blank.gif data-src=real.png alt=x>", "Image=>x<real.png>"),
    ("<map><area href=a alt=North></map>", "North<a>"),
    ("<base href=/other/><a href='é b#c d'>x</a>", "x<http://site.test/other/%C3%A9%20b#c%20d>"),
    ("<iframe name=f src=a></iframe>", "Frame=>f<a>"),
    ("<frameset><frame name=a src=a><frameset><frame name=b src=b>", "Frameset=>{a<a>, b<b>}"),
    ("<meta http-equiv=Refresh content=\"0; URL='a'\">", "Redirect=><a>"),
    ("<meta http-equiv=refresh content=30>", ""),
]
TABLES = [
    ("<table><caption>C<tr><th><th>A<tr><th>r<td>1", "C=>{r=>{A=>1}}"),
    ("<table><tr><th>K<th>A<br>(kg)<tr><th>r: x<td>1", "{r: x=>{K=>r: x, A (kg)=>1}}"),
    ("<table><tr><th>A<th>B<tr><td>x: y<td><tr><th>A<th>B", "{{A=>x: y, B=>}}"),
    (
        "<table><tr><th rowspan=2>W<th colspan=2>V<tr><th>Y<th>N<tr><td>q<td>1<td>2",
        "{{W=>q, V=>{Y=>1, N=>2}}}",
    ),
    ("<table><tr><th>A<th>B<tr><th colspan=2>G<tr><td>1<td>2", "{G=>{{A=>1, B=>2}}}"),
    ("<table><tr><td colspan=2>T<tr><td><b>A</b><td><b>B</b><tr><td>1<td>2", "T=>{{A=>1, B=>2}}"),
    ("<table><tr style='font-weight:bold'><td>A<td>B<tr><td>1<td>2", "{{A=>1, B=>2}}"),
    ("<p><b>T 1: x</b><div><table summary=S><tr><th>A<tr><td>1", "T 1: x=>{{A=>1}}"),
    ("<table summary=S><tr><td>a<td>1<tr><td><td>2<tr><td>c<td>3", "S=>{{a, 1}, {, 2}, {c, 3}}"),
    ("<table><tr><td>Name:<td>x<td>Age:<td>5", "{Name=>x, Age=>5}"),
    ("<table><tr><th>Sizes<td>S<td>M", "{Sizes=>{S, M}}"),
    ("<table><tr><td><b>Name</b><td>x<tr><td><b>Age</b><td>5", "{Name=>x, Age=>5}"),
    ("<table><tr><td>Coast:<td><tr><td colspan=2>9 km<tr><td>Area:<td>5", "{Coast=>9 km, Area=>5}"),
    ("<table><tr><td>a<td>b</table><table class=x><tr><td>c<tr><td>d", "a, b, c, d"),
    ("<table><tr><th>A<tr><td>1<tr><th>B<tr><td>2", "{A=>{1}, B=>{2}}"),
    ("<table><tr><td>a<td>1</table><table><tr><td>b<td>2</table>", "{a, 1}, {b, 2}"),
    ("<table><tr><td>T<td><tr><th>A<th>B<tr><td>1<td>2", "T=>{{A=>1, B=>2}}"),
    ("<table><tr><th><th>B<tr><th scope=row>r<th>1<tr><th>s<td>2", "{r=>{B=>1}, s=>{B=>2}}"),
    ("<table><tr><td>Name<td>:<td>x<tr><td>Age<td>:<td>5", "{Name=>x, Age=>5}"),
    ("<table><tr><td><td>Name:<td><td>x<tr><td><td>Age:<td><td>5", "{Name=>x, Age=>5}"),
    ("<table><caption>C<tr><td>a<td>b", "C=>{a, b}"),
    ("<b>Hours:</b><table><tr><th>D<tr><td>1</table>after", "Hours=>{{D=>1}}, after"),
    ("<table role=presentation><tr><th>a<td>b", "a, b"),
    (
        "<table><tr><td colspan=2>top<tr><td>nav<td><h1>T</h1>x<tr><td colspan=2>end",
        "top, nav, T=>{x}, end",
    ),
    ("<table><tr><td><h2>T</h2></table>x", "T=>{x}"),
    ("<table><tr><th>A<th>B<tr><td rowspan=0>1<td>2<tr><td>3", "{{A=>1, B=>2}, {A=>1, B=>3}}"),
]
END = "Action=><page.html>, Method=>GET}"
FORMS = [
    (
        "<form action=go method=post>Day: <input name=d value=1><button>Go</button></form>",
        "Form=>{Text Field=>(Label=>Day, Name=>d, Type=>text, Value=>1),"
        " Action=><go>, Method=>POST}",
    ),
    (
        "<form>Deck: <input type=radio name=d value=u>Upper <input type=radio name=d>Lower",
        "Form=>{Radio Buttons=>(Label=>Deck, Name=>d, Options=>"
        "{(Label=>Upper, Value=>u), (Label=>Lower, Value=>on)}), " + END,
    ),
    (
        "<fieldset><legend>With</legend><input type=checkbox id=c name=x><label for=c>Tea</label>",
        "With=>Checkboxes=>(Label=>With, Name=>x, Options=>{(Label=>Tea, Value=>on)})",
    ),
    (
        "<label>Size <select name=s><option>S<option value=''>Any</select></label>",
        "Menu=>(Label=>Size, Name=>s, Options=>{(Label=>S, Value=>S), (Label=>Any, Value=>)})",
    ),
    (
        "<textarea form=f name=t placeholder=Say>x</textarea><form id=f><input type=hidden></form>",
        "Form=>{Text Field=>(Label=>Say, Name=>t, Type=>textarea, Value=>x), " + END,
    ),
    ("<form><h1>A</h1>a<h1>B</h1>b</form>", "Form=>{A=>{a}, B=>{b}, " + END),
    ("<h2><button>Question</button></h2>a", "Question=>{a}"),
]


@pytest.mark.parametrize("parser", ["lexbor", "html5lib"])
@pytest.mark.parametrize(
    ("html", "expected"), TEXT + LABELS + SECTIONS + LISTS + LINKS + TABLES + FORMS
)
def test_markup(html, expected, parser):
    assert body(html, parser=parser) == expected


@pytest.mark.parametrize(("html", "_"), TEXT + LABELS + SECTIONS + LISTS + LINKS + TABLES)
def test_examples_keep_the_laws(html, _):
    check_laws(html, URL)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>Alien: Covenant", "Alien: Covenant"),
        ("<p><b>Nom</b> : Jean", "Nom : Jean"),
        ("<p>At: Dover, <a href=c>Calais</a>, Ostend.", "At: Dover, Calais, Ostend."),
        ("<p>a<a href=x> b </a>c<a href=y><b>d</b></a>e", "a b cde"),
        ("<p>250<a href=#n><sup>[1]</sup></a> m", "250 m"),
        ("<pre>a  <a href=x>b</a>\n c</pre>", "a  b\n c"),
        ("<p><img src=i alt=phone> <b>Tel:</b> 5", "Tel: 5"),
        ("<h2>A</h2><img src=i alt=x>y", "A y"),
        ("<h2>A</h2><img src=i alt=x><p>y", "A x y"),
    ],
)
def test_text_is_what_a_reader_would_copy(html, text):
    assert text_of(convert(html, URL).model) == text


def test_a_page_also_gives_its_parts():
    page = convert(
        "<html lang=de><title> A\n b </title><meta name=Keywords content='x, y z,x'>"
        "<meta http-equiv=refresh content='1;url=r'><a href=a>a</a><iframe src=f></iframe>"
        "<figure><img src=i width=20px height=50%><figcaption>Cap</figcaption></figure>"
        "<table><tr><th>K<th>V<tr><td rowspan=2>k<td>1<tr><td><table><tr><th>P<td>2</table></table>"
        "<table><form><tr><td>Day<td><input name=d></table>",
        URL,
    )
    assert (page.title, page.lang, page.keywords) == ("A b", "de", ["x", "y z"])
    assert page.links == [resolve(name, URL) for name in "raf"]
    assert [image[1:] for image in page.images] == [(20, None, "Cap")]
    outer, inner = page.tables
    assert (outer.caption, outer.columns) == (None, ["K", "V"])
    assert outer.rows == [["k", "1"], ["k", "P 2"]]
    assert outer.grid == [["K", "V"], ["k", "1"], ["k", inner.model]]
    assert (inner.columns, inner.rows) == ([], [["P", "2"]])
    assert [member.name for member in page.forms[0].value] == ["Text Field", "Action", "Method"]


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("/a/b.html#x", "file:///site/a/b.html#x"),
        ("/../../etc", "file:///site/etc"),
        ("../c", "file:///site/c"),
        ("", "file:///site/dir/p.html?q"),
        ("?r#", "file:///site/dir/p.html?r#"),
        (" HTTP://Host.TEST:80/a/../b ", "http://host.test/b"),
        ("http://[", None),
    ],
)
def test_links_in_a_folder(reference, expected):
    assert resolve(reference, "file:///site/dir/p.html?q#f", "file:///site/") == expected


@pytest.mark.parametrize(
    ("html", "shell"),
    [
        ("<div id=app></div><script src=a.js></script>", True),
        ("<noscript>Please enable JavaScript to run this app.</noscript><script></script>", True),
        (f"<h1>Shop</h1><a href=a>Log in</a><script>{'item();' * 900}</script>", True),
        ("<p>The ferry leaves at nine.<script src=a.js></script>", False),
        ("<div></div>", False),
    ],
    ids=range(5),
)
def test_script_shells(html, shell):
    assert is_script_shell(convert(html, URL), html) is shell


def test_a_column_is_named_without_its_sorting_icon():
    html = "<table><tr><th>Port<th>Fare <a href=s><img src=i alt=sort></a><tr><td>A<td>5</table>"
    page = check_laws(html, URL)
    assert page.tables[0].columns == ["Port", "Fare"]


def test_icons_and_tooltips_are_no_part_of_the_text():
    label = "<p><b>Coast:</b> <span role=tooltip>Its length</span><a href=h><img src=i alt=x></a>"
    assert text_of(convert(f"<h1>Land</h1>{label}<p>9 km", URL).model) == "Land Coast: 9 km"


def test_the_method_is_no_part_of_a_forms_text():
    assert text_of(convert("<form method=post>Sign in</form>", URL).model) == "Sign in"
    table = "<table><tr><th>Action<th>Method<tr><td>List<td>GET</table>"
    assert text_of(convert(table, URL).model) == "List GET"


@pytest.mark.parametrize(
    "layout",
    [
        "<p>A <input name=a> B <input name=b>",
        "<table><tr><td>A:<td><input name=a><tr><td>B<td><input name=b></table>",
        "<div class=g><input name=a><p>hint</div><div class=g><input name=b><p>hint</div>",
        "<ul><li><input name=a><li><input name=b></ul>",
    ],
)
def test_controls_are_members_of_their_form_whatever_lays_them_out(layout):
    members = check_laws(f"<form>{layout}</form>", URL).forms[0].value
    assert [getattr(member, "name", "") for member in members].count("Text Field") == 2


def test_cards_in_a_form_keep_their_controls():
    card = "<div class=c><p>Tern<p>£5<p><input name=n></div>"
    members = convert(f"<form>{card * 2}</form>", URL).forms[0].value.items
    assert [len(card) for card in members[:-2]] == [3, 3]


def test_urls_resolve_as_the_rules_do_without_shortcuts():
    chance = random.Random(1)
    parts = [*"ab/?#.:' \t\n\\%é<`&", "..", "//", "http:", "https://h", "file:"]
    for base in (URL, URL + "?q=a/b", "file:///a/b.html", "https://h.test", "about:blank"):
        for _ in range(3000):
            reference = "".join(chance.choices(parts, k=chance.randint(1, 5)))
            try:
                expected = join_url(base, reference)
            except ValueError:
                expected = None
            assert resolve(reference, base) == expected, (base, reference)
