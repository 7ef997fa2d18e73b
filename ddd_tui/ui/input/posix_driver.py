"""Textual's POSIX driver, with input that survives stray bytes, and with a shell's job control."""

import asyncio
import os
import select
import signal
import sys
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ui import internals
from ddd_tui.ui.input.parser import InputParser

assert sys.platform != "win32"  # so that mypy skips this module for Windows

_BACKGROUND_SECONDS = 0.25  # no signal tells a running job that `fg` has given it the terminal


class PosixDriver(LinuxDriver):
    """Reads this process's terminal in a thread, and ends the app if the terminal goes away.

    It holds the terminal only while its job is in the foreground. Textual's own handlers would
    take it a second time at any SIGCONT, such as `timeout` sends, and never give it back.
    """

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        internals.write_to_stdout(self)
        self.app = app
        self._event_loop = asyncio.get_running_loop()
        self._woken, self._wake = os.pipe()
        self._next_look = OneShotTimer()
        self._has_terminal = False
        self._reading = False

    def start_application_mode(self) -> None:
        self._event_loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._event_loop.add_signal_handler(signal.SIGCONT, self._take_terminal)
        self._take_terminal()

    def stop_application_mode(self) -> None:
        self._event_loop.remove_signal_handler(signal.SIGTSTP)
        self._event_loop.remove_signal_handler(signal.SIGCONT)
        self._release_terminal()

    def write(self, data: str) -> None:
        if self._has_terminal:
            super().write(data)

    def disable_input(self) -> None:
        if self._reading:
            self._reading = False
            os.write(self._wake, b".")
            super().disable_input()

    def run_input_thread(self) -> None:
        parser = InputParser()
        while True:
            ready, _, _ = select.select([self.fileno, self._woken], [], [], parser.patience)
            if self._woken in ready:
                os.read(self._woken, 1)
                return
            data = self._read() if ready else None
            if data == b"":
                self._event_loop.call_soon_threadsafe(self.app.exit)
                return
            for message in parser.feed(data) if data else parser.pause():
                self.process_message(message)

    def _read(self) -> bytes:
        with suppress(OSError):
            return os.read(self.fileno, 4096)
        return b""

    def _suspend(self) -> None:
        """Stop the whole job, as the terminal would. With no shell to resume it, nothing stops."""
        self.stop_application_mode()
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        self.start_application_mode()

    def _take_terminal(self) -> None:
        self._release_terminal()  # after SIGSTOP it is still ours, but the shell has reset it
        if self._in_background():
            self._next_look.set(_BACKGROUND_SECONDS, self._take_terminal)
            return
        self._has_terminal = self._reading = True
        super().start_application_mode()  # type: ignore[no-untyped-call]
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # so that it can be restored from anywhere
        self.app.refresh()

    def _release_terminal(self) -> None:
        self._next_look.cancel()
        if self._has_terminal:
            super().stop_application_mode()
            self._has_terminal = False
            self.close()

    def _in_background(self) -> bool:
        with suppress(OSError):  # a terminal that does not control this process has no jobs
            return os.tcgetpgrp(self.fileno) != os.getpgrp()
        return False
