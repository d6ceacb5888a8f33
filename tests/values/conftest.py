from itertools import count

import pytest


@pytest.fixture
def table(tmp_path):
    """Write a page with one table, from its columns by name, and give its path."""
    numbers = count()

    def write(lang="", **columns):
        rows = zip(*columns.values(), strict=True)
        head = "".join(f"<th>{name}" for name in ["No", *columns])
        body = "".join(f"<tr><td>r{n}<td>{'<td>'.join(row)}" for n, row in enumerate(rows))
        path = tmp_path / f"table-{next(numbers)}.html"
        path.write_text(
            f'<html lang="{lang}"><meta charset=utf-8><table><tr>{head}{body}</table>', "utf-8"
        )
        return path

    return write
