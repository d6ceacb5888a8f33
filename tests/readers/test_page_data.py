"""What a page says to machines: `data`, `json` and `comments`."""

import json
from html import escape
from random import Random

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


TERMS = [
    "{*{type=>Hut, name=>$N}}",
    "{{type=>Hut, name=>$N}}",
    "{*type=>Hut, *name=>$N}",
    "{*{state=>$_S, name=>$N}}",
    "{*{type=>Hut, state=>$N}}",
    "{*name=>$N, !*type=>Bothy}",
    "{state=>{*name=>$N}}",
    "{json=>{$_K=>$N}}",
    "{*{type=>{Hut}, name=>$N}}",
]


def random_json(random, depth=2):
    if not depth or random.random() < 0.2:
        return random.choice(["Hut", "HUT ", "Bothy", ["Hut"], ["Bothy", "Hut"], "03/04/2024", 7])
    keys = random.sample(["type", "Type:", "name", "ｎame", "state", "hut", "x"], 2)
    return {key: random_json(random, depth - 1) for key in keys}


def random_script(random):
    text = json.dumps(random_json(random), ensure_ascii=random.random() < 0.5)
    return random.choice(
        [
            f"<script type=application/json>{text}</script>",
            f"<script type=application/json id=state>{escape(text)}</script>",
            f"<script>window['{random.choice(['name', 'state', 'hut'])}'] = {text}</script>",
            f"<script>state = JSON.parse({json.dumps(text)})</script>",
            f"<script type=application/ld+json>{text}</script>",
            "<meta name=type content=Hut>",
        ]
    )


def test_the_scripts_that_are_left_unread_could_not_have_mattered():
    random = Random(1)
    pages = ["".join(random_script(random) for _ in range(3)) for _ in range(150)]
    pages = [htmlqs.Html(page) for page in pages]
    questions = [f"$_D : {term}" for term in TERMS]
    questions += [f'$N = all(values($_D, "{name}", "name"))' for name in ("Hut", "state")]
    for question in questions:
        sieved = question.replace("$_D", "data($_U)")
        whole = f"$_D = data($_U), size($_D) >= 0, {question}"
        with htmlqs.prepare(sieved) as short, htmlqs.prepare(whole) as long:
            answers = [(list(short(page)), list(long(page))) for page in pages]
        assert any(rows for rows, _ in answers), question
        assert all(rows == expected for rows, expected in answers), question
