"""Textual's POSIX driver, with input that survives stray bytes and sleeps until there is some."""

import os
import select
import sys
from contextlib import suppress

from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver

from ddd_tui.ui.reader import InputParser


class PosixDriver(LinuxDriver):
    _wake: tuple[int, int] | None = None

    def start_application_mode(self) -> None:
        self._file = sys.__stdout__  # Textual's choice is standard error, which may be a log file
        self._wake = self._wake or os.pipe()
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def disable_input(self) -> None:
        if self._wake and self._key_thread and self._key_thread.is_alive():
            os.write(self._wake[1], b".")
        super().disable_input()

    def run_input_thread(self) -> None:
        assert self._wake
        reader, patience = InputParser(), None
        while True:
            ready, _, _ = select.select([self.fileno, self._wake[0]], [], [], patience)
            if self._wake[0] in ready:
                os.read(self._wake[0], 1)
                return
            data = self._read() if ready else None
            if data == b"":  # the terminal has gone
                self._loop.call_soon_threadsafe(self._app.exit)
                return
            for message in reader.feed(data) if data else reader.pause():
                self.process_message(message)
            patience = ESCAPE_DELAY * 1.1 if data else None

    def _read(self) -> bytes:
        with suppress(OSError):
            return os.read(self.fileno, 4096)
        return b""
