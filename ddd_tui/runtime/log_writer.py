"""Writes the log from a thread, so that a stopped terminal or a full pipe holds up no player."""

import logging
import os
import threading
from contextlib import suppress
from queue import SimpleQueue

BACKLOG = 10_000
_CLOSING_SECONDS = 2.0


class LogWriter(logging.Handler):
    """Writes to a file descriptor. Past `backlog` waiting lines it drops, and later says how many.

    `QueueListener` would wait for ever for a stopped stream when the program ends.
    """

    def __init__(self, descriptor: int, backlog: int = BACKLOG) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
        self._descriptor = descriptor
        self._backlog = backlog
        self._dropped = 0
        self._waiting = SimpleQueue[str | None]()
        self._thread = threading.Thread(target=self._write_all, name="log", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._waiting.qsize() >= self._backlog:
            self._dropped += 1
        else:
            self._report_dropped()
            self._waiting.put(self.format(record))

    def close(self) -> None:
        """Give the waiting lines a moment to be written. `logging` calls this at exit."""
        self._report_dropped()
        self._waiting.put(None)
        self._thread.join(_CLOSING_SECONDS)
        super().close()

    def _report_dropped(self) -> None:
        if self._dropped:
            record = logging.makeLogRecord({"msg": f"log-dropped lines={self._dropped}"})
            self._waiting.put(self.format(record))
            self._dropped = 0

    def _write_all(self) -> None:
        for line in iter(self._waiting.get, None):
            data = f"{line}\n".encode()
            with suppress(OSError):  # there is nowhere else to say so
                while data:  # below `sys.stderr`, whose lock would stop whoever flushes it
                    data = data[os.write(self._descriptor, data) :]
