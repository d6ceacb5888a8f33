"""A query as a Prolog file that plain `swipl` loads."""

from collections.abc import Mapping, Sequence
from os.path import abspath
from typing import Any

from htmlqs.engine.compiling import compile_query
from htmlqs.engine.library import module_path
from htmlqs.facts.terms import quote
from htmlqs.rules.form import Program


def explain(
    program: Program,
    params: Mapping[str, object],
    show: Sequence[str] = (),
    consult: Sequence[str] = (),
    **settings: Any,
) -> str:
    """The clauses that the engine runs, with the lines that make them stand alone."""
    own = "".join(f":- user:ensure_loaded({quote(abspath(path))}).\n" for path in consult)
    clauses = compile_query(program, params, show, **settings).clauses
    return (
        "% To solve this without Python, write the pages with `htmlqs facts SOURCE > pages.pl`,\n"
        "% then run `swipl -g main -t halt pages.pl THIS_FILE`.\n\n"
        ":- module(query, [main/0, shown/2]).\n"
        ":- encoding(utf8).\n"
        f"{own}"
        f":- use_module({module_path('runtime')}).\n"
        ":- style_check([-singleton, -no_effect]).\n\n"
        f"{clauses}\n"
        "main :-\n    print_answers(shown).\n"
    )
