"""`mentions` and `like`, as conditions of the rule form."""

import re
from collections.abc import Callable, Iterator

from htmlqs.languages.wql.schema import HOLDS, WORDS
from htmlqs.languages.wql.syntax import (
    And,
    Field,
    Negation,
    Or,
    Phrase,
    Relaxed,
    Terms,
    Test,
    WqlError,
)
from htmlqs.languages.wql.values import ONE, Values, call, record, type_of
from htmlqs.rules.form import (
    Anything,
    Bind,
    Call,
    Compare,
    Condition,
    Const,
    Contains,
    Either,
    Member,
    Node,
    Not,
    SetTerm,
    Term,
    TupleTerm,
    Var,
)
from htmlqs.rules.wildcards import literally, literals

# What may be left off a URL: its scheme, or for a file, any of the folders at its start.
_BEFORE_URL = r"(?:[a-z][a-z0-9+.-]*:(?://)?|file://.*/)?"
_IMAGE_MARKUP = re.compile(r"(?i)<?(?:img[\s*]*src|src(?=\s*[*=])|img(?=\*))\s*=?\s*[\"']?")
_LINK_MARKUP = re.compile(r"(?i)<?(?:a[\s*]*)?href(?=[\s*=]|$)\s*=?\s*[\"']?")
_FILE_NAME = re.compile(r"(?i)\S*(?:\.[a-z][a-z0-9]{1,3}|\*(?:gif|png|jpe?g|svg|webp|pdf))")


def matches(value: Term, regex: str) -> Condition:
    # The line break keeps a match from being empty, which `extract` would leave out.
    text = call("concat", value, Const("\n"))
    return Member(Anything(), call("extract", text, Const(rf"(?s)\A{regex}\n\z")), value.span)


def url_is(value: Term, url: str) -> Condition:
    return matches(value, f"{_BEFORE_URL}{_in_url(url)}/?")


def _in_url(text: str) -> str:
    """A regex for part of a URL, in which a space or an accent may be written plainly."""
    return "".join(
        re.escape(char)
        if "!" <= char <= "~"
        else f"(?:{re.escape(char)}|{''.join(f'%{b:02X}' for b in char.encode(errors='replace'))})"
        for char in text
    )


def _like(value: Term, pattern: str, is_url: bool) -> Condition:
    first, *others = (_in_url(each) if is_url else re.escape(each) for each in literals(pattern))
    # Each literal takes its first place, so that many wildcards cost no more than one.
    regex = first + "".join(f"(?>.*?{piece})" for piece in others[:-1])
    regex += f".*{others[-1]}" if others else ""
    if is_url:
        return matches(value, f"(?i){_BEFORE_URL if first else ''}{regex}/?")
    return matches(value, f"(?i){regex}")


def _reads(value: Term, words: Const | Var) -> Condition:
    """`value : ~"words"`, where a URL is read as a text and is not opened."""
    # The copy tells this use of the variable from the place that binds it.
    pieces: list[str | Var | Anything] = [words.but()] if isinstance(words, Var) else []
    for number, piece in enumerate(literals(str(words.value)) if isinstance(words, Const) else ()):
        pieces += [Anything()] if number else []
        pieces += [piece] if piece else []
    return Member(Contains(tuple(pieces), words.span), TupleTerm((value,)), words.span)


def boolean(pattern: Node, leaf: Callable[[Node], list[Condition]]) -> list[Condition]:
    """The conditions of a pattern, given those of its phrases."""
    match pattern:
        case And(parts):
            return [step for part in parts for step in boolean(part, leaf)]
        case Or(parts):
            return [Either(tuple(tuple(boolean(part, leaf)) for part in parts), pattern.span)]
        case Negation(part):
            return [Not(tuple(boolean(part, leaf)), pattern.span)]
        case Terms(texts):
            return [step for text in texts for step in leaf(Phrase(literally(text), pattern.span))]
    return leaf(pattern)


def sought(pattern: Node) -> Iterator[Phrase | Relaxed | Var]:
    """The leaves of a pattern that are wanted, and not ruled out."""
    if isinstance(pattern, And | Or):
        for part in pattern.parts:
            yield from sought(part)
    elif isinstance(pattern, Terms):
        yield from (Phrase(literally(text), pattern.span) for text in pattern.texts)
    elif isinstance(pattern, Phrase | Relaxed | Var):
        yield pattern


def words_of(leaf: Phrase | Relaxed | Var) -> Term:
    """A leaf as the search functions take it: a phrase, or a list of which any will do."""
    if isinstance(leaf, Relaxed):
        word = Const(leaf.word, leaf.span)
        return call("union", word, call(leaf.function, word, Const(leaf.count)))
    return Const(leaf.text, leaf.span) if isinstance(leaf, Phrase) else leaf


def is_anything(leaf: Node) -> bool:
    return isinstance(leaf, Phrase) and not leaf.text.strip("* ")


def subject_of(test: Test) -> Node:
    """What `mentions` reads."""
    left = test.left
    if isinstance(left, Field) and not left.attribute and left.variable.kind in WORDS:
        return left.but(attribute=WORDS[left.variable.kind])
    return left


def like(test: Test, values: Values) -> list[Condition]:
    steps: list[Condition] = []
    value = values.term(test.left, steps)
    is_url = type_of(test.left) in ("url", "image")

    def leaf(pattern: Node) -> list[Condition]:
        if not isinstance(pattern, Phrase):
            raise WqlError("`like` takes a pattern in quotes", pattern.span)  # type: ignore[attr-defined]
        if type_of(test.left) == "words":
            word = values.new("Word")
            return [Member(word, value, test.span), _like(word, pattern.text, False)]
        return [_like(value, pattern.text, is_url)]

    return steps + boolean(test.right, leaf)


def mentions(test: Test, values: Values) -> list[Condition]:
    steps: list[Condition] = []
    subject = subject_of(test)
    is_keyword = isinstance(subject, Field) and subject.attribute == "Keyword"
    value = values.term(subject.but(attribute="URL") if is_keyword else subject, steps)

    def leaf(pattern: Node) -> list[Condition]:
        needed: list[Condition] = []
        if is_anything(pattern):
            return [Compare("===", ONE, ONE, test.span)]
        if isinstance(pattern, Phrase | Relaxed):
            words = words_of(pattern)
        else:
            words = values.term(pattern, needed)
        if is_keyword:
            return [*needed, Compare("==", call("mentions", value, words), ONE, test.span)]
        if isinstance(pattern, Relaxed):
            needed.append(Member(word := values.new("Word"), words, test.span))
            return [Either(((*needed, _reads(value, word)),), test.span)]
        if not (isinstance(pattern, Phrase | Var) and isinstance(words, Const | Var)):
            needed.append(Bind(word := values.new("Words"), call("text", words), test.span))
            words = word
        branches = [(*needed, _reads(value, words)), *_in_markup(subject, pattern, values)]
        return [Either(tuple(branches), test.span)] if branches[1:] else list(branches[0])

    options = test.right.parts if is_keyword and isinstance(test.right, Or) else ()
    phrases = [each for each in options if isinstance(each, Phrase) and not is_anything(each)]
    if phrases and len(phrases) == len(options):
        any_of = SetTerm(tuple(map(words_of, phrases)), test.span)
        return [Compare("==", call("mentions", value, any_of), ONE, test.span)]
    return steps + boolean(test.right, leaf)


def _in_markup(subject: Node, pattern: Node, values: Values) -> Iterator[tuple[Condition, ...]]:
    """A phrase that reads as markup or as a file's name also sees the addresses in an object.

    Other phrases do not, or every table with a link would mention its site's name.
    """
    if not (isinstance(subject, Field) and isinstance(pattern, Phrase)):
        return
    variable = subject.variable
    if "Table" not in HOLDS.get(variable.kind, ()) or subject.attribute not in ("", "Contents"):
        return
    for function, markup in (("images", _IMAGE_MARKUP), ("links", _LINK_MARKUP)):
        found = markup.match(pattern.text)
        if found or _FILE_NAME.fullmatch(pattern.text):
            rest = pattern.text[found.end() if found else 0 :].rstrip("\"'>")
            url = values.new("Address")
            held = Call(function, tuple(values.identity(variable)), pattern.span)
            member = Member(record({"URL": url}), held, pattern.span)
            yield (member, _reads(url, Const(rest or "*", pattern.span)))
