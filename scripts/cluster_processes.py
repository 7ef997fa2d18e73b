"""A broker, a lobby and front ends as real processes on loopback, for benchmarks and trials."""

import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

LOOPBACK = "127.0.0.1"
ROOM_FOR_ALL = ("--max-connections", "20000", "--max-per-address", "20000")
ASKS_FOR_TOKEN = "authorization { token: $NATS_TOKEN }"
_ROOT = Path(__file__).parents[1]


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


class Process:
    """Its output and its log go to one file."""

    def __init__(self, command: list[str], output: Path, environ: Mapping[str, str]) -> None:
        self._output = output
        with output.open("w") as file:
            self.popen = subprocess.Popen(
                command, stdout=file, stderr=file, env=environ, cwd=_ROOT, start_new_session=True
            )

    @property
    def text(self) -> str:
        return self._output.read_text()

    def wait_for(self, pattern: str, times: int = 1, seconds: float = 30) -> re.Match[str]:
        deadline = time.monotonic() + seconds
        while True:
            ended = self.popen.poll() is not None
            if len(found := list(re.finditer(pattern, self.text))) >= times:
                return found[-1]
            if ended or time.monotonic() > deadline:
                raise TimeoutError(f"no {pattern!r} in:\n{self.text}")
            time.sleep(0.02)

    def kill(self) -> None:
        """As `kill -9` does."""
        self.popen.send_signal(signal.SIGKILL)
        self.popen.wait()


class Cluster:
    """No method waits for its process to be ready. The lobby's folder is `home`."""

    def __init__(self, folder: Path) -> None:
        self.home, self.broker_port = folder / "home", free_port()
        self.url = f"nats://{LOOPBACK}:{self.broker_port}"
        self.credentials = {"NATS_TOKEN": f"ddd{secrets.token_hex(16)}"}
        """What the broker asks for. Every process has it in its environment."""
        self.processes: list[Process] = []
        self._folder, self._numbers = folder, count()

    @property
    def environ(self) -> dict[str, str]:
        """Without the caller's own credentials, which are for some other broker."""
        kept = {name: value for name, value in os.environ.items() if not name.startswith("NATS_")}
        return kept | self.credentials | {"DDD_TUI_HOME": str(self.home), "LANGUAGE": "en"}

    def broker(self, config: str = ASKS_FOR_TOKEN) -> Process:
        (path := self._folder / "nats.conf").write_text(config)
        return self.start("nats-server", "--addr", LOOPBACK, "--port", self.broker_port, "-c", path)

    def lobby(self, *flags: object, **environ: str) -> Process:
        return self.serve("--role", "lobby", "--nats", self.url, *flags, **environ)

    def front(self, port: int = 0, *flags: object, **environ: str) -> Process:
        return self.serve("--role", "front", "--nats", self.url, "--port", port, *flags, **environ)

    def serve(self, *flags: object, **environ: str) -> Process:
        return self.start(sys.executable, "-m", "ddd_tui", "serve", *flags, **environ)

    def start(self, *command: object, **environ: str) -> Process:
        output = self._folder / f"process-{next(self._numbers)}.log"
        self.processes.append(
            process := Process([*map(str, command)], output, self.environ | environ)
        )
        return process


@contextmanager
def cluster_in(folder: Path) -> Iterator[Cluster]:
    """At the end, every process that it started is killed."""
    cluster = Cluster(folder)
    try:
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()


def port_of(front: Process) -> int:
    return int(front.wait_for(r"started role=front port=(\d+)")[1])
