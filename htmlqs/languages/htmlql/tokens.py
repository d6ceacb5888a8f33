"""The spelling of HTML-QL's tokens, as regular expressions that never backtrack far.

What a stretch of text is depends on where it stands, so the parser asks for the token it expects.
A group is repeated as `(?>(?:…)*)`, since before Python 3.11.5 its possessive form can mismatch.
"""

from functools import cache

BLANK = r"[^\S\r\n]"
NAME = r"[^\W\d]\w*+"
#: The scripts that put no spaces between words: Thai to Myanmar, Khmer, Kana, Han and Hangul.
_UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff"
VARIABLE = rf"\$({NAME})"
#: A variable amid text. One that starts in Latin letters ends where such a script starts.
CAPTURE = rf"\$([A-Za-z_][^\W{_UNSPACED}]*+|{NAME})"
NEGATION = r"!(?!=)|¬"
COMPARISON = r"===|!==|==|!=|<=|>=|[≠≤≥<>⟨⟩]|=(?![><])|=(?=<[^\s<>=,;]++>)"
#: Each comparison that has a second spelling.
COMPARISONS = {"≠": "!=", "≤": "<=", "≥": ">=", "⟨": "<", "⟩": ">"}
COLON = r":(?!-)"
STOP = r"\.(?=\s|\Z)"
#: `$`, and a `*` with no term after it.
ANYTHING = r"\$(?![\w]|\.\d)|\*(?=\s*+(?:[,;})\]>⟩⇒]|=>|\Z)|\.(?:\s|\Z))"
#: A name and its bracket. With a space between, only a variable or a quote tells it from words.
CALL = rf'({NAME})(?:\(|{BLANK}++\((?=\s*+(?:\$[^\W\d]|["“]|(?i:distinct)\s++\$)))'
#: The `in` of membership, told from the word by the collection after it.
IN = rf"(?i:in)(?=\s*+[${{\[]|\s++(?:{NAME}\(|\(\s*+\$))"

DOUBLE_QUOTED = r'"((?>(?:[^"\\\r\n]|\\.)*))"'
CURLY_QUOTED = r"[“”„]((?>(?:[^“”\\\r\n]|\\.)*))[“”]"
MIXED_QUOTED = r'["“”„]((?>(?:[^"“”\\\r\n]|\\.)*))["“”]'
SINGLE_QUOTED = r"['‘]((?>(?:[^'‘’\\\r\n]|\\.|(?<=\w)['’](?=\w))*))['’](?!\w)"

_DIGITS = r"[0-9]{1,3}(?>(?:,[0-9]{3}(?![0-9]))+)|[0-9]++"
NUMBER = rf"[-−+]?(?:(?:{_DIGITS})(?:\.[0-9]++)?|\.[0-9]++)"
DATE = r"\d{4}-\d\d?-\d\d?(?!\d)|\d\d?[-/]\d\d?[-/]\d{4}(?!\d)"
#: What may follow a number, if it is not the start of words such as `40 km`.
AFTER_NUMBER = rf"{BLANK}*+(?:[-−+*/,;)\]}}<>=≠≤≥⟨⟩⇒\r\n]|!=|:-|{STOP}|\Z|(?i:mod)\b|{IN})"

_URL_REST = (
    r'(?>(?:[^\s"“”<>⟨⟩⇒≠{}()\[\],;:=!.]|\([^\s(){}$]*+\)|\[[\w:.]*+\]|[,;](?=[\w%])(?!https?:)'
    r"|:(?=[\w/%:])|=(?!>|=*+\$)|!(?!=)|\.(?!\s|\Z))*)"
)
URL = rf"(?i:https?://|file:/){_URL_REST}"
_PATH = r"""(?!['‘*])(?:~(?=/))?(?:[A-Za-z]:(?=\\))?(?!~)[^\s"“”<>⟨⟩⇒¬≠≤≥{}()\[\],;:=!$]++"""
_PORT = r":\d++(?:/[^\s:,;{}\"]*+)?(?=\s*+:(?!-))"
#: A bare source or a head's name, with its colon.
SOURCE = rf"((?>[A-Za-z][\w+.-]*+://{_URL_REST}|file:/{_URL_REST}|{_PATH}(?:{_PORT})?))\s*+{COLON}"

_PLAIN = r'[^\s\d"“”„<>⟨⟩⇒¬≠≤≥{}()\[\],;:=!$.+*/-]'
_IN_ASIDE = r'[^\r\n"“”„<>⟨⟩⇒≠≤≥{}()=$]|\$(?![^\W\d])'
_ASIDE = rf"\((?>(?:{_IN_ASIDE}|\((?>(?:{_IN_ASIDE})*)\))*)\)"
_WORD_PART = rf"{_PLAIN}++|(?:{_DIGITS}|\d)(?>(?:\.\d++)*)|{_ASIDE}|!(?!=)|\$(?![^\W\d])"


@cache
def words(outermost: bool, before_in: bool, arithmetic: bool, captures: bool) -> str:
    """Bare words. They end at a line's end and at punctuation, and where the flags say.

    Outside all brackets a full stop may end the rule and a spaced colon follows a source.
    """
    parts = [_WORD_PART]
    if outermost:
        parts.append(rf"(?<!\s):(?!-)|\.(?!{BLANK}*+(?:[\r\n]|\Z)|\s++(?:\?-|[\w.]++\s++:))")
    else:
        parts.append(r":(?!-\s)|\.")
    operator = rf"[-+*/](?={BLANK}*+(?:[\d(]|\$[^\W\d]|{NAME}\())"
    parts.append(rf"(?![-+*/]\$[^\W\d]|(?<=\s){operator})[-+*/]" if arithmetic else r"[-+*/]")
    if captures:
        parts.append(VARIABLE)
    parts.append(rf"{BLANK}++(?!{IN})" if before_in else rf"{BLANK}++")
    return f"(?>(?:{'|'.join(parts)})+)"
