"""From rules to Prolog clauses.

The passes, in order: `resolve` names; `specialise` recursion; `binding` finds what ranges over the
sources; `heads` checks cycles; `order` arranges conditions; `clauses` writes the goals; `views`
says how little of a page they need.
"""

from htmlqs.compiler.emit.context import Expectation
from htmlqs.compiler.program import Compiled, Output, compile_program

__all__ = ["Compiled", "Expectation", "Output", "compile_program"]
