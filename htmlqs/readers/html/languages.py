"""Find the elements whose `lang` changes how their numbers and dates read."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from htmlqs.model.conventions import convention_of
from htmlqs.model.languages import FIGURE
from htmlqs.readers.html.tags import lazy_pattern

_FIGURE = lazy_pattern(FIGURE)


def has_foreign_figures(with_lang: list[LexborNode], usual: str) -> bool:
    """False for nearly every page, whose model then needs no `tag_languages`."""
    langs = ((node, node.attrs.get("lang") or usual) for node in with_lang)
    return any(
        lang != usual
        and _FIGURE.search(node.text())
        and convention_of(lang) != convention_of(usual)
        for node, lang in langs
    )


def texts_with_figures(node: LexborNode, usual: str) -> Iterator[tuple[str, str]]:
    """Each text in an element that has a figure, with the nearest `lang`."""
    for each in node.traverse(include_text=True):
        if (text := each.text_content) and _FIGURE.search(text):
            holder = each.parent
            while holder is not None and holder.tag != "html" and not holder.attrs.get("lang"):
                holder = holder.parent
            yield text, (holder and holder.attrs.get("lang")) or usual
