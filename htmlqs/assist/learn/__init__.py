"""Writing a query from examples of its rows: program synthesis, with no model and no network.

`synthesis` leads. It finds each example in its page (`locating`), and the repeated element that is
its record (`records`). For each field it proposes many ways to reach the value (`candidates`,
`lists`), runs them on the other pages, and keeps the best few (`ranking`). `draft` writes them out.
"""

from htmlqs.assist.learn.draft import Draft, Taken
from htmlqs.assist.learn.lesson import Example, Lesson, Pick
from htmlqs.assist.learn.names import suggest_name
from htmlqs.assist.learn.synthesis import synthesise

__all__ = ["Draft", "Example", "Lesson", "Pick", "Taken", "suggest_name", "synthesise"]
