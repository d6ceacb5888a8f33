"""Queries in process pools."""

import pickle
import subprocess
import sys

import pytest

import htmlqs


def test_a_mistake_in_a_query_can_be_pickled():
    with pytest.raises(htmlqs.QueryError) as raised:
        htmlqs.explain("{*Fare=$F}")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.mistakes) == (str(raised.value), raised.value.mistakes)


def run(script):
    start = (
        "import htmlqs, multiprocessing, threading\nfork = multiprocessing.get_context('fork')\n"
    )
    command = [sys.executable, "-W", "ignore", "-c", start + script]
    return subprocess.check_output(command, text=True, timeout=120)


@pytest.mark.slow
def test_a_child_forked_while_another_thread_asks_can_ask_too():
    script = """
query = htmlqs.query
def ask(_=None):
    return len(query("{Title=>$T, *Adult fare=>$F}", htmlqs.Html("<p>Adult fare: 5")))
def busy():
    while True:
        ask()
threading.Thread(target=busy, daemon=True).start()
total = 0
for _ in range(30):
    with fork.Pool(1) as pool:
        total += pool.apply(ask)
print(total, flush=True)
import os; os._exit(0)
"""
    assert run(script) == "30\n"


def test_a_child_forked_in_the_middle_of_a_long_call_says_so():
    script = """
from htmlqs import forking
forking.PATIENCE = 0.05
reading = threading.Event()
class Stuck:
    def read(self, _):
        reading.set()
        threading.Event().wait()
threading.Thread(target=htmlqs.query, args=("{$X}", Stuck()), daemon=True).start()
reading.wait()
with fork.Pool(1) as pool:
    try:
        pool.apply(htmlqs.query, ("$X = 1 + 1",))
    except htmlqs.HtmlqsError as error:
        print(error, flush=True)
import os; os._exit(0)
"""
    assert "spawn" in run(script)
