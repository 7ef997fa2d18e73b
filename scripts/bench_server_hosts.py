"""The servers that `bench_server` measures, each in a process of its own on loopback."""

import asyncio
import gc
import os
import re
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import asyncssh
import psutil

from scripts.cluster_processes import LOOPBACK, ROOM_FOR_ALL, cluster_in

_XTERM = "ddd_tui/web/static/xterm"
_CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


class Host:
    def __init__(self, process: subprocess.Popen, folder: Path, for_browsers: bool) -> None:
        self.folder = folder
        self.port = int(re.search(r"port (\d+)", process.stdout.readline())[1])
        self.url = _url_in(process.stdout) if for_browsers else None
        self.has_terminal_page = Path(psutil.Process(process.pid).cwd(), _XTERM).exists()
        self._process = process
        self._usage = psutil.Process(process.pid)
        if len(_CORES) > 1:  # a core each, or a client that wakes up would push the server aside
            os.sched_setaffinity(process.pid, _CORES[-1:])
            os.sched_setaffinity(0, _CORES[:-1])

    def free_workers(self) -> None:
        """They inherit the server's one core, but as separate processes they would use any."""
        for child in self._usage.children() if _CORES else ():
            with suppress(psutil.Error):
                child.cpu_affinity(_CORES)

    def mib(self) -> float:
        return self._usage.memory_info().rss / 2**20

    def cpu_seconds(self) -> float:
        return sum(self._usage.cpu_times()[:2])

    def stored(self) -> tuple[int, int]:
        """The turns and the finished games in the database. Every turn ends in `@` or `pass`."""
        with closing(
            sqlite3.connect(self.folder / "home" / "server" / "server.sqlite3")
        ) as database:
            games = database.execute("SELECT steps, finished FROM games").fetchall()
        turns = sum(steps.count("@") + steps.count("pass") for steps, _ in games)
        return turns, sum(finished for _, finished in games)

    def after_collection(self) -> str:
        """How many apps a full collection leaves alive, and the longest pause for one before it."""
        self._process.send_signal(signal.SIGUSR2)
        return next(line.strip() for line in self._process.stdout if line.startswith("apps "))

    def crashes(self) -> list[str]:
        return [
            line for line in (self.folder / "log").read_text().splitlines() if " crash " in line
        ]


def _url_in(lines) -> str:
    return next(found[0] for line in lines if (found := re.search(r"http://\S+", line)))


@contextmanager
def started(kind: str, checkout: Path | None = None):
    """`kind` is ssh, web, nats or echo. With `checkout`, the server is that copy's, to compare."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        cluster_in(Path(scratch)) as cluster,
        Path(scratch, "log").open("w") as log,
    ):
        command = [sys.executable, "-W", "ignore", __file__, kind]
        if kind == "nats":
            cluster.broker()
            cluster.lobby(*ROOM_FOR_ALL).wait_for("started")
            command += ["--role", "front", "--nats", cluster.url]
        environ = cluster.environ
        roots = (checkout, Path(__file__).parents[1])  # the game from the first, and this script
        environ["PYTHONPATH"] = os.pathsep.join(str(root.resolve()) for root in roots if root)
        with subprocess.Popen(
            command, cwd=checkout, env=environ, stdout=subprocess.PIPE, stderr=log, text=True
        ) as process:
            try:
                yield Host(process, Path(scratch), kind == "web")
            except Exception:
                print(*Path(log.name).read_text().splitlines()[-10:], sep="\n", file=sys.stderr)
                raise
            finally:
                process.terminate()


def _serve_game(for_browsers: bool) -> None:
    """`ddd-tui serve`, but it counts its apps, and times its garbage collections."""
    from textual.app import App

    from ddd_tui.cli import main

    apps, build, pauses = weakref.WeakSet(), App.__init__, [0.0]

    def counted(app, *args, **kwargs):
        build(app, *args, **kwargs)
        apps.add(app)

    def timed(phase, _):
        if phase == "start":
            pauses.append(-time.perf_counter())
        else:
            pauses[-1] += time.perf_counter()

    def report(*_):
        longest = max(pauses)
        gc.collect()
        pauses[:] = [0.0]
        print(f"apps alive: {len(apps)}; longest collection: {1000 * longest:.0f} ms", flush=True)

    App.__init__ = counted
    gc.callbacks.append(timed)
    signal.signal(signal.SIGUSR2, report)
    web = ("--web-port", "0") if for_browsers else ()
    main(["serve", "--host", LOOPBACK, "--port", "0", *web, *ROOM_FOR_ALL, *sys.argv[2:]])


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
    asyncio.run(_serve_echo()) if sys.argv[1] == "echo" else _serve_game(sys.argv[1] == "web")
