"""The functions that learnt queries are made of, as a person would write them."""

import pytest

import htmlqs

PAGE = """<nav><a href=x>Fare</a> <a href=y>Ports</a></nav>
<p><b>Fare:</b> £32 <b>Time:</b> 90 min<p>Deck: upper | Seat: 4
<table><tr><th>Built<td>1998<tr><th>Refit<td><tr><th>Flag<td>UK</table>
<p hidden>Crew: 9</p>
<div><h2>Ports</h2><button>Map</button></div><ul><li>Dover<li>Calais<li>Dover</ul>
<h2>Boarding</h2><div><p>1. Park<p>2. Walk up</div><h2>Kit</h2><p>1 rope<br>2 flags<br>3 oars
<h2>Ships</h2><dl><dt>Tern<dd>40 cars<dd><a href=t.html>Plan</a><dt>Skua<dd>65 cars</dl>
<script type=application/ld+json>[{"@type": "Site", "name": "Gull"},
{"@type": "Trip", "by": {"name": "Line"}, "name": "Night", "stop": [{"name": "A"}, {"name": "B"}]}]
</script>"""
TERN = 'nth(css($U, "dt"), 1)'


@pytest.mark.parametrize(
    ("expression", "texts"),
    [
        ('after($U, "Fare")', ["£32"]),
        ('after($U, "seat:")', ["4"]),
        ('after($U, "Built")', ["1998"]),
        ('after($U, "Refit")', None),
        ('after($U, "Crew")', None),
        (f"after({TERN})", ["40 cars", "Plan"]),
        ('under($U, "Ports")', ["Dover", "Calais", "Dover"]),
        ('under($U, "Boarding")', ["Park", "Walk up"]),
        ('under($U, "Kit")', ["1 rope", "2 flags", "3 oars"]),
        (f'following({TERN}, "dd")', ["40 cars", "Plan"]),
        (f'preceding({TERN}, "h2")', ["Ships"]),
        ('between(css($U, "dd"), "", " cars")', ["40", "65"]),
        (r'part(css($U, "dd"), "(\d)\d")', ["4", "6"]),
        ('nth(lines(css($U, "h2 + p")), 2)', ["2 flags"]),
        ('nth(css($U, "dt"), 3)', None),
        ('values(data($U), "Trip", "name")', ["Night"]),
        ('values(data($U), "stop", "name")', ["A", "B"]),
        ('urls(css($U, "dl"))', ["https://ferry.test/t.html"]),
    ],
)
def test_what_each_function_finds(tmp_path, expression, texts):
    (tmp_path / "a.html").write_text(PAGE, "utf-8")
    [row] = htmlqs.query(f"$X = all({expression})", tmp_path / "a.html", base="https://ferry.test/")
    assert row["X"] == texts
