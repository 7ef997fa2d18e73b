"""A real server on loopback, and terminals connected to it."""

import asyncio
import os
import shutil
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from unittest.mock import patch

import asyncssh
import pyte
import pytest

from ddd_tui.bots.workers import Workers
from ddd_tui.cli.server.context import RoleContext
from ddd_tui.cli.server.options import ServerOptions
from ddd_tui.cli.server.role_all import serving
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.load import LoadMeter
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.text import Translator
from tests.support.lobby import LobbyHarness, eventually

LOOPBACK = "127.0.0.1"
MENU = "Find an opponent"
QUESTIONS = ("enter take", "enter roll", "enter place", "Play on for")


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def openssh(host, name, *options):
    own = ("IdentitiesOnly=yes", "IdentityAgent=none", "UserKnownHostsFile=/dev/null")
    flags = (f"-o{option}" for option in (*own, "StrictHostKeyChecking=no", *options))
    return ("ssh", "-F", "/dev/null", "-t", *flags, "-p", host.port, f"{name}@{LOOPBACK}")


class Display:
    """What a terminal of 80 by 24 shows of the bytes that it was sent."""

    def __init__(self):
        self.raw = b""
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._fed = 0

    @property
    def screen(self):
        self._stream.feed(self.raw[self._fed :])
        self._fed = len(self.raw)
        return self._screen

    @property
    def lines(self):
        buffer = self.screen.buffer
        return ["".join(buffer[y][x].data for x in range(80)) for y in range(24)]

    @property
    def text(self):
        return " ".join(" ".join(self.lines).split())

    async def until(self, words):
        await eventually(lambda: words in self.text, lambda: "\n".join([words, *self.lines]))

    async def until_sent(self, words):
        await eventually(lambda: words.encode() in self.raw, lambda: f"{words} {self.raw[-900:]}")

    async def press(self, keys, then):
        self.type(keys)
        await self.until(then)


class Client(Display, asyncssh.SSHClientSession):
    def data_received(self, data, datatype):
        self.raw += data

    def type(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)


class Program(Display):
    """An SSH client of somebody else's making, in a pseudo-terminal."""

    async def start(self, command, home):
        import termios

        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        environ = {"PATH": os.environ["PATH"], "HOME": str(home), "TERM": "xterm-256color"}
        self.process = await asyncio.create_subprocess_exec(
            *map(str, command),
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environ,
            start_new_session=True,
        )
        self._slave = slave
        asyncio.get_running_loop().add_reader(self._master, self._read)

    def type(self, keys):
        os.write(self._master, keys.encode())

    async def kill(self):
        if self._master is not None:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.process.wait()
            asyncio.get_running_loop().remove_reader(self._master)
            os.close(self._master)
            os.close(self._slave)
            self._master = None

    def _read(self):
        self.raw += os.read(self._master, 1 << 16)


async def press_enter_until(done, terminals):
    """For whoever is asked something."""

    def asked():
        return next((each for each in terminals if any(q in each.text for q in QUESTIONS)), None)

    while True:
        await eventually(
            lambda: done() or asked(), lambda: "\n".join(each.text for each in terminals)
        )
        if done():
            return
        terminal = asked()
        before = terminal.lines[1:]
        terminal.type("\r")
        await eventually(lambda terminal=terminal, before=before: terminal.lines[1:] != before)
        if QUESTIONS[-1] in "".join(before):  # a second Enter would ask for a rematch
            await eventually(lambda terminal=terminal: QUESTIONS[-1] not in terminal.text)


class Callers:
    """Connects to a port on loopback, and hangs everything up at the end."""

    def __init__(self, port, home):
        self.port = port
        self.home = home
        self._connections, self._programs = [], []

    async def connect(self, name="anna", key=None, **options):
        connection = await asyncssh.connect(
            LOOPBACK, self.port, username=name, client_keys=[key] if key else None,
            known_hosts=None, agent_path=None, config=None, password="", **options,
        )  # fmt: skip
        self._connections.append(connection)
        return connection

    async def run(self, command, name="anna", key=None, typed=""):
        connection = await self.connect(name, key)
        return await connection.run(
            command, input=typed or None, stdin=asyncssh.DEVNULL, timeout=60
        )

    async def open(self, name="anna", key=None, command=None, then=MENU, **options):
        options = {"term_type": "xterm-256color", "term_size": (80, 24)} | options
        connection = await self.connect(name, key)
        channel, client = await connection.create_session(Client, command, encoding=None, **options)
        client.channel, client.connection = channel, connection
        await client.until(then)
        return client

    async def program(self, *command):
        self._programs.append(program := Program())
        await program.start(command, self.home)
        return program

    async def hang_up(self):
        for connection in self._connections:
            connection.abort()
        for program in self._programs:
            await program.kill()


@asynccontextmanager
async def server(home, *, busy=True, web=None, **limits):
    """In this process. If `busy`, nothing is animated; with `None` it measures its own load.

    With `web`, a dictionary of further `ServerOptions`, it serves browsers too.
    """
    more = {} if web is None else {"web_port": 0} | web
    folder = ServerFolder(home / "server")
    options = ServerOptions(folder, LOOPBACK, 0, limits=Limits(**limits), **more)
    load = nullcontext() if busy is None else patch.object(LoadMeter, "busy", busy)
    with load, patch("ddd_tui.ui.input.held_keys.REPEAT", (0, 0)):
        context = RoleContext(options, Translator(), Workers())
        async with AsyncExitStack() as stack:
            stack.push_async_callback(context.workers.close)
            lobby, front = await stack.enter_async_context(serving(context))
            callers = Callers(front.ssh.server.address.port, home)
            callers.lobby = LobbyHarness(lobby, lobby, None, options.folder.database)
            callers.ssh, callers.fingerprint, callers.web_port, _ = front
            try:
                yield callers
            finally:
                await callers.hang_up()
