"""Steps that open no page, such as fetching a picture or a style sheet."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from htmlqs.crawl.executor import Done
from htmlqs.crawl.supply.dispatch import Dispatcher
from htmlqs.crawl.supply.steps import Shared, Step, Steps, resumed, weight_of

#: A result, and the error that came in its place, if one did.
Outcome: TypeAlias = tuple[Any, Exception | None]


class Errands:
    """`deliver` passes a result, and what to do with it, back to the run's own thread."""

    def __init__(self, dispatcher: Dispatcher, deliver: Callable[[tuple[Done, Any]], None]) -> None:
        self._dispatcher = dispatcher
        self._deliver = deliver
        #: The bytes that the errands under way hold.
        self.weight = 0
        #: Who waits for the shared steps under each key.
        self._waiters: dict[Any, list[Callable[[Any, Exception | None], None]]] = {}

    def start(self, steps: Steps[Any], end: Callable[[Outcome], None]) -> None:
        def advance(weight: int, result: Any) -> None:
            self.weight -= weight
            try:
                step = resumed(steps, result)
            except StopIteration as finished:
                end((finished.value, None))
            except Exception as error:
                end((None, error))
            else:
                self.weight += (weight := weight_of(step))
                proceed = partial(advance, weight)
                self.submit(step, lambda reply: self._deliver((proceed, reply)))

        advance(0, None)

    def submit(self, step: Step, done: Done) -> None:
        """Start any step, without waiting."""
        if not isinstance(step, Shared):
            return self._dispatcher.submit(step, done)
        left = set(step.work)

        def one_done(key: Any, error: Exception | None) -> None:
            if key in left:
                left.difference_update(step.work if error else [key])
                if not left:
                    done(error)

        for key, steps in step.work.items():
            self._waiters.setdefault(key, []).append(one_done)
            if len(self._waiters[key]) == 1:
                self.start(steps, partial(self._share, key))

    def _share(self, key: Any, outcome: Outcome) -> None:
        for waiter in self._waiters.pop(key):
            waiter(key, outcome[1])
