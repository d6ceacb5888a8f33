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
