"""A worker process, and the messages on its pipes."""

import gc
import os
import pickle
import sys
import threading
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import IO, Any

from htmlqs.crawl.executor import Job


def send(pipe: IO[bytes], message: object) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    size = int.from_bytes(pipe.read(8))
    data = pipe.read(size)
    if not size or len(data) < size:
        raise EOFError
    return pickle.loads(data)


def widen(*pipes: IO[bytes]) -> None:
    """Let a batch cross in one write: each further one waits for its turn at the interpreter."""
    if sys.platform == "linux":
        import fcntl

        for pipe in pipes:
            with suppress(OSError):
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 2**20)


def serve() -> None:
    """Run batches of jobs from standard input until it closes, as it does when the parent dies."""
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    batches: SimpleQueue[list[Job]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                batches.put(receive(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    import_module("htmlqs.readers.html.page")  # No job is to wait for this.
    gc.freeze()
    gc.set_threshold(200_000)  # Models are trees: there is little for the collector to find.
    try:
        send(results, "ready")
        while True:
            send(results, [job.run() for job in batches.get()])
    except OSError:
        os._exit(0)
