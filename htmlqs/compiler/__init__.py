"""From rules to Prolog clauses.

`passes.py` lists the steps that check and rewrite the rules, each with an example. `emit/` writes
a rule's goals, and `layout.py` the whole text. `analyse/projection.py` then says how little of each
page the program needs.
"""

from htmlqs.compiler.emit.context import Expectation
from htmlqs.compiler.layout import Output
from htmlqs.compiler.program import Compiled, compile_program

__all__ = ["Compiled", "Expectation", "Output", "compile_program"]
