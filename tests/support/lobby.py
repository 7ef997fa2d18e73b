"""A real lobby on a real database, without sockets or screens, and clients of it."""

import asyncio
import sqlite3
from contextlib import aclosing, asynccontextmanager, closing, contextmanager, nullcontext
from dataclasses import replace

import pytest

from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import Workers
from ddd_tui.bus import codec
from ddd_tui.bus.admin_requests import GetStatus
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.config.limits import Limits
from ddd_tui.lobby.expiry import expire
from ddd_tui.lobby.service import running_lobby
from ddd_tui.runtime.streams import Stream
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.storage.server.key_file import KeyFile
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from tests.support.coach import direct_coach
from tests.support.tables import answer

ADDRESS = "192.0.2.1"  # only ever a label: nothing connects to it


def short_config(target=1, **options):
    return replace(simple_config(Translator(), **{"length": 4} | options), target=target)


def key_of(name):
    return f"SHA256:{name.encode().hex():0<43.43}"


def browser_of(token):
    return f"browser:{token.encode().hex():0<64.64}"


async def eventually(condition, explain=str):
    for _ in range(2400):
        if result := condition():
            return result
        await asyncio.sleep(0.005)
    raise AssertionError(f"waited in vain\n{explain()}")


class ThroughCodec:
    """A transport that encodes and decodes everything, and checks that nothing is changed by it."""

    def __init__(self, lobby):
        self._lobby = lobby

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass

    async def request(self, request):
        return _carried_answer(request, await self._ask(self._lobby.request, request))

    async def subscribe(self, topic):
        return _CarriedStream(topic, await self._ask(self._lobby.subscribe, topic))

    async def _ask(self, send, message):
        carried = codec.decode(codec.encode(message))
        assert carried == message
        try:
            return await send(carried)
        except ProblemError as error:
            refusal = error.problem
        return codec.decode_answer(message, codec.encode_refusal(refusal))


class _CarriedStream(Stream):
    def __init__(self, topic, stream):
        self._topic, self._stream = topic, stream

    def close(self):
        self._stream.close()

    async def __anext__(self):
        return _carried_answer(self._topic, await anext(self._stream))


def _carried_answer(message, answer):
    carried = codec.decode_answer(message, codec.encode_answer(message, answer))
    assert carried == answer
    return carried


class LobbyHarness:
    """`transport` is how clients reach the lobby. Only this class knows what is inside it."""

    def __init__(self, service, transport, workers, path):
        self._service, self.transport = service, transport
        self.workers, self.path = workers, path

    @property
    def connections(self):
        return self._service.readings().connections

    @property
    def failed_writes(self):
        return self._service.lobby.database.failed_writes

    @property
    def rooms_open(self):
        """Also those that no view shows, since they take memory."""
        return len(self._service.lobby.rooms)

    @property
    def all_rooms_expire(self):
        return all(room.expires and not room.state.visitors for room in self._service.lobby.rooms)

    def cut_streams(self):
        for session in self._service.lobby.sessions:
            session.visitor.stream.close()

    async def tables(self):
        return (await self.status()).tables

    async def status(self):
        return await self._service.request(GetStatus())

    async def flushed(self):
        await self._service.lobby.database.flushed()

    async def expire(self, **limits):
        """As happens once an hour."""
        lobby = self._service.lobby
        await self.flushed()
        await expire(
            replace(lobby.context, limits=replace(lobby.context.limits, **limits)), lobby.rooms
        )

    async def connect(self, identity):
        client = LobbyClient(self.transport)
        client.welcome = await client.connect(identity)
        return client

    async def member(self, name, address=ADDRESS):
        """A new connection with this name's key, which is the same each time."""
        return await self.connect(Identity(address, key_of(name), name))

    async def guest(self, name, address=ADDRESS):
        return await self.connect(Identity(address, None, name))

    async def browser(self, token, address=ADDRESS):
        return await self.connect(Identity(address, browser_of(token), label="Firefox, Android"))

    async def looking(self, token, address=ADDRESS):
        """A browser that has no session until it does something."""
        client = LobbyClient(self.transport)
        client.welcome = await client.look(Identity(address, browser_of(token)), may_connect=True)
        return client

    async def members(self, *names):
        return [await self.member(name) for name in names]

    async def table(self, opener, *others, config=None, **options):
        """A game that has started. Gives each person's room, read up to the game's first view."""
        first = await opener.open_table(config or short_config(), RoomOptions(**options))
        rooms = [first, *[await other.join(first.view.code) for other in others]]
        assert await first.ready() is None
        for room in rooms:
            await until(room, lambda view: view.update)
        return rooms

    def sql(self, query, *values):
        """Straight to the file, as another program would."""
        with closing(sqlite3.connect(self.path)) as sql, sql:
            return sql.execute(query, values).fetchall()


@asynccontextmanager
async def lobby_in(folder, transport=nullcontext, **limits):
    """`transport` is given the lobby, and yields the way to it."""
    workers, files = Workers(), ServerFolder(folder)
    bots = Computer(workers).decide
    try:
        async with (
            running_lobby(
                files, bots, direct_coach(), Limits(**limits), KeyFile(files.authorized_keys)
            ) as service,
            transport(service) as way,
        ):
            yield LobbyHarness(service, way, workers, files.database)
    finally:
        await workers.close()


async def until(room, condition):
    """Read the room's views up to the first for which the condition holds, and give that."""
    async with asyncio.timeout(15):
        while not condition(room.view):
            assert not room.closed, room.view.stage
            await room.read()
    return room.view


async def play(room, until=lambda view: False):
    """Answer for the visitor's seats. Gives the update at which `until` holds, or the last."""
    answered = None
    async with asyncio.timeout(15):
        while True:
            assert not room.closed, room.view.stage
            if update := room.view.update:
                if update.view.position.finished or until(update.view):
                    return update
                if update.view.asks(room.view.role.seats) and update.revision != answered:
                    refusal = await room.send(answer(update))
                    answered = None if refusal else update.revision
            await room.read()


async def play_together(rooms, until=lambda view: False):
    return (await asyncio.gather(*(play(room, until) for room in rooms)))[0]


async def play_into_the_race(rooms):
    """Up to a decision in round 3, from which on a duel is no longer called off."""
    return await play_together(rooms, lambda view: view.position.round > 2 and view.choices)


@contextmanager
def locked_by_another_program(lobby):
    with closing(sqlite3.connect(lobby.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def refused(key):
    return pytest.raises(ProblemError, match=key)


async def stage(room, kind):
    """Read on until the room is at this stage, and give that."""
    return (await until(room, lambda view: isinstance(view.stage, kind))).stage


async def asking(room):
    """The next update at which somebody has a decision to make."""
    return (await until(room, lambda view: view.update and view.update.view.choices)).update


async def first(items):
    async with aclosing(items):
        return await anext(items)
