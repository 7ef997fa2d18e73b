"""Textual's POSIX driver, with input that survives stray bytes and sleeps until there is some."""

import asyncio
import os
import select
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from ddd_tui.ui import internals
from ddd_tui.ui.input.parser import PAUSE_SECONDS, InputParser


class PosixDriver(LinuxDriver):
    """Reads this process's terminal in a thread, and ends the app if the terminal goes away."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        internals.write_to_stdout(self)
        self._end_app = partial(asyncio.get_running_loop().call_soon_threadsafe, app.exit)
        self._woken, self._wake = os.pipe()
        self._reading = False

    def start_application_mode(self) -> None:
        self._reading = True
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def disable_input(self) -> None:
        if self._reading:
            self._reading = False
            os.write(self._wake, b".")
        super().disable_input()

    def run_input_thread(self) -> None:
        parser, patience = InputParser(), None
        while True:
            ready, _, _ = select.select([self.fileno, self._woken], [], [], patience)
            if self._woken in ready:
                os.read(self._woken, 1)
                return
            data = self._read() if ready else None
            if data == b"":
                self._end_app()
                return
            for message in parser.feed(data) if data else parser.pause():
                self.process_message(message)
            patience = PAUSE_SECONDS if data else None

    def _read(self) -> bytes:
        with suppress(OSError):
            return os.read(self.fileno, 4096)
        return b""
