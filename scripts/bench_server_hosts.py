"""The two servers that `bench_server` measures, each in a process of its own on loopback."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import tempfile
import weakref
from contextlib import contextmanager
from pathlib import Path

import asyncssh
import psutil

LOOPBACK = "127.0.0.1"
_CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
_ROOM_FOR_ALL = ("--max-connections", "5000", "--max-per-address", "5000")


class Host:
    def __init__(self, process: subprocess.Popen, folder: Path) -> None:
        self.folder = folder
        self.port = int(re.search(r"port (\d+)", process.stdout.readline())[1])
        self._process = process
        self._usage = psutil.Process(process.pid)
        if len(_CORES) > 1:  # a core each, or a client that wakes up would push the server aside
            os.sched_setaffinity(process.pid, _CORES[-1:])
            os.sched_setaffinity(0, _CORES[:-1])

    def mib(self) -> float:
        return self._usage.memory_info().rss / 2**20

    def cpu_seconds(self) -> float:
        return sum(self._usage.cpu_times()[:2])

    def apps_alive(self) -> int:
        self._process.send_signal(signal.SIGUSR1)
        return next(int(line[5:]) for line in self._process.stdout if line.startswith("apps "))

    def crashes(self) -> list[str]:
        return [
            line for line in (self.folder / "log").read_text().splitlines() if " crash " in line
        ]


@contextmanager
def started(kind: str):
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        command = [sys.executable, "-W", "ignore", "-m", __name__, kind]
        environ = os.environ | {"DDD_TUI_HOME": folder, "LANGUAGE": "en"}
        with subprocess.Popen(
            command, env=environ, stdout=subprocess.PIPE, stderr=log, text=True
        ) as process:
            try:
                yield Host(process, Path(folder))
            except Exception:
                print(*Path(log.name).read_text().splitlines()[-10:], sep="\n", file=sys.stderr)
                raise
            finally:
                process.terminate()


def _serve_game() -> None:
    """`ddd-tui serve`, but for a count of the apps that have not been freed."""
    from ddd_tui.cli import main
    from ddd_tui.ssh.app import ServedApp

    apps, build = weakref.WeakSet(), ServedApp.__init__

    def counted(app, *args):
        build(app, *args)
        apps.add(app)

    ServedApp.__init__ = counted
    signal.signal(signal.SIGUSR1, lambda *_: print("apps", len(apps), flush=True))
    main(["serve", "--host", LOOPBACK, "--port", "0", *_ROOM_FOR_ALL])


class _Echo(asyncssh.SSHServer, asyncssh.SSHServerSession):
    def connection_made(self, channel_or_connection):
        self._channel = channel_or_connection

    def begin_auth(self, username):
        return False

    def session_requested(self):
        return _Echo()

    def shell_requested(self):
        return True

    def session_started(self):
        self._channel.write(b"ready")

    def data_received(self, data, datatype):
        self._channel.write(data)


async def _serve_echo() -> None:
    keys = [asyncssh.generate_private_key("ssh-ed25519")]
    server = await asyncssh.listen(
        LOOPBACK, 0, server_factory=_Echo, server_host_keys=keys, encoding=None
    )
    print("port", server.get_port(), flush=True)
    await server.wait_closed()


if __name__ == "__main__":
    _serve_game() if sys.argv[1] == "game" else asyncio.run(_serve_echo())
