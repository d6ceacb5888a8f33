"""The functions of words, and of the objects in pictures, that need no page."""

from htmlqs.model.objects import Attribute, List, Object, text_of


def _fields(record: Object) -> dict[str, str]:
    members = record.items if isinstance(record, List) else []
    return {text_of(m.name): text_of(m.value) for m in members if isinstance(m, Attribute)}


def _meant(word: Object) -> tuple[str, list[int]]:
    """A word, and the topics that its meaning is known to lie in."""
    from htmlqs.pictures.labels import topics_of, wordnet_term
    from htmlqs.search.wordnet import TOPICS

    if (label := _fields(word).get("Label")) is None:
        return text_of(word), []
    return wordnet_term(label), [TOPICS[topic] for topic in topics_of(label)]


def is_a(word: Object, kind: Object) -> int:
    from htmlqs.search.wordnet import wordnet

    text, topics = _meant(word)
    return int(_same(text, kind) or wordnet().is_a(text, text_of(kind), topics))


def s_like(word: Object, other: Object) -> int:
    from htmlqs.search.wordnet import wordnet

    text, topics = _meant(word)
    return int(_same(text, other) or wordnet().alike(text, _meant(other)[0], topics))


def _same(text: str, other: Object) -> bool:
    """A word that WordNet lacks is still itself."""
    return text.casefold().split() == _meant(other)[0].casefold().split()


def placed(first: Object, relation: Object, second: Object) -> int:
    from htmlqs.pictures.boxes import box_of, is_placed

    return int(is_placed(box_of(_fields(first)), text_of(relation), box_of(_fields(second))))
