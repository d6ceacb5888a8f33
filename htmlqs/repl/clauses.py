"""Prolog clauses that were typed. They are loaded as one file, again at each change."""

import os
import re
from tempfile import TemporaryDirectory

from htmlqs.engine import Session
from htmlqs.errors import HtmlqsError, UsageError
from htmlqs.repl.statements import without_stop


class Clauses:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._folder: TemporaryDirectory[str] | None = None
        self.texts: list[str] = []

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def add(self, text: str) -> None:
        """Add a clause or a directive. One with a mistake leaves the rest as they were."""
        clause = without_stop(text) + "."
        if clause not in self.texts:
            self._replace([*self.texts, clause])

    def find(self, wanted: str) -> list[str]:
        """The clause that has this text, or the clauses and declarations of this name."""
        name = re.escape(re.sub(r"//?\d+\Z", "", wanted))
        pattern = re.compile(rf"{name}(?!\w)|:-\s*\w+\s+{name}/\d+\.\Z")
        if re.fullmatch(r"\w+(//?\d+)?", wanted):
            return list(filter(pattern.match, self.texts))
        return [text for text in self.texts if text[:-1].split() == wanted.split()]

    def remove(self, texts: list[str]) -> None:
        self._replace([text for text in self.texts if text not in texts])

    def _replace(self, texts: list[str]) -> None:
        try:
            self._load(texts)
        except HtmlqsError as error:
            self._load(self.texts)
            raise UsageError(re.sub(r"\S*typed\.pl[^:\s]*[:\d]*\s*", "", str(error))) from None
        self.texts = texts

    def _load(self, texts: list[str]) -> None:
        self._folder = self._folder or TemporaryDirectory(prefix="htmlqs-")
        path = os.path.join(self._folder.name, "typed.pl")
        # A `table` declaration may be typed after the clauses that it is for.
        ordered = sorted(texts, key=lambda text: not re.match(r":-\s*(table|dynamic)\b", text))
        with open(path, "w", encoding="utf-8") as file:
            file.write("\n".join([":- style_check([-discontiguous, -singleton]).", *ordered, ""]))
        self._session.consult([path])
