"""Hostile pages, in Chromium. Each aims at a port of the test's own, which must hear nothing.

The port counts connections and not requests, since a hint to connect ahead sends no request.
"""

import socket
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.web.steps import open_page, point

pytestmark = pytest.mark.slow

LOADS = """<base href="AWAY/base/" target="_top"><meta http-equiv="refresh" content="0;url=AWAY/">
<link rel="preconnect" href="AWAY"><link rel="stylesheet preload" as="style" href="AWAY/a.css">
<link rel="prefetch" href="AWAY/p"><link rel="prerender" href="AWAY/r"><link rel=icon href="AWAY/i">
<link rel="preload" as="image" imagesrcset="AWAY/s 1x">
<script type="speculationrules">{"prefetch": [{"urls": ["AWAY/rule"]}]}</script>
<style>@import url(AWAY/1); @\\69mport "AWAY/2"; @font-face { font-family: f; src: url(AWAY/3) }
p { font-family: f; background: \\75rl(AWAY/4); cursor: url(AWAY/5), auto }
b { background: image-set("AWAY/6" 1x), image-set("../library" 1x), image-set("pages" 1x) }
</style>
<body background="AWAY/7" onload="document.title = 'RAN'"><script>document.title = "RAN"</script>
<img srcset="AWAY/8 1x" src="AWAY/9"><picture><source srcset="AWAY/10"><img></picture>
<object data="AWAY/11"></object><embed src="AWAY/12"><audio src="AWAY/13" autoplay></audio>
<iframe srcdoc="<link rel=preconnect href=AWAY>"></iframe><iframe src="AWAY/14"></iframe>
<svg><use href="AWAY/15#a"/><filter><feImage href="AWAY/16"/></filter><image href="AWAY/17"/></svg>
<div><template shadowrootmode="open"><link rel="preconnect" href="AWAY"></template></div>
<noscript><link rel="preconnect" href="AWAY"></noscript>"""
CLICKS = """<base target="_top"><a href="AWAY/1" ping="AWAY/2" target="_top">Go</a>
<a href="javascript:document.title = 'RAN'">Go</a><a href="../">Go</a>
<form action="AWAY/3"><button>Go</button><button formaction="bookmarks" formmethod=post>Go</button>
</form><svg height=30><a><set attributeName="href" to="AWAY/4"/><text y=20>Go</text></a></svg>"""
#: What is the text of a style sheet when this is first parsed is markup when it is parsed again.
REPARSED = """<form><math><mtext></form><form><mglyph><style></math>
<link rel="preconnect" href="AWAY"><a href="AWAY/1" target="_top">Go</a></style>"""
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90">
<script>document.title = "RAN"</script><a href="AWAY/1"><text y="20">Go</text></a><foreignObject>
<link xmlns="http://www.w3.org/1999/xhtml" rel="preconnect" href="AWAY"/>
<iframe xmlns="http://www.w3.org/1999/xhtml" src="AWAY/2"/></foreignObject></svg>"""
FRAMED = '<iframe src="drawing.svg"></iframe><iframe src="inner.html"></iframe>'
#: An element's name or id hides the property of that name of its form or its document.
NAMES = """<object id="querySelectorAll"></object><img name="createRange"><form>
<input name="getAttribute"><input id="closest"><img id="parentNode"></form>"""


@pytest.fixture
def away():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


def is_unheard(listener):
    listener.settimeout(0.5)
    with suppress(TimeoutError):
        listener.accept()[0].close()
        return False
    return True


def hostile(serve, folder, away, markup):
    address = f"http://127.0.0.1:{away.getsockname()[1]}"
    files = {"a.html": f"<p><b>Fare:</b> 32 euros</p>{markup}", "inner.html": LOADS + REPARSED}
    for name, text in (files | {"drawing.svg": DRAWING}).items():
        (folder / name).write_text(text.replace("AWAY", address))
    client = serve(folder)
    return client, f"{client.url}api/preview?{urlencode({'url': (folder / 'a.html').as_uri()})}"


def click_everything(page):
    shown = [frame for frame in page.frames if "/api/" in frame.url]
    targets = [each for frame in shown for each in frame.get_by_text("Go", exact=True).all()]
    for box in filter(None, [target.bounding_box() for target in targets]):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize(
    "markup",
    [LOADS, CLICKS, REPARSED, FRAMED, NAMES],
    ids=["loads", "clicks", "again", "frames", "names"],
)
def test_a_page_can_do_nothing_in_the_frame_or_alone(visit, serve, rows, tmp_path, away, markup):
    client, preview = hostile(serve, tmp_path, away, markup)
    page = visit(client)
    open_page(page, tmp_path / "a.html")
    point(page, "32 euros")
    assert rows(page, 1, "Fare")[0][1] == "32 euros"
    click_everything(page)
    assert page.url == client.url and "RAN" not in [frame.title() for frame in page.frames]

    alone, answered = page.context.new_page(), []
    alone.on("response", lambda response: answered.append(response.url))
    alone.goto(preview)
    click_everything(alone)
    assert is_unheard(away)
    assert alone.url.rstrip("#") == preview and alone.title() != "RAN"
    assert {urlsplit(url).path.rpartition("/")[2] for url in answered} <= {"preview", "part"}
    assert len(page.context.pages) == 2


def test_a_drawing_is_only_ever_a_picture(visit, serve, tmp_path, away):
    client, preview = hostile(serve, tmp_path, away, '<img src="drawing.svg">')
    page = visit(client)
    page.goto(preview)
    assert page.locator("img").evaluate("picture => picture.naturalWidth") == 90
    part = LexborHTMLParser(page.content()).css_first("img").attrs["src"]
    for path in part, "picture?" + urlencode({"url": (tmp_path / "drawing.svg").as_uri()}):
        with page.expect_download():
            page.goto(client.url)
            page.evaluate("address => { location = address }", f"api/{path}")
    assert is_unheard(away)
