"""The `htmlqs` command.

Each command is a module here that is named in `COMMANDS`. It defines the function `command`, or
for a family, a `typer.Typer` called `family`. Since `--help` imports them all, each imports the
rest of the package inside its function.
"""

import gc
import sys

#: Each command, and whether it runs Prolog, which then starts while the arguments are read.
COMMANDS = {
    "learn": False,
    "query": True,
    "wql": True,
    "show": False,
    "tables": False,
    "explain": False,
    "repl": True,
    "facts": True,
    "prolog": True,
    "compare": True,
    "crawl": False,
    "repo": False,
    "serve": True,
}


def main() -> None:
    """Run the command that the arguments name, and end the process."""
    # Modules, models and answers are many objects with few cycles, so look for cycles seldom.
    gc.set_threshold(100_000)
    from htmlqs.cli.process import run_and_exit

    run_and_exit(lambda: _dispatch(sys.argv[1:]))


def _dispatch(args: list[str]) -> None:
    called = args[0] if args and args[0] in COMMANDS else None
    if called and COMMANDS[called] and not {"--help", "-h"} & set(args):
        from htmlqs.engine import warm_up

        warm_up()
    from htmlqs.cli.app import run

    run([called] if called else COMMANDS, args)
