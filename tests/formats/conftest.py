import io

import pytest

from htmlqs.formats import write_results, write_tables


class Terminal(io.BytesIO):
    def isatty(self):
        return True


@pytest.fixture
def written():
    """The bytes of some results, or with `tables`, of some tables."""

    def write(format, *results, tables=None, terminal=False):
        out = Terminal() if terminal else io.BytesIO()
        if tables is None:
            write_results(results, format, out)
        else:
            write_tables(tables, format, out)
        return out.getvalue()

    return write
