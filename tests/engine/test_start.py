import subprocess
import sys


def test_a_program_may_use_pyswip_itself():
    script = """
import htmlqs
from pyswip import Prolog
Prolog.assertz("port(dover)")
print(list(htmlqs.query("$X = 1 + 1")), list(Prolog.query("port(P)")))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "[{'X': 2}] [{'P': 'dover'}]\n"


def test_plain_swipl_runs_an_explained_query_beside_a_users_predicates(cli, tmp_path):
    own, query = tmp_path / "own.pl", tmp_path / "query.pl"
    own.write_text("same(X, Y) :- Y is 2 * X.\n")
    query.write_text(
        cli("explain", "o : {$Y} :- $X in {1, 2}, same($X, $Y)", "--consult", own).stdout
    )
    printed = subprocess.check_output(["swipl", "-g", "main", "-t", "halt", query], text=True)
    assert printed == "o(2).\no(4).\n"
