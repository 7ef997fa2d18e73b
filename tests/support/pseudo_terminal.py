"""A program in a real pseudo-terminal, and the screen that a terminal would make of its output."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from contextlib import contextmanager

import pyte


class PseudoTerminal:
    def __init__(self, master, slave, process, size):
        self.master, self.slave, self.process = master, slave, process
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, data):
        os.write(self.master, data)

    def read(self, patience):
        """Take in what has been written. False if there was nothing."""
        if not select.select([self.master], [], [], patience)[0]:
            return False
        data = os.read(self.master, 65536)
        self.output += data
        # pyte does not know the kitty keyboard's codes, and would print their last letter.
        self.stream.feed(data.replace(b"\x1b[<u", b""))
        return True

    def until(self, *texts):
        """Wait for one of the texts, and return it."""
        deadline = time.monotonic() + 30
        while not (found := [text for text in texts if text in self.text]):
            assert time.monotonic() < deadline, f"waited in vain for {texts}:\n{self.text}"
            self.read(0.05)
        return found[0]

    def ended(self):
        """The exit status, once all output is in."""
        deadline = time.monotonic() + 30
        while self.read(0.05) or self.process.poll() is None:
            assert time.monotonic() < deadline, f"it does not end:\n{self.text}"
        return self.process.returncode


@contextmanager
def in_a_terminal(command, size=(80, 24), **environment):
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
    inherited = ("COLUMNS", "LINES", "NO_COLOR", "COLORTERM", "XTERM_VERSION", "LC_ALL", "LC_CTYPE")
    environ = {key: value for key, value in os.environ.items() if key not in inherited}
    environ |= {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | environment
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
    with subprocess.Popen(command, env=environ, start_new_session=True, **streams) as process:
        try:
            yield PseudoTerminal(master, slave, process, size)
        finally:
            process.kill()
            os.close(master)
            os.close(slave)
