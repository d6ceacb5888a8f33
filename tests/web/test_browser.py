"""The page, in Chromium."""

import html
import re
import threading
from collections import Counter

import pytest

from tests.web.steps import ask, column, point

pytestmark = pytest.mark.slow


def test_the_papers_link_in_query_is_built_by_clicking(visit, expect, ferry, root):
    """Which of some pages is most linked to, from within a part of the site?"""
    page = visit(ferry)
    page.get_by_role("tab", name="Builder").click()
    page.get_by_label("Document URL", exact=True).fill("*/routes/* or */fares.html")
    page.get_by_role("tab", name="Link-in").click()
    page.get_by_label("Document URL", exact=True).fill("*/news/*")
    page.get_by_label("Aggregate Document URL").select_option("count")

    expect(page.get_by_role("textbox", name="Query")).to_have_value(
        "Select D1.URL, count(D2.URL)\nFrom WebDB\n"
        'Where D1.URL like "*/routes/* or */fares.html"\n'
        "  and D2 contains Link L2\n  and L2.URL = D1.URL\n"
        '  and D2.URL like "*/news/*"\nGroup by D1.URL\nOrder by 2 desc'
    )
    expect(page.get_by_role("tab", name="Link-in")).to_contain_text("*/news/*")
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
    linked = Counter(
        target
        for path in (root / "samples/ferry/news").iterdir()
        for target in set(re.findall(r'href="\.\./(routes/[^"#]+|fares\.html)', path.read_text()))
    )
    counts = [int(text) for text in column(page, 2).all_inner_texts()]
    assert len(linked) > 1 and counts == sorted(counts, reverse=True)
    assert dict(zip(column(page, 1).all_inner_texts(), counts, strict=True)) == linked


def test_a_run_shows_progress_and_is_cancelled(visit, expect, serve, small_site):
    gate = threading.Event()
    small_site.pages["/"] = '<title>Home</title><a href="slow">slow</a>'
    small_site.pages["/slow"] = lambda: gate.wait(120) and "<title>Slow</title>"
    page = visit(serve(small_site.url))
    ask(page, "{*<$U>}, $U : {Title=>$T}")
    expect(page.locator("#status")).to_contain_text("1 page read · 1 waiting")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#status")).to_have_text("Cancelled")
    gate.set()
    page.get_by_role("button", name="Run").click()
    expect(column(page, 2)).to_have_text(["Slow"])


def test_markup_and_scripts_stay_text_and_fetch_nothing(visit, expect, serve, small_site, tmp_path):
    away = small_site.url
    text = f'<img src="{away}/text" onerror="alert(1)"><script>alert(2)</script>'
    shown = html.escape(text)
    (tmp_path / "a.html").write_text(
        f"""<title>{shown}</title><meta http-equiv="refresh" content="600;url={away}/refresh">
        <link rel="stylesheet" href="{away}/css"><link rel="prefetch" href="{away}/prefetch">
        <style>@import "{away}/import"; p {{ background: url({away}/background) }}</style>
        <script src="{away}/script"></script><script>document.write("RAN"); alert(3)</script>
        <body onload="alert(4)"><p><b>Note:</b> {shown}</p>
        <p><a href="javascript:alert(5)">one</a><p><a href="{away}/link">two</a>
        <p><img src="{away}/a.png" alt="{shown}" onerror="alert(6)">
        <iframe src="{away}/frame"></iframe>
        <video src="{away}/video" poster="{away}/poster"></video>
        <svg onload="alert(7)"><image href="{away}/svg"/></svg>
        <form action="{away}/form"><button>Send</button></form>"""
    )
    page = visit(serve(tmp_path))
    expect(page.locator("#page-title")).to_have_text(text)
    point(page, text)
    expect(column(page, 2)).to_have_text([text])
    page.get_by_role("radio", name="Tree").click()
    expect(page.get_by_role("treeitem", name=f"Note: {text}")).to_have_attribute(
        "data-mark", "picked"
    )
    ask(page, "$Page : {*Note=>$Note}")
    expect(page.locator("th").nth(2)).to_have_text("Note")
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
    page.get_by_role("button", name="Why row 1").click()
    expect(page.locator("#proof .evidence b")).to_have_text([text])
    page.keyboard.press("Escape")

    page.locator("#slide-show").click()
    frame = page.frame_locator("#slide iframe")
    expect(frame.locator("body")).to_contain_text(text)
    frame.get_by_text("one", exact=True).click()
    frame.get_by_text("two", exact=True).click()
    frame.get_by_text("Send").click()
    expect(frame.locator("body")).not_to_contain_text("RAN")
    page.get_by_role("button", name="Bookmark this page").click()
    page.locator("#slides").get_by_role("button", name="Close").click()
    page.get_by_role("tab", name="Saved").click()
    expect(page.locator("#bookmarks b")).to_have_text([text])
    assert page.locator("script").count() == 1 and not small_site.asked


def test_a_hundred_thousand_rows_put_only_one_window_in_the_page(visit, expect, serve, tmp_path):
    rows = "".join(f"<tr><td>r{n}<td>{n * 7919 % 100_000:,} km" for n in range(100_000))
    (tmp_path / "big.html").write_text(f"<title>Big</title><table><tr><th>Id<th>Length{rows}")
    page = visit(serve(tmp_path))
    ask(page, "{*{Id=>$Id, Length=>$Length}}")
    expect(page.locator("#range")).to_have_text("1–100 of 100,000 rows")
    page.get_by_role("button", name="Last rows").click()
    expect(column(page, 1).last).to_have_text("r99999")
    page.locator("th").get_by_role("button", name="Length").click()
    expect(column(page, 2).nth(10)).to_have_text("10 km")
    page.keyboard.press("Enter")
    expect(column(page, 2).first).to_have_text("99,999 km")
    shown = page.frame_locator("#surface iframe").locator("body")
    expect(shown).to_contain_text("too long to show")
    assert shown.locator("tr").count() < 10_000
    page.get_by_role("radio", name="Tree").click()
    expect(page.locator("#tree")).to_contain_text("Show 99,800 more")
    assert page.locator("tbody tr").count() == 100 and page.locator("*").count() < 6000


def test_the_keyboard_alone_gets_and_saves_an_answer(visit, expect, ferry):
    page = visit(ferry)
    keys = page.keyboard

    def tab_to(selector, key="Tab"):
        for _ in range(40):
            if page.locator(f"{selector}:focus").count():
                return
            keys.press(key)
        pytest.fail(f"{key} does not reach {selector}")

    tab_to("#address")
    keys.type("fares.html\n")
    expect(page.locator("#page-title")).to_have_text("Fares")
    tab_to("#page-views button")
    keys.press("ArrowRight")
    expect(page.locator("#tree li").first).to_be_visible()
    tab_to("#tree li")
    tab_to("[aria-label='Adult: £38.50']", "ArrowDown")
    keys.press("Enter")
    expect(column(page, 2)).to_have_text(["£38.50"])
    tab_to("#every-record")
    keys.press("Space")
    expect(column(page, 2)).to_have_text(["£32", "£38.50", "£32", "£64", "£45"])
    tab_to("#save")
    keys.press("Enter")
    keys.type("Adult fares\n")
    expect(page.locator(".toast")).to_have_text("Saved Adult fares")
    tab_to("th:nth-child(3) button")
    keys.press("Enter")
    expect(column(page, 2)).to_have_text(["£32", "£32", "£38.50", "£45", "£64"])
    tab_to("#tab-explore", "Shift+Tab")
    keys.press("ArrowLeft")
    expect(page.locator("#saved-queries b")).to_have_text(["Adult fares"])


def test_the_editor_marks_mistakes_and_loses_no_text(visit, expect, ferry):
    page = visit(ferry)
    query = page.get_by_role("textbox", name="Query")
    typed = "{*😀=>$X},\n$Y = lowr($X)"
    query.fill(typed)
    expect(page.locator("#backdrop mark")).to_have_text("lowr($X)")
    expect(page.locator("#mistakes")).to_contain_text("2:6there is no function called lowr")

    page.get_by_role("tab", name="Guide").click()
    for example in page.locator("#guide .entry").all():
        example.click()
        expect(page.locator("#status")).to_contain_text("row")
    page.get_by_role("button", name="Prolog").click()
    expect(page.locator("#prolog")).to_contain_text(":- use_module(")
    expect(page.locator("#language")).to_have_text("WQL")
    page.reload()
    page.get_by_role("button", name="Back to what I typed").click()
    expect(query).to_have_value(typed)


def test_results_have_a_graph_slides_and_bookmarks(visit, expect, ferry):
    page = visit(ferry)
    ask(page, "$From : {*Next<$To>}")
    page.get_by_role("radio", name="Graph").click()
    expect(page.locator(".node text")).to_have_text([f"News, page {n}" for n in (1, 2, 3)])
    expect(page.locator(".graph line")).to_have_count(2)
    page.locator("#results").get_by_role("button", name="Slide show").click()
    expect(page.locator("#slide-title")).to_have_text("News, page 1")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#slide-title")).to_have_text("News, page 2")
    page.get_by_role("button", name="Auto").click()
    expect(page.locator("#slide-title")).to_have_text("News, page 3")
    page.locator("#slide-explore").click()
    expect(page.locator("#page-title")).to_have_text("News, page 3")

    page.get_by_role("button", name="Bookmark these pages").click()
    page.get_by_role("tab", name="Saved").click()
    page.get_by_role("button", name="Remove News, page 2").click()
    expect(page.locator("#bookmarks b")).to_have_count(2)
    page.locator(".toast", has_text="Removed").get_by_role("button", name="Undo").click()
    expect(page.locator("#bookmarks b")).to_have_count(3)
    with page.expect_download() as saving:
        page.get_by_role("button", name="Export").click()
    assert saving.value.path().read_text().count("<DT><A ") == 3


def test_pictures_have_thumbnails(visit, expect, serve, tmp_path):
    (tmp_path / "a.html").write_text('<title>T</title><p><img src="flag.svg" alt="A flag">')
    (tmp_path / "flag.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>'
    )
    page = visit(serve(tmp_path))
    for query in ("{*Image=>$Picture}", "Select I Where D contains Image I"):
        ask(page, query)
        expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
        expect(page.locator("td img")).to_have_js_property("naturalWidth", 30)
    expect(page.frame_locator("#surface iframe").locator("img")).to_have_js_property(
        "naturalWidth", 30
    )


def test_a_narrow_window_needs_no_sideways_scrolling(visit, expect, ferry):
    page = visit(ferry)
    page.set_viewport_size({"width": 360, "height": 740})
    ask(page, "$From : {Title=>$Title, *$Label<$To>}")
    expect(page.locator("#status")).to_contain_text("rows")
    for name in ("Explore", "Builder", "Guide", "Saved"):
        page.get_by_role("tab", name=name).click()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name
