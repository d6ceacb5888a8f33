"""With `--render`, a page is read by the style that the browser computed."""

import pytest

import htmlqs
from htmlqs.model.objects import text_of
from tests.servers import Site

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("chromium")]

#: No sheet says any of this: it comes from a script, through variables.
STYLE = """
:root { --gone: none; --far: -9999px; --line: line-through; --up: super; --heavy: 700 }
.a { display: var(--gone) } .b { position: absolute; left: var(--far) } .c { visibility: hidden }
.d { text-decoration: var(--line) } .e { vertical-align: var(--up) }
.f { font-weight: var(--heavy) } .g { display: block }
.h { position: absolute; width: 1px; height: 1px; overflow: hidden }
"""
STYLED = """<p>Fare: <span class=a>9</span>32<span class=b> skip</span><span class=c>0</span>
<p>Child: 16<span class=h> pounds</span><p>Price: <span class=d>59</span><b>45</b>
<p>Fee: $64<span class=e>50</span><p><span class=f>Ship</span> Kestrel
<p><span class=f>Pier</span> East<h2>Stops</h2>
<span class=g>One</span><span class=g>Two</span>"""
AS_TAGS = """<p>Fare: 32<p>Child: 16<p>Price: <s>59</s><b>45</b>
<p>Fee: $64<sup>50</sup><p><b>Ship</b> Kestrel<p><b>Pier</b> East<h2>Stops</h2>
<div>One</div><div>Two"""
ADOPT = f"""<script>const sheet = new CSSStyleSheet(); sheet.replaceSync(`{STYLE}`);
document.adoptedStyleSheets = [sheet]</script>"""


def shown(html, **options):
    with Site({"/": f"<!doctype html><title>Page</title>{html}"}) as site:
        return htmlqs.show(site.url, **options)


def test_style_that_only_a_browser_can_work_out_reads_as_the_tags_would():
    assert shown(ADOPT + STYLED, render=True) == shown(AS_TAGS) != shown(ADOPT + STYLED)


def test_a_page_without_style_reads_the_same_rendered(pytestconfig):
    for name in "fares", "search", "fleet":
        html = (pytestconfig.rootpath / f"samples/ferry/{name}.html").read_text()
        with Site({"/": html + "<script></script>"}) as site:
            assert htmlqs.show(site.url, render=True) == htmlqs.show(site.url)


def test_conventional_classes_count_only_where_a_sheet_is_missing():
    html = "<script></script><p>Fare: 32<span class=sr-only> pounds</span>"
    assert "pounds" in text_of(shown(html, render=True))
    assert "pounds" not in text_of(shown(f"<link rel=stylesheet href=a.css>{html}", render=True))
