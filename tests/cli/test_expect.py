"""A failed expectation, through each face."""

import pickle
import subprocess

import pytest

import htmlqs

QUERY = "{*{Ship=>$S, Cars=>$C}}, expect($C > 0)"


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "fleet.html"
    path.write_text("<table><tr><th>Ship<th>Cars<tr><td>Tern<td>40<tr><td>Gull<td>0</table>")
    return path


def test_python_raises_an_error_that_carries_the_result(page):
    with pytest.raises(htmlqs.ExpectationError, match="1 of 2 rows") as caught:
        htmlqs.query(QUERY, [page], partial=True)
    error = pickle.loads(pickle.dumps(caught.value))
    assert [row["S"] for row in error.result] == ["Tern", "Gull"]
    assert error.broken[0].examples[0].pages == (page.as_uri(),)


@pytest.mark.parametrize("command", [["query", QUERY], ["repl"]])
def test_a_command_prints_the_rows_and_exits_with_4(page, command):
    given = {"input": f"{QUERY}.\n", "capture_output": True, "text": True}
    done = subprocess.run(["htmlqs", *command, page], check=False, **given)
    assert done.returncode == 4 and "Tern" in done.stdout and "Gull" in done.stdout
    assert "expect($C > 0) failed for 1 of 2 rows" in done.stderr and page.as_uri() in done.stderr
