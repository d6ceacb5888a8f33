"""WQL's types of object: their attributes, and what each can contain."""

from typing import Literal, NamedTuple

Type = Literal["url", "text", "words", "number", "date", "media", "image", "any"]


class Attribute(NamedTuple):
    """Where a value comes from: a function of the object, a field of its record, or both."""

    type: Type
    function: str = ""
    field: str = ""


_CONTENTS = {"Contents": Attribute("text", field="Contents")}
_CAPTION = {"Caption": Attribute("text", field="Caption")}

#: For each type, its attributes, of which the first is the default.
ATTRIBUTES: dict[str, dict[str, Attribute]] = {
    "Doc": {
        "URL": Attribute("url"),
        "Title": Attribute("text", "title"),
        "Keyword": Attribute("words", "keywords"),
        "Length": Attribute("number", "bytes"),
        "Type": Attribute("media", "type"),
        "Last_modified_date": Attribute("date", "modified"),
        "Collected_date": Attribute("date", "collected"),
        "Rank": Attribute("number", "rank"),
    },
    "Table": _CONTENTS | _CAPTION,
    "Form": _CONTENTS | _CAPTION,
    "Row": _CONTENTS,
    "Column": _CONTENTS,
    "Cell": _CONTENTS,
    "Link": {
        "URL": Attribute("url", field="URL"),
        "TextualAnchor": Attribute("text", field="Label"),
        "ImageAnchor": Attribute("image", field="Image"),
    },
    "Image": {
        "URL": Attribute("url", field="URL"),
        **_CAPTION,
        "Format": Attribute("text", "picture", "Format"),
        "Size": Attribute("number", "picture", "Size"),
        "Width": Attribute("number", "picture", "Width"),
        "Height": Attribute("number", "picture", "Height"),
        "Metadata": Attribute("text", "picture", "Metadata"),
    },
    "Object": {
        "semantics": Attribute("text", field="Label"),
        "image": Attribute("image", field="Image"),
        "score": Attribute("number", field="Score"),
    },
    "Term": {"semantics": Attribute("text")},
}

#: Other names for attributes, in lower case, and the attributes that each may mean.
SYNONYMS = {
    "keywords": ("Keyword",),
    "keyword_list": ("Keyword",),
    "size": ("Length",),
    "length": ("Size",),
    "collection_date": ("Collected_date",),
    "content": ("Contents",),
    "anchor": ("TextualAnchor",),
}

#: What `X mentions …` reads, where that is not the default attribute.
WORDS = {"Doc": "Keyword", "Link": "TextualAnchor", "Image": "Caption"}

#: The function that lists the objects of each type in a page.
LISTED_BY = {
    kind: f"{kind.lower()}s" for kind in ("Table", "Form", "Row", "Column", "Cell", "Link", "Image")
}

#: What each type can contain.
HOLDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("Doc", "Table", "Form", "Row", "Column", "Cell"), tuple(LISTED_BY)),
    "Link": ("Image",),
    "Image": ("Object",),
}

#: The words that declare a variable, in lower case.
TYPE_WORDS = {
    word.lower() + ending: kind
    for word, kind in (("Document", "Doc"), *((k, k) for k in ("Doc", "Object", *LISTED_BY)))
    for ending in ("", "s")
}


def default_attribute(kind: str) -> str:
    return next(iter(ATTRIBUTES[kind]))


def with_article(kind: str) -> str:
    return f"{'an' if kind[0] in 'IO' else 'a'} {kind}"
