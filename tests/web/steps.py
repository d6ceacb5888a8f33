"""What a user does on the page, for the tests in a browser."""


def editor(page):
    return page.get_by_role("textbox", name="Query", exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def ask(page, text):
    editor(page).fill(text)
    page.keyboard.press("Control+Enter")


def open_page(page, address):
    page.locator("#address").fill(str(address))
    page.keyboard.press("Enter")


def column(page, number):
    return page.locator(f"tbody td:nth-child({number + 1})")


def downloaded(page, format):
    press(page, "Download")
    with page.expect_download() as saving:
        page.locator("#formats").get_by_text(format, exact=True).click()
    return saving.value.path().read_text("utf-8-sig")


def place_of(page, text, share=0.5, number=0):
    """Scroll to a text of the page that is shown, and give the point that far along it."""
    page.wait_for_selector("#surface[aria-busy=false]")
    return page.locator("#surface iframe").evaluate(_PLACE_OF, [text, share, number])


def point(page, text, number=0):
    page.mouse.click(*place_of(page, text, number=number))


def drag_over(page, text):
    """Playwright's own drag waits for a timer in each frame, and the sandbox runs none."""
    start, end = (place_of(page, text, share) for share in (0, 1))
    devtools = page.context.new_cdp_session(page)
    for kind, (x, y) in ("Pressed", start), ("Moved", start), ("Moved", end), ("Released", end):
        event = {"type": f"mouse{kind}", "x": x, "y": y, "button": "left", "clickCount": 1}
        devtools.send("Input.dispatchMouseEvent", event | {"buttons": int(kind != "Released")})


def highlighted(page, name):
    """The texts that are marked: `0` for the first column, or `picked` or `rejected`."""
    script = "(frame, name) => [...frame.contentWindow.CSS.highlights.get(name)].map(String)"
    texts = page.locator("#surface iframe").evaluate(script, f"htmlqs-{name}")
    return list(dict.fromkeys(" ".join(text.split()) for text in texts))


_PLACE_OF = """(frame, [text, share, number]) => {
    const shown = frame.contentDocument, found = [];
    const walker = shown.createTreeWalker(shown.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode())
        if (walker.currentNode.data.includes(text)) found.push(walker.currentNode);
    const node = found[number], range = shown.createRange(), at = node.data.indexOf(text);
    range.setStart(node, at);
    range.setEnd(node, at + text.length);
    const top = range.getBoundingClientRect().top - 100;
    shown.defaultView.scrollBy({ top, behavior: "instant" });
    const box = range.getClientRects()[0], outer = frame.getBoundingClientRect();
    const scale = outer.width / frame.offsetWidth;
    const [x, y] = [box.x + box.width * share, box.y + box.height / 2];
    return [outer.x + x * scale, outer.y + y * scale];
}"""
