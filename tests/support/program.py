"""The command line, run in this process or in one of its own."""

import io
import shlex
import subprocess
import sys
import tempfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from ddd_tui.cli import main

ROOT = Path(__file__).parents[2]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*args, typed=b""):
    out, err = io.StringIO(), io.StringIO()
    with tempfile.TemporaryFile() as keys, redirect_stdout(out), redirect_stderr(err):
        keys.write(typed)
        keys.seek(0)
        try:
            with patch("sys.stdin", keys):
                status = main([str(arg) for arg in args])
        except SystemExit as leaving:
            status = leaving.code
    return Ran(status, out.getvalue(), err.getvalue())


@contextmanager
def started(*args, **options):
    """The program as a process, with pipes for its three streams."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "ddd_tui", *map(str, args)]
    with subprocess.Popen(command, text=True, cwd=ROOT, **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def read_to_prompt(process):
    """The lines of a plain game up to its next question."""
    lines = []
    for line in process.stdout:
        lines.append(line.rstrip("\n"))
        if line.startswith("Type a number"):
            return lines
    raise AssertionError(f"no question came: {lines}")


def python_bot(code):
    """The command of an outside bot that runs this code."""
    return shlex.join([sys.executable, "-Sc", code])


FIRST_MOVE_BOT = python_bot(
    "import json, sys\nfor line in sys.stdin: print(json.loads(line)['moves'][0], flush=True)"
)
