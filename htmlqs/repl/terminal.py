"""A person at a terminal: editing, history, and a key after each answer."""

import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

import htmlqs
from htmlqs.crawl import Summary
from htmlqs.engine import Session
from htmlqs.formats.stream import harmless
from htmlqs.repl.completion import Completions
from htmlqs.repl.console import Console, Wish
from htmlqs.repl.highlighting import Highlighter
from htmlqs.repl.statements import is_finished

_PROMPT = "htmlqs> "
_CONTINUED = "      | "
_KEYS: dict[Wish, tuple[str, ...]] = {
    "next": (";", " ", "n", "r", "tab"),
    "all": ("a", "*"),
    "why": ("w",),
    "stop": ("enter", "c-j", ".", "q", "c", "c-c", "c-d"),
}
#: A statement that is over sooner shows no progress.
_QUIET_SECONDS = 0.3


class Terminal(Console):
    interactive = True

    def __init__(self, session: Session) -> None:
        self._session = session
        session.progress = self._report
        self._since: float | None = None
        self._drawn = False
        self._key: PromptSession[Wish] = PromptSession(key_bindings=_answer_keys())
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def statements(self, heads: Callable[[], Iterable[str]]) -> Iterator[str]:
        editor: PromptSession[str] = PromptSession(
            _PROMPT,
            multiline=True,
            prompt_continuation=_CONTINUED,
            history=_history(),
            lexer=Highlighter(),
            completer=Completions(self._session, heads),
            complete_while_typing=False,
            key_bindings=_editing_keys(),
        )
        self.say(f"htmlqs {htmlqs.__version__}. Type `help.` for help, and `halt.` to leave.")
        while True:
            try:
                yield editor.prompt()
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def offer(self, answer: str) -> Wish:
        earlier, _, last = harmless(answer).rpartition("\n")
        self._erase()
        if earlier:
            self.say(earlier)
        wish = self._key.prompt(last)
        self._since = time.monotonic()
        return wish

    @contextmanager
    def working(self) -> Iterator[None]:
        self._since = time.monotonic()
        try:
            yield
        finally:
            self._since = None
            self._erase()

    def say(self, text: str) -> None:
        self._erase()
        super().say(text)

    def note(self, text: str) -> None:
        self._erase()
        super().note(text)

    def _report(self, summary: Summary) -> None:
        if self._since and (seconds := time.monotonic() - self._since) > _QUIET_SECONDS:
            line = f"% {seconds:.0f} s: {summary.waiting:,} waiting, {summary}"
            print(
                f"\r\x1b[K{line[: (os.get_terminal_size().columns or 80) - 1]}",
                end="\r",
                flush=True,
            )
            self._drawn = True

    def _erase(self) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", flush=True)
            self._drawn = False


def _editing_keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter")
    def _enter(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
        elif is_finished(buffer.text):
            buffer.validate_and_handle()
        else:
            buffer.newline(copy_margin=False)

    @keys.add("escape", "enter")
    def _new_line(event: KeyPressEvent) -> None:
        event.current_buffer.newline(copy_margin=False)

    return keys


def _answer_keys() -> KeyBindings:
    keys = KeyBindings()
    keys.add("<any>")(lambda _: None)

    def handler(wish: Wish) -> Callable[[KeyPressEvent], None]:
        def handle(event: KeyPressEvent) -> None:
            event.current_buffer.insert_text(" ;" if wish in ("next", "all") else " .")
            event.app.exit(result=wish)

        return handle

    for wish, pressed in _KEYS.items():
        for key in pressed:
            keys.add(key, eager=True)(handler(wish))
    return keys


def _history() -> History:
    """What was typed may hold secrets, so only its owner can read the file."""
    from platformdirs import user_state_path

    path = os.environ.get("HTMLQS_HISTORY") or str(user_state_path("htmlqs") / "history")
    with suppress(OSError):
        os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        return FileHistory(path)
    return InMemoryHistory()
