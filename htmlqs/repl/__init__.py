"""An interactive session, with the habits of a Prolog top level."""

import sys

from htmlqs.engine import Session
from htmlqs.repl.console import Console, Script
from htmlqs.repl.shell import Shell


def run(session: Session, files: list[str]) -> int:
    """Consult some files, then obey standard input until it ends. Gives the exit status."""
    console: Console
    if sys.stdin.isatty() and sys.stdout.isatty():
        from htmlqs.repl.terminal import Terminal

        console = Terminal(session)
    else:
        console = Script()
    with Shell(session, console) as shell:
        return shell.run(files)
