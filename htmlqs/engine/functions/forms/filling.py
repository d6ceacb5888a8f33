"""Filling in a form by the labels that its model shows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from htmlqs.engine.functions.forms.controls import Control, Form
from htmlqs.errors import UsageError
from htmlqs.model.objects import Attribute, List, Object, text_of
from htmlqs.readers.html.elements.controls import TICKED

_KINDS = {
    "Menu": ("menu", "multiple"),
    "Radio Buttons": ("radio",),
    "Checkboxes": ("checkbox",),
    "Text Field": (),
}
_NOT_TYPED = (*TICKED, "menu", "multiple", "submit", "hidden")
_ANSWERS = dict.fromkeys(("yes", "true", "on"), True) | dict.fromkeys(("no", "false", "off"), False)
_MOST_NAMED = 30


class Given(NamedTuple):
    """A label or a value of the query's, and its key under the language's loose equality."""

    item: Object
    key: str


class _Field(NamedTuple):
    """What a reader takes for one control: the places of its `Control`s, and their labels."""

    label: str
    name: str
    places: list[int]
    #: None for a field that takes any text.
    options: list[str] | None


class Filler:
    """`keys` must be set, to the loose key of each of `texts`, before the form is filled."""

    def __init__(self, form: Form, model: Object, page: str) -> None:
        self.form = form
        self.page = page
        self.keys: Mapping[str, str] = {}
        self._fields = list(_fields(form.controls, model))

    @property
    def texts(self) -> list[str]:
        found = [text for each in self._fields for text in (each.label, *(each.options or ()))]
        found += [text for each in self.form.controls for text in (each.name, each.value)]
        return list(dict.fromkeys(found))

    def filled(self, values: Sequence[tuple[Given, list[Given]]]) -> list[Control] | None:
        """The controls to send. None if an option that is asked for is disabled."""
        controls = list(self.form.controls)
        done: set[tuple[int, ...]] = set()
        for label, given in values:
            field = self._field(label)
            if tuple(field.places) in done:
                raise self._error(f"is given {_name(field)} twice")
            done.add(tuple(field.places))
            kind = controls[field.places[0]].kind
            if len(given) != 1 and kind not in ("checkbox", "multiple"):
                raise self._error(f"takes one value for {_name(field)}, not {len(given)}")
            if field.options is None:
                text, [place] = text_of(given[0].item), field.places
                controls[place] = controls[place]._replace(value=text, chosen=True)
                continue
            picked = {place for each in given for place in self._picked(field, each)}
            if any(controls[place].disabled for place in picked):
                return None
            for place in self._rivals(field) if picked else field.places:
                controls[place] = controls[place]._replace(chosen=place in picked)
        return [control for control in controls if control.chosen and control.name]

    def _rivals(self, field: _Field) -> list[int]:
        """To choose a radio button is to unchoose all others of its name."""
        controls = self.form.controls
        if controls[field.places[0]].kind != "radio":
            return field.places
        return [n for n, c in enumerate(controls) if c.kind == "radio" and c.name == field.name]

    def _field(self, label: Given) -> _Field:
        """By its label; else a box by the label beside it; else by its name in the markup."""
        keys, fields, text = self.keys, self._fields, text_of(label.item)
        boxes = (
            _Field(option, field.name, [place], [option])
            for field in fields
            if self.form.controls[field.places[0]].kind in TICKED
            for place, option in zip(field.places, field.options or (), strict=True)
        )
        found = (
            [each for each in fields if each.label and keys[each.label] == label.key]
            or [each for each in boxes if each.label and keys[each.label] == label.key]
            or [each for each in fields if each.name == text]
            or [each for each in fields if keys[each.name] == label.key]
        )
        if len(found) > 1:
            found = [each for each in found if each.name == text] or found
        if len(found) > 1:
            names = _listed([each.name for each in found])
            raise self._error(f"has {len(found)} fields called {text!r}; their names are {names}")
        if not found:
            shown = [f for f in fields if self.form.controls[f.places[0]].kind != "hidden"]
            labels = _listed([each.label or each.name for each in shown])
            raise self._error(f"has no field {text!r}; it has {labels}")
        return found[0]

    def _picked(self, field: _Field, given: Given) -> list[int]:
        """An option by its record, its label or its value; a lone box also by yes or no."""
        keys, controls, text = self.keys, self.form.controls, text_of(given.item)
        options = list(zip(field.places, field.options or (), strict=True))
        record = _record(given.item)
        found = (
            [n for n, _ in options if controls[n].value == record.get("Value")]
            or [n for n, label in options if label == text]
            or [n for n, label in options if keys[label] == given.key]
            or [n for n, _ in options if controls[n].value == text]
            or [n for n, _ in options if keys[controls[n].value] == given.key]
        )
        found = [n for n in found if not controls[n].disabled] or found
        lone_box = len(options) == 1 and controls[field.places[0]].kind in TICKED
        if not found and lone_box and given.key in _ANSWERS:
            return field.places if _ANSWERS[given.key] else []
        if not found:
            labels = [label or controls[n].value for n, label in options]
            known = "yes, no" if lone_box else _listed(labels)
            raise self._error(f"has no option {text!r} for {_name(field)}; it has {known}")
        if len(values := list(dict.fromkeys(controls[n].value for n in found))) > 1:
            raise self._error(
                f"has {len(values)} options {text!r} for {_name(field)}; "
                f"give one of their values: {_listed(values)}"
            )
        return found[:1]

    def _error(self, problem: str) -> UsageError:
        return UsageError(f"submit: the form on {self.page} {problem}")


def _fields(controls: Sequence[Control], model: Object) -> Iterator[_Field]:
    """Each group of controls, with the labels of the model's control of that kind and name."""
    groups: dict[tuple[str, str, int], list[int]] = {}
    for place, control in enumerate(controls):
        if control.name and control.kind != "submit":
            sort = next((sort for sort, kinds in _KINDS.items() if control.kind in kinds), "")
            sort = sort or ("hidden" if control.kind in _NOT_TYPED else "Text Field")
            number = 0 if control.kind in TICKED else control.number
            groups.setdefault((sort, control.name, number), []).append(place)
    shown: dict[tuple[str, str], list[List]] = {}
    for sort, record in _shown(model):
        shown.setdefault((sort, _record(record)["Name"]), []).append(record)
    met: Counter[tuple[str, str]] = Counter()
    for (sort, name, _), places in groups.items():
        records = shown.get((sort, name), [])[met[sort, name] :]
        met[sort, name] += 1
        label = _record(records[0])["Label"] if records else ""
        options = None
        if _KINDS.get(sort):
            values = [controls[place].value for place in places]
            options = _option_labels(values, records[0] if records else None)
        yield _Field(label, name, places, options)


def _option_labels(values: list[str], control: List | None) -> list[str]:
    """The model lacks options that are hidden, so where the counts differ their values decide."""
    last = control.items[-1] if control else None
    options = last.value if isinstance(last, Attribute) else None
    records = [_record(each) for each in options] if isinstance(options, List) else []
    if len(records) == len(values):
        return [record["Label"] for record in records]
    labels = {record["Value"]: record["Label"] for record in reversed(records)}
    return [labels.get(value, "") for value in values]


def _shown(model: Object) -> Iterator[tuple[str, List]]:
    """The controls of a form's model, each once, though a table may repeat a cell."""
    stack, seen = [model], set()
    while stack:
        item = stack.pop()
        if isinstance(item, List):
            stack += reversed(item.items)
        elif isinstance(item, Attribute) and id(item) not in seen:
            seen.add(id(item))
            name, value = text_of(item.name), item.value
            if name in _KINDS and isinstance(value, List) and "Name" in _record(value):
                yield name, value
            else:
                stack += (value, item.name)


def _record(item: Object) -> dict[str, str]:
    """The fields of a control or an option."""
    members = item.items if isinstance(item, List) and item.line is not None else []
    return {text_of(m.name): text_of(m.value) for m in members if isinstance(m, Attribute)}


def _name(field: _Field) -> str:
    return repr(field.label or field.name)


def _listed(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - _MOST_NAMED:,} more" if texts[_MOST_NAMED:] else ""
    return ", ".join(map(repr, texts[:_MOST_NAMED])) + more or "none"
