"""Fuzz with atheris: python -m tests.fuzz.run htmlql|wql|saved -max_total_time=600 -timeout=10

Other flags are libFuzzer's too. Where atheris has no wheel, as on Arm, install Debian's
`libclang-rt-dev`, and run `pip install atheris` with `LIBFUZZER_LIB` set to the path of its
`libclang_rt.fuzzer_no_main-*.a`.
"""

import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["htmlqs"]):
    # A module that is first imported later would give no coverage.
    import htmlqs.languages.wql.declare
    import htmlqs.languages.wql.parser
    import htmlqs.languages.wql.rows  # noqa: F401
    from tests.fuzz.targets import TARGETS, TOKEN, seeds

name = sys.argv.pop(1)
texts = seeds(name)
# Regular expressions hide their words from the fuzzer, so it is told those of the seeds.
words = {word.encode() for text in texts for word in re.findall(TOKEN, text) if len(word) < 16}
with tempfile.TemporaryDirectory() as corpus, tempfile.NamedTemporaryFile("w") as dictionary:
    for number, text in enumerate(texts):
        Path(corpus, str(number)).write_text(text, "utf-8")
    dictionary.writelines('"\\x' + word.hex(" ").replace(" ", "\\x") + '"\n' for word in words)
    dictionary.flush()
    atheris.Setup(
        [*sys.argv, f"-dict={dictionary.name}", corpus],
        lambda data: TARGETS[name](data.decode(errors="replace")),
    )
    atheris.Fuzz()
