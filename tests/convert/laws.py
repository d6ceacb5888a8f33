"""The model's laws, checked by a reading of the page that shares no code with the converter."""

import re
from contextlib import suppress

import tinycss2
from ada_url import join_url
from selectolax.lexbor import LexborHTMLParser, SelectolaxError
from w3lib.encoding import html_to_unicode

from htmlqs.facts.sieve import coarse
from htmlqs.model.objects import Attribute, Embed, Link, List, text_of
from htmlqs.readers.html import convert, title_and_links

NOT_LETTERS = re.compile(r"[\W_]+")
UNSEEN = "script,style,template,title,noframes,noembed,datalist,desc,rp,annotation,form button"
HIDDEN = (
    "[hidden],.sr-only,.visually-hidden,.visuallyhidden,.screen-reader-text,.screen-reader-only,"
    ".show-for-sr,.element-invisible,.offscreen,.a-offscreen,.sortkey,.hidden,.d-none"
)
HIDES = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|:\s*-\d\d|clip|height\s*:\s*1px", re.I
)
# These put a name before its content, or repeat it, so only their words are checked, not the order.
REORDERING = "table,dl,figure,details,fieldset,label,select,textarea,"
REORDERING += "[role=tooltip],[role=table],[role=grid],[role=treegrid]"
SUPPLIED = (
    "Title Image Form Action Method GET POST Frame Frameset Redirect Text Field Radio Buttons"
    " Checkboxes Menu Label Name Type Value Options text textarea on"
)


def letters(text):
    return text if text.isalnum() else NOT_LETTERS.sub("", text)


def parts(root):
    """Every object in a model, in order."""
    stack = [root]
    while stack:
        item = stack.pop()
        yield item
        if isinstance(item, List):
            stack += reversed(item.items)
        elif isinstance(item, Attribute):
            stack += (item.value, item.name)
        elif isinstance(item, Link):
            stack.append(item.label)


def is_tooltip(item):
    """Or the named icon before the next label, which is why both orders are tried."""
    silent = isinstance(item, List) and item.line == ""
    return silent and any(not isinstance(getattr(m, "label", m), Embed | Attribute) for m in item)


def in_page_order(root):
    """The texts of a model, with a label's tooltip or footnote back between it and its value."""
    stack = [root]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, List):
            stack += reversed(item.items)
        elif isinstance(item, Link):
            stack.append(item.label)
        elif stack and is_tooltip(stack[-1]) and item.joint:
            stack += (item.value, stack.pop(), item.name)
        else:
            stack += (item.value, item.name)


def exact(item):
    """An object with what its equality leaves out: lines, joints and which links are embeds."""
    return repr(item)


def followable(model):
    links = (item for item in parts(model) if type(item) is Link)
    return list(dict.fromkeys((exact(link.label), link.url) for link in links))


def depth(item):
    if isinstance(item, List):
        return 1 + max(map(depth, item.items), default=0)
    if isinstance(item, Attribute):
        return 1 + max(depth(item.name), depth(item.value))
    return 1 + depth(item.label) if isinstance(item, Link) else 0


def hiding_selectors(rules):
    for rule in rules:
        if rule.type == "at-rule" and rule.content:
            yield from hiding_selectors(tinycss2.parse_rule_list(rule.content))
        elif rule.type == "qualified-rule" and HIDES.search(tinycss2.serialize(rule.content)):
            yield from tinycss2.serialize(rule.prelude).split(",")


def may_be_hidden(tree):
    """Whatever any style hides. Some of that stays in the model, since a reader can open it."""
    found = [node for node in tree.css("[style]") if HIDES.search(node.attributes["style"] or "")]
    sheets = (tinycss2.parse_stylesheet(node.text()) for node in tree.css("style"))
    for selector in (HIDDEN, *(each for sheet in sheets for each in hiding_selectors(sheet))):
        with suppress(SelectolaxError):
            found += tree.css(selector)
    return [node for node in found if node.tag not in ("html", "body")]


def parsed(source):
    return LexborHTMLParser(source if isinstance(source, str) else html_to_unicode(None, source)[1])


def seen_tree(source):
    tree = parsed(source)
    for node in may_be_hidden(tree):
        node.decompose(recursive=False)
    for node in tree.css("iframe"):
        for child in list(node.iter(include_text=True)):
            child.decompose(recursive=False)
    title = " ".join(node.text() for node in tree.css("title"))
    for node in tree.css(UNSEEN):
        node.decompose(recursive=False)
    return tree, title


def runs(tree):
    texts = (node.text_content for node in tree.root.traverse(include_text=True))
    return [run for text in texts if text and (run := letters(text))]


def titles(model):
    attributes = (item for item in model if isinstance(item, Attribute))
    return [item.value for item in attributes if coarse(text_of(item.name)) == "title"]


def out_of_order(shown, said):
    """The first run that a model's text does not have in its turn."""
    said = said.casefold()  # A label that is cut short gives way to its `title`, in any case.
    at = 0
    for run in shown:
        if (at := said.find(run.casefold(), at)) < 0:
            return run
        at += len(run)
    return None


def check_laws(source, url):
    page = convert(source, url)
    texts = list(in_page_order(page.model))
    said = letters("".join(texts))
    tree, title = seen_tree(source)

    # Nothing is invented: every word is in the page's text or its attributes.
    whole = parsed(source)
    whole.strip_tags(["script", "style"])
    values = [v for node in whole.css("*") for v in node.attributes.values() if v]
    shown = "".join(runs(tree) + runs(whole))
    written = f"{shown} {letters(title)} {letters(' '.join(values))} {SUPPLIED}"
    in_any_case = f"{letters(' '.join(values))} {SUPPLIED}".lower()  # Such as a control's type.
    known = set(re.findall(r"[^\W_]+", f"{whole.root.text(separator=' ')} {whole.root.text()}"))
    for word in set(re.findall(r"[^\W_]+", " ".join(texts))) - known:
        assert word in written or word.lower() in in_any_case, f"{url}: invented {word!r}"

    # No link is lost.
    base = tree.css_first("base[href]")
    base = join_url(url, base.attributes["href"] or "") if base else url
    linked = {item.url for item in parts(page.model) if isinstance(item, Link)}
    for node in tree.css("a[href]"):
        href = node.attributes["href"] or ""
        try:
            target = join_url(base, href)
        except ValueError:
            continue
        permalink = "#" in href and not letters(node.text())
        assert target in linked or permalink or target.startswith("javascript:"), f"{url}: {href}"
    assert set(page.links) == {link for _, link in followable(page.model)}, url
    assert all(type(image.embed) is Embed for image in page.images)

    # No word is lost, and outside the blocks that reorder, none is out of place.
    for image in tree.css("img[alt]"):
        assert letters(image.attributes["alt"] or "") in said, f"{url}: lost {image.html}"
    as_listed = letters("".join(item for item in parts(page.model) if isinstance(item, str)))
    at = 0
    for run in runs(tree):
        near = said.find(run, at, at + len(run) + 2000)
        at = near if near >= 0 else said.find(run)
        assert at >= 0 or run in as_listed, f"{url}: lost {run[:80]!r}"
    for node in tree.css(REORDERING):
        node.decompose(recursive=False)
    if stray := out_of_order(runs(tree), said):
        assert not out_of_order(runs(tree), as_listed), f"{url}: out of order {stray[:80]!r}"
    assert depth(page.model) <= 100, url

    quick = title_and_links(source, url)
    assert titles(quick.model) == titles(page.model), url
    assert followable(quick.model) == followable(page.model), f"{url}: the quick links differ"
    return page
