"""What cells say, as the Prolog library reads them.

Python has no reader of numbers or dates. The exports and the web page ask the one that queries
use, so a value means the same wherever it is shown.

>>> in_order(["5 km", "900 m", "2 mi"])
[1, 2, 0]
"""

import threading
from collections.abc import Sequence
from contextlib import closing

from htmlqs.engine.bridge.machine import Machine
from htmlqs.facts.terms import term
from htmlqs.model.objects import List, Object


def _ask(machine: Machine, goal: str, cells: Sequence[Object], answer: str) -> list[Object]:
    """The `answer` of each solution of a goal about the list `Cells`."""
    known = f"Cells = {term(List([*cells]))}"
    messages = machine.run(f"send_all([{answer}], 100000, ({known}, {goal}))", lambda _: None)
    return [item for message in messages for item in message.objects[1:]]


def in_order(cells: Sequence[Object], descending: bool = False) -> list[int]:
    """The indexes of the cells, as `order` sorts them. Where it would stop, this raises too."""
    key = "desc(Cell)" if descending else "asc(Cell)"
    goal = f"htmlqs_ordering:ordered([{key}], Index, lists:nth0(Index, Cells, Cell))"
    with closing(Machine(threading.Event())) as machine:
        return [index for index in _ask(machine, goal, cells, "Index") if isinstance(index, int)]
