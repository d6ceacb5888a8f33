"""What a page says to machines: `data`, `json` and `comments`."""

import pytest

import htmlqs
from htmlqs import Html


def ask(text, html):
    return htmlqs.query(text, Html(html))


@pytest.mark.parametrize(
    "block",
    [
        '{"name": "Mat & rug"}',
        '// <![CDATA[\n{"name": "Mat\n& rug",};\n// ]]>',
        '/*<![CDATA[*/{"name": "Mat &amp; rug"}/*]]>*/',
        '<!-- {"name": "Mat &amp;amp; rug"} -->',
        "{&quot;name&quot;: &quot;Mat &amp; rug&quot;}",
        '{"sku": 1} {"name": "Mat \\u0026amp; rug"}',
        "{name: 'Mat & rug' /* sold out */}",
    ],
)
def test_json_ld_as_sites_write_it(block):
    found = ask("data($_U) : {{name=>$N}}", f"<script type='application/ld+json'>{block}</script>")
    assert (list(found), found.notes) == ([{"N": "Mat & rug"}], [])


def test_an_address_in_json_ld_keeps_its_parameters():
    html = '<script type=application/ld+json>{"url": "/a?b=1&copy=2"}</script>'
    assert list(ask("data($_U) : {*url=>$A}", html)) == [{"A": "/a?b=1&copy=2"}]


def test_a_block_that_cannot_be_read_is_named():
    html = '<meta name=by content=Ann><script type=application/ld+json>{"name": "Ma</script>'
    found = ask("data($_U) : {by=>$A}", html)
    assert list(found) == [{"A": "Ann"}] and "could not read script 1" in found.notes[0]


@pytest.mark.parametrize(
    "script",
    [
        '<script type=application/json id=state>{"hut": "Corrie", "bunks": 8}',
        '<script>window.state = {"hut": "Corrie", "bunks": 8}; start(state)',
        "<script>var a={b:f(1)}, state = {hut: 'Corrie', // full\n bunks: 8,}",
        "<script>window['state']=[{hut: 'Corrie', bunks: 8}]",
        r'<script>state = JSON.parse("{\"hut\":\x22Corrie\x22,\"bunks\":8}")',
    ],
)
def test_the_json_in_scripts(script):
    found = ask("data($_U) : {state=>$_, *{hut=>$H, bunks=>$B}}", script + "</script>")
    assert list(found) == [{"H": "Corrie", "B": "8"}]


def test_a_short_name_is_read_unless_a_minifier_wrote_it():
    script = "<script>const y = [{hut: 'Ford'},]; var e={hut:'code'}</script>"
    assert ask("data($_U) : {*hut=>$H}", script) == [{"H": "Ford"}]


def test_code_is_no_data():
    html = "<script>var state = {hut: find('Corrie')}; if (x == [1]) {}</script>"
    assert not ask("data($_U) : {$X}", html)


def test_json_parses_an_attribute_and_counts_what_it_cannot():
    html = """<p data-hut='{"bunks": 8}'>a<p data-hut="none">b"""
    found = ask('$_E in css($_U, "p"), json(attr($_E, "data-hut")) : {bunks=>$B}', html)
    assert list(found) == [{"B": "8"}] and "json" in found.notes[0]


def test_comments_are_converted():
    html = "<p>Seen<!-- a remark --><!--[if IE]><p>Old<![endif]--><!-- <p>High: 06:10</p> -->"
    assert list(ask("comments($_U) : {$X}", html)) == [{"X": {"High": "06:10"}}]
