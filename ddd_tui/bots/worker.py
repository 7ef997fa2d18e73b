"""A worker process: answers its parent's calls until the pipe closes."""

import os
import pickle
import signal
import sys

SIZE_BYTES = 4


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(SIZE_BYTES) + message


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the pool's size is the limit on cores
    if hasattr(os, "nice"):
        os.nice(5)  # screens come first
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    while size := int.from_bytes(requests.read(SIZE_BYTES)):
        function, args, kwargs = pickle.loads(requests.read(size))
        answers.write(framed(pickle.dumps(function(*args, **kwargs))))
        answers.flush()


if __name__ == "__main__":
    serve()
