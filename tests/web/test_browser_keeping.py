"""Nothing that a user made is lost, in Chromium."""

import pytest

from tests.web.steps import ask, editor, press

pytestmark = pytest.mark.slow

SAVED = {"fares": "{*Adult fare=>$F}", "ports": "{*From=>$P}", "titles": "{Title=>$T}"}


@pytest.fixture
def client(serve):
    client = serve("samples/ferry")
    for name, text in SAVED.items():
        client.post("queries", name=name, text=text)
    return client


def saved(client):
    return {query["name"]: query["text"] for query in client.get("library").json()["queries"]}


def open_saved(page, name):
    page.get_by_role("tab", name="Saved").click()
    page.locator("#saved-queries b", has_text=name).click()


def undo(page, message):
    page.locator(".toast", has_text=message).get_by_role("button", name="Undo").click()


def test_a_double_click_removes_one_query_and_each_removal_can_be_undone(visit, expect, client):
    page = visit(client)
    names = page.locator("#saved-queries b")
    page.get_by_role("tab", name="Saved").click()
    page.get_by_role("button", name="Remove titles").click()
    expect(names).to_have_text(["ports", "fares"])
    page.mouse.down(click_count=2)  # The next bin has moved under the pointer.
    page.mouse.up(click_count=2)
    press(page, "Remove fares")
    expect(names).to_have_text(["ports"])
    undo(page, "titles")
    undo(page, "fares")
    expect(names).to_have_count(3)
    assert saved(client) == SAVED


def test_save_offers_the_name_of_the_open_query(visit, expect, client):
    page = visit(client)
    name = page.locator("#query-name")
    ask(page, "{*Crossing=>$C}")
    press(page, "Save")
    name.fill("crossings")
    name.press("Enter")
    expect(page.locator("#query-title")).to_have_text("crossings")
    open_saved(page, "fares")
    editor(page).fill("{*Child fare=>$F}")
    press(page, "Save")
    expect(name).to_have_value("fares")
    name.press("Enter")
    press(page, "Replace")
    undo(page, "Replaced fares")
    expect(page.locator("#saved-queries small").first).to_have_text(SAVED["fares"])
    assert saved(client) == SAVED | {"crossings": "{*Crossing=>$C}"}
    page.get_by_role("tab", name="Guide").click()
    page.get_by_text("Every picture").click()
    press(page, "Save")
    expect(name).to_have_value("")


def test_every_typed_text_outlasts_the_queries_opened_after_it(visit, expect, client):
    page = visit(client)
    editor(page).fill("{*First=>$X}")
    open_saved(page, "fares")
    editor(page).fill("{*Second=>$X}")
    open_saved(page, "ports")
    open_saved(page, "titles")
    page.reload()
    press(page, "Back to what I typed (2)")
    page.locator("#draft-menu").get_by_text("First").click()
    expect(editor(page)).to_have_value("{*First=>$X}")
    press(page, "Back to what I typed")
    expect(editor(page)).to_have_value("{*Second=>$X}")


def test_undo_takes_back_only_the_bookmarks_that_a_click_added(visit, expect, client, root):
    client.post("bookmarks", urls=[(root / "samples/ferry/routes/calais.html").as_uri()])
    page = visit(client)
    ask(page, "$Page : {*Adult fare=>$F}")
    page.get_by_role("tab", name="Saved").click()
    press(page, "Bookmark these pages")
    expect(page.locator("#bookmarks b")).to_have_count(5)
    undo(page, "Bookmarked 4 pages")
    expect(page.locator("#bookmarks b")).to_have_count(1)


def test_the_builders_form_outlasts_a_reload_and_a_slip(visit, expect, client):
    page = visit(client)
    url = page.get_by_label("Document URL", exact=True)
    page.get_by_role("tab", name="Builder").click()
    page.get_by_role("tab", name="Link-in").click()
    url.fill("*/news/*")
    page.reload()
    expect(url).to_have_value("*/news/*")
    page.locator("#builder-reset").click()
    expect(url).to_have_value("")
    undo(page, "Cleared the form")
    expect(url).to_have_value("*/news/*")
