"""Start-up time, key to frame, memory and idle CPU, beside a bare Textual app. POSIX only.

Both programs run in a real pseudo-terminal of 120 by 40, turn about, and are timed from outside.
"""

import argparse
import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import psutil

BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    keys = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(str(self.keys))

Bare().run()
"""
BARE = (sys.executable, "-c", BARE_APP)
MENU = (sys.executable, "-m", "ddd_tui")
GAME = (*MENU, "play", "--seed", "bench")

DOWN, RIGHT, ENTER = b"\x1b[B", b"\x1b[C", b"\r"
KEYS, BETWEEN_KEYS, IDLE_SECONDS = 40, 0.05, 3.0

Figures = defaultdict[tuple[str, str], list[float]]


class Program:
    def __init__(self, terminal: int, process: subprocess.Popen[bytes]) -> None:
        self.terminal = terminal
        self.process = psutil.Process(process.pid)

    def wait_for(self, text: bytes) -> None:
        seen = b""
        while text not in seen:
            if not select.select([self.terminal], [], [], 20)[0]:
                raise SystemExit(f"{text!r} never appeared")
            seen += os.read(self.terminal, 1 << 16)

    def settle(self, silence: float) -> tuple[bytes, float]:
        """All output up to a silence, and when the last of it came."""
        seen, last = b"", float("inf")
        while select.select([self.terminal], [], [], silence)[0]:
            seen += os.read(self.terminal, 1 << 16)
            last = time.perf_counter()
        return seen, last

    def press(self, key: bytes) -> float:
        """Milliseconds to the last byte of the frame."""
        pressed = time.perf_counter()
        os.write(self.terminal, key)
        return 1000 * (self.settle(BETWEEN_KEYS)[1] - pressed)

    def play_until(self, text: bytes) -> None:
        while text not in self.settle(1.2)[0]:
            os.write(self.terminal, ENTER)

    def memory(self) -> float:
        family = [self.process, *self.process.children(recursive=True)]
        return float(sum(process.memory_info().rss for process in family) / 2**20)

    def idle_cpu(self) -> float:
        self.process.cpu_percent()
        time.sleep(IDLE_SECONDS)
        return float(self.process.cpu_percent())


@contextmanager
def started(command: tuple[str, ...]) -> Iterator[Program]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
    with tempfile.TemporaryDirectory() as home:
        environ = {"PATH": os.defpath, "DDD_TUI_HOME": home, "LANG": "C.UTF-8"}
        environ |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environ)
        try:
            yield Program(ours, process)
        finally:
            process.kill()
            process.wait()
            os.close(ours)
            os.close(theirs)


def measure_start(figures: Figures) -> None:
    firsts = ("bare", BARE, b"ready"), ("menu", MENU, b"Quick game"), ("game", GAME, b"FINISH")
    for name, command, text in firsts:
        began = time.perf_counter()
        with started(command) as program:
            program.wait_for(text)
            figures["start to first frame, ms", name].append(1000 * (time.perf_counter() - began))


def measure_use(figures: Figures) -> None:
    def keys(program: Program, name: str, key: bytes) -> None:
        figures["key to frame, ms", name] += [program.press(key) for _ in range(KEYS)]

    def at_rest(program: Program, name: str) -> None:
        figures["memory, MiB", name].append(program.memory())
        figures["CPU while waiting, %", name].append(program.idle_cpu())

    for name, command, text in ("bare", BARE, b"ready"), ("menu", MENU, b"Quick game"):
        with started(command) as program:
            program.wait_for(text)
            program.settle(0.5)
            keys(program, name, DOWN)
            at_rest(program, name)
    with started(GAME) as program:
        program.play_until(b"take any two dice")
        keys(program, "game: picking", RIGHT)
        program.play_until(b"Where do they go?")
        keys(program, "game: placing", DOWN)
        at_rest(program, "game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=15)
    figures: Figures = defaultdict(list)
    for _ in range(parser.parse_args().starts):
        measure_start(figures)
    measure_use(figures)
    for (what, name), values in sorted(figures.items()):
        value, bare = median(values), median(figures[what, "bare"])
        ratio = f"{value / bare:.2f} x bare" if name != "bare" and "CPU" not in what else ""
        print(f"{what:26}{name:15}{value:7.1f}  {ratio}")


if __name__ == "__main__":
    main()
