"""Where the Prolog library is, and its compiled copy, which loads twenty times as fast."""

import os
import zlib

from htmlqs.facts.terms import quote

_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
#: An installed package holds the library. In a clone it stands beside the package.
FOLDER = os.path.join(_PACKAGE, "prolog")
if not os.path.isdir(FOLDER):
    FOLDER = os.path.join(os.path.dirname(_PACKAGE), "prolog")
#: What is kept here is run, so it stands with the package, where only its owner can write.
CACHE = os.path.join(FOLDER, "__pycache__")


def module_path(name: str) -> str:
    """A module of the library, as `use_module/1` takes it."""
    return quote(os.path.join(FOLDER, name))


def load_goal() -> str:
    """A goal that loads the library: compiled if it can be, else from source.

    The compiled copy stands beside Python's own, and is named for the sources and the version of
    SWI-Prolog. It is written whole and then renamed, since a damaged one aborts the process.
    """
    sources = sorted(
        os.path.join(folder, name)
        for folder, _, names in os.walk(FOLDER)
        for name in names
        if name.endswith(".pl")
    )
    stamps = [(path, os.stat(path).st_mtime_ns, os.stat(path).st_size) for path in sources]
    stem = os.path.join(CACHE, f"library-{zlib.crc32(repr(stamps).encode()):08x}-")
    draft = quote(os.path.join(CACHE, f"draft-{os.getpid()}"))
    return f"""
        set_prolog_flag(optimise, true),
        current_prolog_flag(version, Version),
        atomic_list_concat([{quote(stem)}, Version, '.qlf'], Compiled),
        (   exists_file(Compiled)
        ->  load_files(Compiled, [silent(true)])
        ;   use_module({module_path("host/compiled")}, []),
            htmlqs_compiled:compile_library({module_path("host/session")}, {draft}, Compiled)
        ),
        set_prolog_flag(optimise, false)
    """
