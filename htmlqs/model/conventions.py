"""Settle what a value leaves open: is 1.234 a thousand, and is 03/04/2024 in April?

The other values under the same name say so first: `1.234,56` in the column, or `25/04/2024`. Then
the nearest `lang` does, and for a date, the rest of the page. This only chooses a mark for each
text. Prolog reads the values, and stops a query whose answer depends on a date with no mark.

>>> [type(text).__name__ for text in settled_column(["1.234 €", "1.234,56 €", "03/04/2024"])]
['DecimalComma', 'DecimalComma', 'str']
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from htmlqs.model.objects import (
    Attribute,
    Croatian,
    Date,
    DayFirst,
    DecimalComma,
    InLanguage,
    Link,
    List,
    Marked,
    MonthFirst,
    Object,
    Polish,
    Url,
    YearFirst,
    text_of,
)

#: As `date_forms.pl` reads them. With points and a short year, `3.11.12` is a version.
_DATE = (
    r"(?<![\d/.-])(?!\d\.\d\d?\.\d\d\b|\d\d\.\d\.\d\d\b)"
    r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d|[/.-]\d)"
)
#: A value that is one number with a point or a comma in it, and what stands on either side.
_FIGURE = r"(\D{0,6}?)(\d[\d '’\xa0\u202f]*(?:[.,]\d+)+)(\D{0,24}?)(?:[(\[].*)?"
#: A date with a month whose name Croatian shares with Polish or Czech, and how each reads it.
SHARED_MONTH = r"\b(?i:listopad[au]?|lis|lip|srp)[-., ]{1,2}(?=[0-9])"
_MONTHS: dict[str, type[Marked]] = {"hr": Croatian, "bs": Croatian, "pl": Polish, "cs": Polish}
_SHAPES = bytes.maketrans(b"123456789.-", b"000000000//")
_ORDERS: dict[str, type[Marked]] = {"dmy": DayFirst, "mdy": MonthFirst, "ymd": YearFirst}

#: The mark of each text that has one, by the text's `id`.
Marks: TypeAlias = dict[int, type[Marked]]


class Convention(NamedTuple):
    """A language's decimal mark, and its order of day, month and year, if it has just one."""

    decimal: str = "."
    order: str = ""
    #: The mark for a month's name that means another month in another language.
    months: type[Marked] | None = None


@lru_cache(maxsize=256)
def convention_of(lang: str) -> Convention:
    """What a language tag such as `de-CH` implies. `en` alone leaves the order of dates open."""
    language, *others = lang.split(",")[0].strip().lower().replace("_", "-").split("-")
    if not language or (language == "en" and not others):
        return Convention()
    from htmlqs.model.language_table import LANGUAGES

    for tag in (*(f"{language}-{region}" for region in others), language):
        for convention, tags in LANGUAGES.items():
            if f" {tag} " in f"{tags} ":
                return Convention(*convention, _MONTHS.get(language))
    return Convention()


def may_need_marks(text: str, lang: str) -> bool:
    """A quick test on the whole text of a page, which most pages in English fail."""
    if convention_of(lang).decimal == "," or re.search(r"0,\d(?<=[' ]0,\d)", text):  # As in 0,125.
        return True
    # With every digit a 0, the search has one character to look for, and is twice as fast.
    shape = text.encode(errors="surrogatepass").translate(_SHAPES)
    signs = rb"0(?:,00?(?!0)|,0000|/000[/,]0|(?<!000)/ ?00?/ ?00)"
    return re.search(signs, shape) is not None


def is_open(text: str) -> bool:
    """Whether a text could be misread without its mark."""
    return bool(re.search(r"(?<![\d.,])\d{1,3}[.,]\d{3}(?![.,]?\d)|" + SHARED_MONTH, text)) or any(
        _proves(date) == "" for date in re.findall(_DATE, text)
    )


#: A text, and whether it is the whole value of its name, and not just somewhere in its section.
_Value: TypeAlias = tuple[str, bool]


def settle(items: Sequence[Object], lang: str, are_cells: bool = False) -> Marks:
    """The marks for a page's objects. A saved result that has any of its own is left as it is."""
    columns = _columns(items, are_cells)
    return _own_marks(columns) or _marks(columns, lang)


def settled_column(cells: Sequence[Object], lang: str = "") -> list[Any]:
    """The cells of one column, each with the mark that it would have on a page."""
    marks = settle(cells, lang, are_cells=True)
    return [marks[id(cell)](cell) if id(cell) in marks else cell for cell in cells]


def misread(cells: Sequence[Object]) -> list[str]:
    """The texts of a result's column that would mean something else if saved with no marks."""
    if not any(issubclass(kind, Marked | Link | Attribute | List) for kind in {*map(type, cells)}):
        return []
    columns = _columns(cells, are_cells=True)
    if not (own := _own_marks(columns)):
        return []
    guessed = _marks(columns, "")
    changed = (t for column in columns for t, _ in column if own.get(id(t)) != guessed.get(id(t)))
    return [text for text in changed if is_open(text) or re.search(r"\d,\d|\.\d{3}\.\d", text)]


def with_decimal_point(text: str) -> str:
    """A figure with a decimal comma, spelt so that it needs no mark. Prose is left as it is."""
    if type(text) is not DecimalComma or not (figure := re.fullmatch(_FIGURE, text)):
        return text
    shape, mark = _shape(figure[2])
    if shape == "list" or (mark == "." and shape != "open"):
        return text
    digits = figure[2].replace(".", "").replace(",", ".")
    return text[: figure.start(2)] + digits + text[figure.end(2) :]


def _columns(items: Sequence[Object], are_cells: bool) -> list[list[_Value]]:
    """The texts that have figures in them, by the nearest name above."""
    columns: defaultdict[str, list[_Value]] = defaultdict(list)
    has_figures = re.compile(rf"[0-9][.,/-] ?[0-9]|{SHARED_MONTH}").search
    _gather(items, "", are_cells, columns, lru_cache(1024)(has_figures))  # Names come in each row.
    return list(columns.values())


def _own_marks(columns: list[list[_Value]]) -> Marks:
    texts = (text for column in columns for text, _ in column)
    return {id(text): type(text) for text in texts if isinstance(text, Marked)}


def _gather(
    items: Iterable[Object],
    name: str,
    is_cell: bool,
    columns: defaultdict[str, list[_Value]],
    has_figures: Callable[[str], object],
) -> None:
    for item in items:
        if isinstance(item, str):
            if has_figures(item) and type(item) not in (Url, Date):
                columns[name].append((item, is_cell))
        elif isinstance(item, Attribute):
            if type(item.name) is not str or has_figures(item.name):
                _gather([item.name], name, False, columns, has_figures)
            if type(item.value) is not str or has_figures(item.value):
                _gather([item.value], text_of(item.name), True, columns, has_figures)
        elif isinstance(item, Link):
            _gather([item.label], name, is_cell, columns, has_figures)
        elif isinstance(item, List):
            is_one = item.line is not None or len(item.items) == 1
            _gather([item.line, *item.items], name, is_cell and is_one, columns, has_figures)


def _marks(columns: list[list[_Value]], lang: str) -> Marks:
    marks: Marks = {}
    dates = []
    for column in columns:
        by_language = defaultdict(list)
        for text, is_cell in column:
            by_language[text.lang if isinstance(text, InLanguage) else lang].append((text, is_cell))
        for own, values in by_language.items():
            convention = convention_of(own)
            marks |= dict.fromkeys(map(id, _with_comma(values, convention.decimal)), DecimalComma)
            if months := convention.months:
                marks |= {id(text): months for text, _ in values if re.search(SHARED_MONTH, text)}
            if found := _dates(values, convention.order):
                dates.append((found, convention.order))
    on_page = _order([proof for found, _ in dates for _, proof in found])
    for found, usual in dates:
        # One date is no column, and a page's other dates know more than a template's `lang`.
        fallback = (on_page or usual) if len(found) == 1 else (usual or on_page)
        proofs = [proof for _, proof in found]
        order = _order(proofs) if any(proofs) else fallback
        for text, proof in found:
            if order and not proof and not (order == "dmy" and id(text) in marks):
                marks[id(text)] = _ORDERS[order]
    return marks


def _dates(values: list[_Value], usual: str) -> list[tuple[str, str]]:
    """Each text with a date in digits, and the order that the date proves, or "" if it is open."""
    dates = re.compile(_DATE).findall
    proofs = {text: [_proves(d, usual) for d in dates(text)] for text in {t for t, _ in values}}
    return [(text, proof) for text, _ in values for proof in proofs[text] if proof is not None]


def _proves(date: tuple[str, ...], usual: str = "") -> str | None:
    """None for digits that are no date, or are the same date in either order."""
    first, second, last = int(date[0]), int(date[2]), date[3]
    may_end_in_day = len(last) == 2 and 1 <= second <= 12 and 1 <= int(last) <= 31
    if may_end_in_day and (first > 31 or usual == "ymd"):
        return "ymd" if first > 31 else ""
    if not 1 <= min(first, second) <= 12 or max(first, second) > 31 or first == second:
        return None
    return "dmy" if first > 12 else "mdy" if second > 12 else ""


def _order(proofs: Sequence[str]) -> str:
    """The order that nearly all the proofs agree on, so that one slip changes nothing."""
    votes = Counter(filter(None, proofs))
    return next((order for order, count in votes.items() if count >= 0.8 * votes.total()), "")


def _with_comma(values: list[_Value], usual: str) -> list[str]:
    """The texts to read with a decimal comma. Outside cells, only figures of one unit are kin."""
    if usual == "." and not re.search(r",|\.\d\d\d\.", "\n".join(text for text, _ in values)):
        return []
    kin: defaultdict[object, list[re.Match[str]]] = defaultdict(list)
    found = []
    for text, is_cell in values:
        if len(text) < 100 and (figure := re.fullmatch(_FIGURE, text)):
            kin[is_cell or figure.group(1, 3)].append(figure)
        elif usual == "," and re.search(r"\d[.,]\d", text):
            found.append(text)
    for figures in kin.values():
        if _decimal_mark(figures, usual) == ",":
            found += [figure.string for figure in figures]
    return found


def _decimal_mark(figures: list[re.Match[str]], usual: str) -> str:
    """The language's mark, unless the figures show the other."""
    other = "." if usual == "," else ","
    shapes = Counter(_shape(figure[2]) for figure in figures)
    grouped, decimal = shapes["grouped", other], shapes["decimal", other]
    if shapes["list", other] or (len(figures) == 1 and figures[0][0] == figures[0][2]):
        decimal = 0  # `1,2` may be a list of two.
    if grouped + decimal <= shapes["grouped", usual] + shapes["decimal", usual]:
        return usual
    # One mistyped `12,34` must not turn a column of `12,345` into fractions.
    overruled = shapes["open", other] + (0 if grouped else shapes["open", usual])
    return other if 4 * (grouped + decimal) >= overruled else usual


def _shape(figure: str) -> tuple[str, str]:
    """`open` with its one mark; or else what the figure is, and the decimal mark that it shows."""
    *groups, last = re.split("[.,]", figure)
    marks = re.findall("[.,]", figure)
    if len(marks) == 1:
        is_open = len(last) == 3 and len(groups[0]) <= 3 and groups[0][0] != "0"
        is_list = marks == [","] and len(last) > 3 and len(groups[0]) > 1  # 1991,1992
        return "open" if is_open else "list" if is_list else "decimal", marks[0]
    if any(len(group) != 3 for group in groups[1:]) or len(set(marks[:-1])) > 1:
        return "list", marks[-1]
    if marks[0] != marks[-1]:
        return "grouped", marks[-1]
    return ("grouped", "." if marks[0] == "," else ",") if len(last) == 3 else ("list", marks[0])
