"""The players of `bench_server`: real clients that press Enter at a person's pace."""

import asyncio
import random
import re
from contextlib import suppress
from itertools import count
from time import perf_counter

import aiohttp
import asyncssh

from scripts.bench_server_hosts import LOOPBACK, Host

MOVE_SECONDS = 3.0
KEY_SECONDS = 0.25
NO_FRAME_SECONDS = 2.0
_UNFINISHED_PICK = (b"one more from", b"Roll them")  # only the cells that change are sent
_KEYS_A_GAME = 50
_STILL_SECONDS = 0.12
_PING_SECONDS = 5
_PART = re.compile(r'(?s)class="part" id="(\S+)">(.*?)(?=class="part"|$)')
_NUMBERS = count()


class Player:
    """A subclass connects, types, hangs up, and reports output to `_hear`."""

    def __init__(self) -> None:
        self.connect_seconds = 0.0
        self.waits: list[float] = []
        """From each key to the first bytes after it. A key with no answer counts as 2 s."""
        self.amid_animation = 0
        self._seen = b""
        self._heard = 0.0
        self._frame: asyncio.Future[float] | None = None

    async def until(self, words: bytes) -> None:
        async with asyncio.timeout(60):
            while words not in self._seen:
                await self._next_frame()

    async def start_game(self) -> None:
        await self._type(b"g")
        await self.until(b"FINISH")

    async def play_ahead(self) -> None:
        """Untimed, to anywhere in the game, so that not every game ends at the same moment."""
        for _ in range(random.randrange(_KEYS_A_GAME)):
            await self._press()
        self.waits, self.amid_animation = [], 0

    async def play(self, seconds: float) -> None:
        """A move every three seconds. Taking and rolling two dice is one move of three keys."""
        start = perf_counter() + random.uniform(0, MOVE_SECONDS)
        for move in range(int(seconds / MOVE_SECONDS)):
            await asyncio.sleep(start + move * MOVE_SECONDS - perf_counter())
            await self._press()
            while any(words in self._seen for words in _UNFINISHED_PICK):
                await self._press()

    def _hear(self, data: bytes) -> None:
        self._heard = perf_counter()
        self._seen += data
        if self._frame and not self._frame.done():
            self._frame.set_result(self._heard)

    def _next_frame(self) -> asyncio.Future[float]:
        self._frame = asyncio.get_running_loop().create_future()
        return self._frame

    async def _press(self) -> None:
        pressed, wait, self._seen = perf_counter(), NO_FRAME_SECONDS, b""
        animated = pressed - self._heard < _STILL_SECONDS
        await self._type(b"\r")
        with suppress(TimeoutError):
            async with asyncio.timeout(NO_FRAME_SECONDS):
                wait = await self._next_frame() - pressed
        # The next frame of an animation could pass for a quick answer, so only a slow one counts.
        self.amid_animation += animated
        if not animated or wait > _STILL_SECONDS:
            self.waits.append(wait)
        await asyncio.sleep(KEY_SECONDS)


class SshPlayer(Player, asyncssh.SSHClientSession):
    async def connect(self, host: Host, size: tuple[int, int], first_words: bytes) -> None:
        options = asyncssh.SSHClientConnectionOptions(
            username="bench",
            client_keys=[asyncssh.generate_private_key("ssh-ed25519")],
            known_hosts=None,
            agent_path=None,
            config=None,
        )
        began = perf_counter()
        self._connection = await asyncssh.connect(LOOPBACK, host.port, options=options, config=None)
        self._channel, _ = await self._connection.create_session(
            lambda: self, term_type="xterm-256color", term_size=size, encoding=None
        )
        await self.until(first_words)
        self.connect_seconds = self._heard - began

    async def hang_up(self) -> None:
        self._connection.abort()
        await self._connection.wait_closed()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._hear(data)

    async def _type(self, keys: bytes) -> None:
        self._channel.write(keys)


class WebPlayer(Player):
    """Fetches the page for its cookie, and then speaks as the page's script does."""

    def __init__(self) -> None:
        super().__init__()
        self._view, self._parts = {}, {}

    async def connect(self, host: Host, size: tuple[int, int], first_words: bytes) -> None:
        self._http = aiohttp.ClientSession(host.url, cookie_jar=aiohttp.CookieJar(unsafe=True))
        began = perf_counter()
        await (await self._http.get("/")).read()
        self._socket = await self._http.ws_connect("/ws", origin=host.url)
        self._tasks = [asyncio.create_task(each) for each in (self._read(), self._ping())]
        await self._begin(size, first_words)
        self.connect_seconds = self._heard - began

    async def start_game(self) -> None:
        await self._act("quick")
        await self.until(b'id="go"')

    async def hang_up(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self._http.close()

    async def _begin(self, size: tuple[int, int], first_words: bytes) -> None:
        start = {"type": "start", "trail": ["/"], "fresh": True, "languages": "en"}
        await self._socket.send_json(start)
        await self.until(first_words)

    async def _type(self, keys: bytes) -> None:
        """The main button, with the first of the moves on offer."""
        action = re.search(r'id="go"[^>]* data-action="(\w+)"', self._parts.get("main", ""))
        move = re.search(r'data-(?:move|pick)="(.*?)"', self._parts.get("prompt", ""))
        await self._act(action[1] if action else "rematch", move[1] if move else "")

    async def _act(self, id_: str, text: str = "") -> None:
        seen = {name: self._view[name] for name in ("page", "question")}
        await self._socket.send_json(
            {"type": "act", "id": id_, "text": text, "typing": False} | seen
        )

    async def _read(self) -> None:
        async for message in self._socket:
            if (view := message.json())["type"] == "view":
                self._view |= view
                if body := view.get("body"):
                    self._parts = dict(_PART.findall(body))
                self._parts |= view.get("parts", {})
                self._hear((body or "").encode())

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(_PING_SECONDS)
            await self._socket.send_json({"type": "ping"})


class TerminalPagePlayer(WebPlayer):
    """For comparing with a `--checkout` whose page is a terminal, and asks for a name first."""

    start_game = Player.start_game

    async def _begin(self, size: tuple[int, int], first_words: bytes) -> None:
        start = {"type": "start", "path": "/", "back": False, "language": "en"}
        await self._socket.send_json(start | {"columns": size[0], "rows": size[1]})
        await self.until(b"Come in")
        await self._type(f"bench{next(_NUMBERS)}\r\r".encode())
        await self.until(first_words)

    async def _type(self, keys: bytes) -> None:
        await self._socket.send_bytes(keys)

    async def _read(self) -> None:
        async for message in self._socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self._hear(message.data)
