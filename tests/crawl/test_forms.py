"""`submit`, against a search form on loopback."""

from html import escape
from urllib.parse import parse_qs, urlsplit

import pytest

import htmlqs
from htmlqs.api.answers import PartialError
from htmlqs.errors import UsageError
from tests.crawl.runs import write
from tests.servers import Reply, Site, in_turn, redirect

FARES = {"dov": "£32", "cal": "£45", "stm": "£64"}
SEARCH = """<title>Search</title><h1>Find a crossing</h1>
<form action="/find?old=1#top" method="{method}">
  <input type=hidden name=token value="a b&amp;c">
  <label>Port: <select name=p>
    <option value="" disabled selected>Choose…
    <option value=dov>Dover<option value=cal>Calais<option value=stm>Saint-Malo
  </select></label>
  <label for=d>Date</label> <input id=d name=d value=today>
  <fieldset><legend>Trip</legend>
    <label><input type=radio name=t value=1 checked> Single</label>
    <label><input type=radio name=t value=2> Return</label></fieldset>
  <fieldset><legend>Extras</legend>
    <label><input type=checkbox name=x value=car checked> Car</label>
    <label><input type=checkbox name=x value=dog> Dog</label></fieldset>
  <button name=go value=now>Search</button><button name=clear>Clear</button>
</form>"""
EACH_PORT = (
    """{*$Form@Form=>{*Menu=>{Options=>{{Label=>$P}}}}}, submit($Form, {Port=>$P}) : {*Fare=>$F}"""
)


def reply(handler):
    sent = urlsplit(handler.path).query if handler.body is None else handler.body.decode()
    fare = FARES.get(parse_qs(sent).get("p", [""])[0], "none")
    return f"<title>Found</title><p><b>Fare:</b> {fare}<p><b>Sent:</b> {escape(sent)}"


@pytest.fixture
def site():
    pages = {"/": SEARCH.format(method="get"), "/post": SEARCH.format(method="POST")}
    with Site(pages, otherwise=reply) as serving:
        yield serving


def column(name, text, *sources, **options):
    return [row[name] for row in htmlqs.query(text, *sources, **options)]


def url_of(source, values="{}", **options):
    text = f"$U : {{*Form=>$Form}}, $R = submit($Form, {values})"
    [url] = column("R", text, source, **options)
    return url


def test_each_option_of_a_menu_is_asked_about_at_once(site):
    site.latency = 0.2
    rows = htmlqs.query(EACH_PORT, site.url)
    assert [(row["P"], row["F"]) for row in rows] == [
        ("Dover", "£32"), ("Calais", "£45"), ("Saint-Malo", "£64"),
    ]  # fmt: skip
    assert site.most_at_once > 1


@pytest.mark.parametrize(
    ("values", "sent"),
    [
        ("{}", "d=today&t=1&x=car"),
        ("{PORT=>dover}", "p=dov&d=today&t=1&x=car"),
        ('{p=>stm, Date=>"1 May & ~é"}', "p=stm&d=1+May+%26+%7E%C3%A9&t=1&x=car"),
        ("{Trip=>Return, Extras=>{Dog, Car}, Date=>5}", "d=5&t=2&x=car&x=dog"),
        ("{Extras=>Dog}", "d=today&t=1&x=dog"),
        ("{Extras=>{}}", "d=today&t=1"),
        ("{Dog=>yes, Car=>No, Return=>yes}", "d=today&t=2&x=dog"),
    ],
)
def test_what_is_sent(site, values, sent):
    assert url_of(site.url, values) == site.at(f"/find?token=a+b%26c&{sent}&go=now")


@pytest.mark.parametrize(
    "text",
    [
        "{*Form=>$Form}, submit($Form, {Port=>Calais}) : {*Fare=>$F}",
        '$Form in css($U, "form"), submit($Form, {Port=>Calais}) : {*Fare=>$F}',
        'submit(css($U, "body"), {Port=>Calais}) : {*Fare=>$F}',
        "main($U) : {*Form=>$Form}, submit($Form, {Port=>Calais}) : {*Fare=>$F}",
        "{*Form=>$Form, *Options=>{$O@{Value=>cal}}}, submit($Form, {Port=>$O}) : {*Fare=>$F}",
        "forms : $X :- $U : {*Form=>$X}\n"
        "fares : {F=>$F} :- forms : $Form, submit($Form, {Port=>Calais}) : {*Fare=>$F}",
    ],
)
def test_ways_to_get_a_form(site, text):
    assert column("F", text, site.url) == ["£45"]


def test_forms_that_look_alike_keep_their_own_hidden_fields(site):
    row = "<tr><td>{0}<td><form action=/find><input type=hidden name=p value={0}></form>"
    site.pages["/"] = f"<table><tr><th>Port<th>Book{''.join(map(row.format, FARES))}</table>"
    text = "{*{Port=>$P, *Form=>$Form}}, submit($Form) : {*Fare=>$F}"
    assert {row["P"]: row["F"] for row in htmlqs.query(text, site.url)} == FARES
    through_a_head = "f : $X :- $U : {*Form=>$X}\nout : $R :- f : $X, $R = submit($X)"
    with pytest.raises(UsageError, match="cannot tell which of 3 forms"):
        htmlqs.query(through_a_head, site.url)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ("{Harbour=>Dover}", "has no field 'Harbour'; it has 'Port', 'Date', 'Trip', 'Extras'"),
        ("{Port=>Hull}", "no option 'Hull' for 'Port'; it has 'Choose…', 'Dover', 'Calais'"),
        ("{Port=>{Dover, Calais}}", "takes one value for 'Port', not 2"),
        ("{Port=>Dover, p=>cal}", "is given 'Port' twice"),
        ("{Dog=>perhaps}", "it has yes, no"),
        ("Dover", "a set of label=>value"),
    ],
)
def test_mistakes_name_what_the_form_has(site, values, message):
    with pytest.raises(UsageError, match=message):
        url_of(site.url, values)


def test_a_recursive_rule_pages_through_forms(site):
    def numbered(handler):
        number = int(handler.path.partition("=")[2] or 1)
        form = f"<form><input type=hidden name=n value={number + 1}><button>Next</button></form>"
        return f"<title>{number}</title>{form * (number < 4)}"

    site.pages, site.otherwise = {}, numbered
    text = f"""pages : $U :- $U = <{site.url}>
        pages : $R :- pages : $U, $U : {{*Form=>$Form}}, $R = submit($Form)
        out : {{U=>$U, T=>$T}} :- pages : $U, $U : {{Title=>$T}}"""
    assert column("T", text) == ["1", "2", "3", "4"]


def test_what_is_no_form_is_a_mistake(site):
    with pytest.raises(UsageError, match="submit takes a form"):
        htmlqs.query("{Title=>$T}, $R = submit($T)", site.url)


def test_values_are_sent_in_the_encoding_of_the_page(site):
    html = "<form><label>Café <input name=q></label></form>"
    site.pages["/"] = Reply(html.encode("cp1252"), type="text/html; charset=iso-8859-1")
    assert url_of(site.url, '{"CAFÉ"=>"é€あ"}') == site.at("/?q=%E9%80%26%2312354%3B")


def test_a_post_needs_leave(site, cli):
    done = cli("query", EACH_PORT, site.at("/post"), status=2)
    assert "is sent by POST" in done.stderr
    assert "--allow-post" in done.stderr
    assert not site.posts


def test_a_post_is_sent_once_a_run_and_never_stored(site):
    text = EACH_PORT + ', $R = submit($Form, {Port=>$P}), $B in css($R, "b"), status($R) == 200'
    for run in (1, 2):
        assert set(column("F", text, site.at("/post"), allow_post=True)) == {*FARES.values()}
        assert len(site.posts) == 3 * run
    assert site.posts[0][::3] == ("/find?old=1", b"token=a+b%26c&p=dov&d=today&t=1&x=car&go=now")
    with htmlqs.connect() as db:
        assert [page.url for page in db.pages()] == [site.at("/post")]
    with pytest.raises(PartialError, match="offline"):
        htmlqs.query(text, site.at("/post"), allow_post=True, offline=True)


def test_a_post_is_sent_only_when_a_rule_opens_it(site):
    assert column("F", EACH_PORT + ", limit(1)", site.at("/post"), allow_post=True) == ["£32"]
    assert len(site.posts) == 1


ONE_POST = "{*Form=>$Form}, submit($Form, {Port=>Dover}) : {*Fare=>$F}"


def test_a_post_is_not_tried_again(site):
    site.pages["/find?old=1"] = in_turn(Reply(status=503), reply)
    with pytest.raises(PartialError, match="503"):
        htmlqs.query(ONE_POST, site.at("/post"), allow_post=True)
    assert len(site.posts) == 1


def test_a_post_is_followed_by_a_get_and_goes_to_no_other_site(site, inner):
    site.pages["/find?old=1"] = redirect("/found?p=cal", 303)
    assert column("F", ONE_POST, site.at("/post"), allow_post=True) == ["£45"]
    assert len(site.posts) == 1
    site.pages["/find?old=1"] = redirect(inner.url, 307)
    with pytest.raises(PartialError, match="sent on to another site"):
        htmlqs.query(ONE_POST, site.at("/post"), allow_post=True)
    assert not inner.requests


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_public_form_does_not_lead_to_a_private_address(names, public, inner, method):
    public.pages["/"] = f"<form action={inner.at('/secret')} method={method}><input name=q></form>"
    text = "{*Form=>$Form}, submit($Form, {q=>x}) : {Title=>$T}"
    with pytest.raises(PartialError, match="private address"):
        htmlqs.query(text, public.url, inner.url, allow_post=True)
    assert list(inner.hits) == ["/"]


def test_a_form_on_the_web_does_not_open_a_file(site, tmp_path):
    write(tmp_path, {"a.html": "<title>Secret</title>"})
    site.pages["/"] = f"<form action={(tmp_path / 'a.html').as_uri()}><input name=q></form>"
    with pytest.raises(PartialError, match="may not open a local file"):
        htmlqs.query("{*Form=>$Form}, submit($Form) : {Title=>$T}", site.url, tmp_path)


AWKWARD = [
    SEARCH.format(method="get"),
    SEARCH.format(method="post"),
    """<form action=/find><input name=a value=" x "><input name=b disabled><input value=nameless>
    <fieldset disabled><input name=c></fieldset><textarea name=t>\n\none\ntwo</textarea>
    <select name=m multiple><option selected> a  b <option>c<option selected value="">d</select>
    <select name=s><option disabled>no<optgroup disabled><option>nor</optgroup><option>yes</select>
    <select name=l size=3><option>none</select><input type=checkbox name=k checked>
    <input type=radio name=r value=1 checked><input type=radio name=r value=2 checked>
    <div hidden><input name=trap value=1></div><input type=hidden name=_charset_>
    <input type=reset name=z><input type=file name=f><input type=submit name=go></form>""",
    """<input name=before form=f value=1><form id=f action=/other><input name=not form=g>
    <input type=image name=map formaction=/find></form><input name=after form=f><input name=no>""",
    """<table><form action=/find><input type=hidden name=h value=1><tr><td><input name=a value=2>
    <td><input type=submit value=Go></tr></form><tr><td><input name=no></table>""",
    """<base href=/sub/><div><form accept-charset=shift_jis></div><input name=名 value=東京>
    <button>Go</button></form>""",
    """<form action=/find method=post enctype=text/plain><input name=a value="b c"><button>""",
    """<form action=/find novalidate><input type=range name=a><input type=range name=b max=5>
    <input type=range name=c min=1 max=2 step=0.1><input type=range name=d value=250>
    <input type=range name=e min=0 max=10 step=4 value=10><input type=range name=f min=9 max=3>
    <input type=range name=g max=1 step=any><input type=range name=h value=2.50 step=x>
    <input type=range name=i min=-5 max=0><input type=range name=j value=many step=30>
    <input type=color name=k><input type=color name=l value=#AABB0C>
    <input type=color name=m value=nothing><button>""",
    """<form action=/find novalidate><input type=number name=a value=1,5>
    <input type=number name=b value=-1.5e3><input type=email name=c value=" a@b.test ">
    <input type=email name=d multiple value="a@b.test , c@d.test"><input type=url name=e value=" x">
    <input type=date name=f value=2024-02-30><input type=date name=g value=2024-02-29>
    <input type=time name=h value=00:00><input type=time name=i value=9am>
    <input type=month name=j value=2024-12><input type=week name=k value=2024-W53>
    <input type=datetime-local name=l value="2024-01-02 03:04:00">
    <fieldset disabled><legend><input name=m value=1></legend><input name=n></fieldset><button>""",
]


@pytest.mark.slow
def test_a_browser_sends_the_same(site, chromium):
    from playwright.sync_api import sync_playwright

    site.pages |= {f"/{number}": html for number, html in enumerate(AWKWARD)}
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[only_loopback])
        page = browser.new_page()
        for number in range(len(AWKWARD)):
            page.goto(site.at(f"/{number}"))
            with page.expect_navigation():
                page.evaluate("document.querySelector('button,[type=submit],[type=image]').click()")
            theirs = [seen for seen in site.requests if "favicon" not in seen.path][-1]
            site.forget()
            text = "{*Form=>$Form}, submit($Form) : {Title=>$T}"
            htmlqs.query(text, site.at(f"/{number}"), allow_post=True)
            ours = [seen for seen in site.requests if "favicon" not in seen.path][-1]
            assert ours[::3] == theirs[::3]
            if theirs.body is not None:
                assert all(ours.headers[n] == theirs.headers[n] for n in ("Origin", "Referer"))


def test_a_box_with_no_words_and_no_form_is_only_a_bullet():
    item = "<ul><li><input type=checkbox name=x id=x aria-label=Salt><label for=x></label>Salt</ul>"
    assert htmlqs.convert(item) == htmlqs.convert("<ul><li>Salt</ul>")
    assert "Checkboxes" in repr(htmlqs.convert(f"<form>{item}</form>"))
