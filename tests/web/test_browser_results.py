"""Runs, their results and the builder, in Chromium."""

import io
import threading

import pytest

import htmlqs
from tests.servers import Reply, Site
from tests.servers import page as linking
from tests.web.steps import ask, column, editor, press

pytestmark = pytest.mark.slow

SVG = '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="{}" height="20"/>'


def write(folder, **pages):
    for name, text in pages.items():
        (folder / f"{name}.html").write_text(text, "utf-8")


def test_a_heading_sorts_as_order_does(visit, expect, serve, tmp_path):
    values = ["NA", "$1.2 trillion (2019)", "$93 billion", "$970 million", "unknown", "$8 billion"]
    write(tmp_path, **{f"p{n}": f"<p><b>GDP:</b> {value}" for n, value in enumerate(values)})
    write(tmp_path, german='<html lang="de"><p><b>GDP:</b> $1.234,5', none="<p>Nothing")
    text = "$_U : {Title=>$}, optional($_U : {*GDP=>$GDP})"
    page = visit(serve(tmp_path))
    ask(page, text)
    for direction in ("asc", "desc"):
        press(page, "GDP")
        ordered = htmlqs.query(f"{text}, order($GDP, {direction})", tmp_path)
        expect(column(page, 1)).to_have_text([row["GDP"] or "" for row in ordered])
    expect(column(page, 1).first).to_have_text("$1.2 trillion (2019)")


def test_amounts_and_words_are_not_broken_in_a_crowded_table(visit, expect, ferry):
    cells = ["$4,200.50 million", "2024-03-18", "Liechtenstein", "an extraordinarily long remark"]
    page = visit(ferry)
    ask(page, ", ".join(f'$C{n} = "{text}"' for n, text in enumerate(cells * 3)))
    expect(page.locator("td.cell")).to_have_count(12)
    count_lines = """(cell, part) => {
        const range = new Range(), text = cell.firstChild.firstChild, at = text.data.indexOf(part);
        range.setStart(text, at);
        range.setEnd(text, at + part.length);
        return range.getClientRects().length;
    }"""
    for number, part in enumerate([*cells[:3], "extraordinarily"], 1):
        assert column(page, number).evaluate(count_lines, part) == 1, part


def test_a_failed_expectation_is_shown_above_all_the_rows(visit, expect, ferry):
    page = visit(ferry)
    ask(page, "{Title=>$Port, *Adult fare=>$F}, expect($F < 60)")
    page.get_by_text("expect($F < 60) failed for 1 of 5 rows").click()
    expect(page.locator("#remarks li")).to_contain_text(["saint-malo.html"])
    expect(column(page, 1)).to_have_count(5)


def test_a_run_outlasts_a_reload_but_not_its_tab(visit, expect, serve):
    with Site({"/": linking("Home", "slow")}) as site:
        site.pages["/slow"] = lambda _: site.closing.wait(120) and None
        client = serve(site.url, "--timeout", 100)
        page = visit(client)
        ask(page, "{*<$U>}, $U : {Title=>$T}")
        expect(page.locator("#status")).to_contain_text("1 waiting")
        page.reload()
        press(page, "Cancel")
        expect(page.locator("#status")).to_have_text("Cancelled")

        with page.expect_request("**/runs/2/end"):
            page.locator("#run").click()
        expect(page.locator("#status")).to_contain_text("1 waiting")
        page.close()
        while (status := client.get("runs/2").json())["state"] == "running":
            site.closing.wait(0.5)
        assert status["state"] == "cancelled"


def test_proofs_are_of_the_pages_that_the_run_read(visit, expect, serve, tmp_path):
    write(tmp_path, a="<p><b>Fare:</b> £3")
    with Site({"/": "<p><b>Fare:</b> £1<p><b>Fare:</b> £2"}) as site:
        page = visit(serve(site.url, tmp_path))
        ask(page, "{*Fare=>$F}")
        expect(column(page, 1)).to_have_text(["£1", "£2", "£3"])
        site.pages["/"] = "<p>Changed"
        write(tmp_path, a="<p>Changed")
        site.forget()
        for row in (2, 3, 1):
            press(page, f"Why row {row}")
            expect(page.locator("#proof .evidence b")).to_have_text([f"£{row}"])
            page.keyboard.press("Escape")
        assert not site.requests


def test_closing_a_proof_stops_it(browser, visit, expect, root, scratch_db, monkeypatch):
    """The server is in this process, so that the test can hold a proof back and see it end."""
    from htmlqs.web import Server
    from htmlqs.web.results import runs

    begun, ended = threading.Event(), threading.Event()

    def prove_for_ever(session, *_):
        begun.set()
        try:
            session.run(runs.parsed("n : {0}\nn : {$Y} :- n : {$X}, $Y = $X + 1"))
        except htmlqs.errors.Cancelled:
            ended.set()
            raise

    monkeypatch.setattr(runs, "prove_rows", prove_for_ever)
    with htmlqs.connect(scratch_db) as db, Server(db, [str(root / "samples/ferry")]) as server:
        threading.Thread(target=server.run, daemon=True).start()
        page = visit(server)
        ask(page, "{*Adult fare=>$F}")
        press(page, "Why row 1")
        assert begun.wait(60)
        page.keyboard.press("Escape")
        assert ended.wait(60)


def test_the_graph_follows_the_links_and_zooms(visit, expect, serve, tmp_path):
    links = {"start": ["main"], "main": ["between", "start"], "between": ["end"], "end": ["main"]}
    write(tmp_path, **{n: linking(n, *(f"{to}.html" for to in links[n])) for n in links})
    page = visit(serve(tmp_path))
    page.get_by_role("tab", name="Builder").click()
    page.get_by_label("Document Title", exact=True).fill("main")
    for tab, title in ("Link-in", "start"), ("Link-out", "end"):
        page.get_by_role("tab", name=tab).click()
        page.get_by_label("Document Title", exact=True).fill(title)
        press(page, "Project Document URL")
    page.get_by_label("Depth").select_option("2")
    expect(column(page, 3)).to_have_text(["end.html"])
    page.get_by_role("radio", name="Graph").click()
    expect(page.locator(".edge")).to_have_count(2)
    expect(page.get_by_label("start to main")).to_have_text("")
    expect(page.get_by_label("main to end")).to_have_text("2 links")

    def width():
        return page.get_by_label("start to main").evaluate("e => e.getScreenCTM().a")

    whole = width()
    press(page, "Zoom in")
    assert width() > 1.3 * whole
    press(page, "Show all")
    assert width() == whole

    ask(page, "$To : {Title=>end}, $From : {Title=>between, *<$To>}")
    expect(page.get_by_label("between to end")).to_have_count(1)


def test_the_builder_finds_words_phrases_and_pages_without_a_table(visit, expect, serve, tmp_path):
    table = "<table><tr><th>Port<th>Fare<tr><td>Calais<td>£32<tr><td>Dieppe<td>£40</table>"
    write(tmp_path, a=f"<p>the night ferry{table}", b="<p>a ferry at night", c="<p>a night bus")
    page = visit(serve(tmp_path))
    page.get_by_role("tab", name="Builder").click()
    for typed, expected in ('"night ferry"', ["a.html"]), ("ferry night", ["a.html", "b.html"]):
        page.get_by_label("Document Keywords", exact=True).fill(typed)
        expect(column(page, 1)).to_have_text(expected)
    page.locator("summary", has_text="Table").click()
    page.get_by_label("Has Table").select_option("has none")
    expect(column(page, 1)).to_have_text(["b.html"])
    assert "not (D1 contains Table T1)" in editor(page).input_value()


def test_a_served_site_has_its_pictures_in_criteria_and_slides(visit, expect, serve):
    picture = io.BytesIO()
    pytest.importorskip("PIL.Image").new("RGB", (120, 40)).save(picture, "PNG")
    pages = {"/": linking("Home", "a"), "/a": '<title>A</title><img src="a.png" alt="wide">'}
    pages |= {"/a.png": Reply(picture.getvalue(), type="image/png")}
    with Site(pages) as site:
        page = visit(serve(site.url))
        page.get_by_role("tab", name="Builder").click()
        page.locator("summary", has_text="Image").click()
        page.get_by_label("Image Width", exact=True).fill("100")
        expect(column(page, 1)).to_have_text([f"{site.host}/a"])
        expect(page.locator("#remarks")).to_be_empty()
        page.locator("#slide-show").click()
        shown = page.frame_locator("#slide iframe").locator("img")
        expect(shown).to_have_js_property("naturalWidth", 120)


def test_slides_show_frames_figures_and_lines_and_keep_their_keys(visit, expect, serve, tmp_path):
    write(
        tmp_path,
        index=linking("Index", "frames.html", "figures.html", "notes.txt"),
        frames='<frameset cols="*,*"><frame src="index.html"><frame src="figures.html"></frameset>',
        figures='<link rel="stylesheet" href="look.css"><h1>Figures</h1>'
        '<object type="image/svg+xml" data="30.svg"></object>'
        '<img src="data:image/gif;base64,R0lGODlhAQABAAAAACw=" data-src="40.svg" loading="lazy">',
    )
    for size in (30, 40):
        (tmp_path / f"{size}.svg").write_text(SVG.format(size))
    (tmp_path / "look.css").write_text('@import "more.css";')
    (tmp_path / "more.css").write_text("h1 { color: rgb(1, 2, 3) }")
    (tmp_path / "notes.txt").write_text("one <b>\n  two\n")
    page = visit(serve(tmp_path))
    ask(page, "{Title=>Index, *<$U>}")
    page.locator("#slide-show").click()
    slide = page.frame_locator("#slide iframe")
    slide.frame_locator("frame >> nth=1").get_by_text("Figures").click()
    page.keyboard.press("ArrowRight")
    expect(slide.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
    for picture, size in enumerate((30, 40)):
        expect(slide.locator("img").nth(picture)).to_have_js_property("naturalWidth", size)
    slide.locator("h1").click()
    page.keyboard.press("ArrowRight")
    slide.locator("pre").click()
    assert slide.locator("pre").inner_text() == "one <b>\n  two\n"
    page.keyboard.press("Escape")
    expect(page.locator("#slides")).to_be_hidden()
