"""Read what Prolog sends while it answers a program: rows, notes and broken expectations."""

from collections.abc import Generator
from contextlib import closing

from htmlqs.compiler import Compiled
from htmlqs.engine.assemble import Row
from htmlqs.engine.bridge.wire import Message
from htmlqs.engine.expectations import Broken, broken
from htmlqs.engine.supply import Supply
from htmlqs.model.objects import text_of


def rows_in(message: Message) -> list[Row]:
    """The rows of a message from `send_all/3`."""
    number, *cells = message.objects
    assert isinstance(number, int)
    if not cells:
        return [()] * number
    return list(zip(*[iter(cells)] * (len(cells) // number), strict=True))


class Run:
    """A program that is being answered. Its rows are found only as they are taken."""

    def __init__(
        self, compiled: Compiled, supply: Supply, messages: Generator[Message, None, None]
    ) -> None:
        self.compiled = compiled
        self.supply = supply
        #: The expectations that failed. They are known only after the last row.
        self.broken: list[Broken] = []
        self._messages = messages
        self._notes: list[str] = []

    @property
    def notes(self) -> list[str]:
        """Remarks for standard error. Those about values come only after the last row."""
        return self.supply.notes + self._notes

    def batches(self) -> Generator[tuple[str, list[Row]], None, None]:
        """The name of a shown head with some of its rows, for each head in turn."""
        head = ""
        with closing(self._messages) as messages:
            for message in messages:
                if message.request == "head":
                    head = text_of(message.objects[0])
                elif message.request == "rows":
                    yield head, rows_in(message)
                elif message.request == "notes":
                    self._notes += map(text_of, message.objects)
                elif message.request == "broken":
                    number, *report = message.objects
                    expected = self.compiled.expectations[int(text_of(number))]
                    self.broken += filter(None, [broken(expected, report, self.supply.met)])
