"""A query as a Prolog file that plain `swipl` loads."""

from collections.abc import Mapping, Sequence
from os.path import abspath
from typing import Any

from htmlqs.engine.bridge.library import module_path
from htmlqs.engine.compiling import compile_query
from htmlqs.facts.terms import quote
from htmlqs.rules.form import Call, Program, walk
from htmlqs.rules.functions import FUNCTIONS

_STANDS_ALONE = """\
% To solve this without Python, write the pages with `htmlqs facts SOURCE > pages.pl`,
% then run `swipl -g main -t halt pages.pl THIS_FILE`.
"""
_UNCHECKED = "% Only htmlqs reports the expectations that fail.\n"
_HOSTED = "% Plain swipl cannot solve this, since it needs htmlqs for these functions: {}.\n"


def explain(
    program: Program,
    params: Mapping[str, object],
    show: Sequence[str] = (),
    consult: Sequence[str] = (),
    **settings: Any,
) -> str:
    """The clauses that the engine runs, with the lines that make them stand alone."""
    own = "".join(f":- user:ensure_loaded({quote(abspath(path))}).\n" for path in consult)
    compiled = compile_query(program, params, show, **settings)
    called = (FUNCTIONS.get(node.name) for node in walk((*compiled.rules,)) if type(node) is Call)
    hosted = sorted({each.name for each in called if each and each.needs_python})
    return (
        f"{_HOSTED.format(', '.join(hosted)) if hosted else _STANDS_ALONE}"
        f"{_UNCHECKED if compiled.expectations else ''}\n"
        ":- module(query, [main/0, shown/2]).\n"
        ":- encoding(utf8).\n"
        f"{own}"
        f":- use_module({module_path('runtime')}).\n"
        ":- style_check([-singleton, -no_effect]).\n\n"
        f"{compiled.clauses}\n"
        "main :-\n    print_answers(shown).\n"
    )
