"""`json(text)`: the JSON that a page keeps in an attribute, a script or a cell."""

from htmlqs.model.objects import List, Object, text_of
from htmlqs.readers.html.data.objects import json_object
from htmlqs.readers.html.data.scripts import json_values


def json(text: Object) -> Object:
    """The text's value, as `data` would give it, or None if the text is no JSON."""
    try:
        values = [*map(json_object, json_values(text_of(text)))]
    except ValueError:
        return None
    return List(values) if len(values) > 1 else next(iter(values), None)
