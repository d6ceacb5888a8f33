"""What a user does on the page, for the tests in a browser."""


def editor(page):
    return page.get_by_role("textbox", name="Query", exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def ask(page, text):
    editor(page).fill(text)
    page.keyboard.press("Control+Enter")


def column(page, number):
    return page.locator(f"tbody td:nth-child({number + 1})")


def downloaded(page, format):
    press(page, "Download")
    with page.expect_download() as saving:
        page.locator("#formats").get_by_text(format, exact=True).click()
    return saving.value.path().read_text("utf-8-sig")
