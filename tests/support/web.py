"""A client that speaks as the page does, and a stand-in for the game behind the web transport."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress

import aiohttp

from tests.support.lobby import eventually
from tests.support.server import LOOPBACK, Display, server

START = {"type": "start", "path": "/", "back": False, "language": "en", "columns": 80, "rows": 24}


class PageClient(Display):
    """The page's end of one WebSocket."""

    def __init__(self, socket):
        super().__init__()
        self.socket = socket
        self.messages = []
        self.reading = asyncio.create_task(self._read())

    async def last_word(self):
        """The last message, once the server has hung up."""
        await eventually(self.reading.done, lambda: self.messages)
        return self.messages[-1] if self.messages else None

    async def _read(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.raw += message.data
            elif message.type is aiohttp.WSMsgType.TEXT:
                self.messages.append(json.loads(message.data))


class WebCallers:
    """Each visit is a new browser's, unless it is given a cookie."""

    def __init__(self, host, http):
        self.host = host
        self.http = http
        self.url = f"http://{LOOPBACK}:{host.web_port}"

    async def get(self, path="/", headers=None):
        response = await self.http.get(self.url + path, headers=headers)
        await response.read()
        return response

    async def cookie(self, headers=None):
        return (await self.get("/", headers)).headers["Set-Cookie"].partition(";")[0]

    async def socket(self, headers=None, **options):
        """A header whose value is `None` is left out."""
        headers = {"Origin": self.url, "Cookie": await self.cookie()} | (headers or {})
        sent = {name: value for name, value in headers.items() if value is not None}
        return await self.http.ws_connect(f"{self.url}/ws", headers=sent, **options)

    async def open(self, headers=None, **start):
        """A page that has had its first output, or its refusal."""
        page = PageClient(await self.socket(headers))
        await page.socket.send_json(START | start)
        await eventually(lambda: page.raw or page.reading.done())
        return page


@asynccontextmanager
async def web_server(home, web=None, **limits):
    jar, connector = aiohttp.DummyCookieJar(), aiohttp.TCPConnector(limit=0)
    async with (
        aiohttp.ClientSession(cookie_jar=jar, connector=connector) as http,
        server(home, web=web or {}, **limits) as host,
    ):
        yield WebCallers(host, http)


class StandInGame:
    """Runs in place of a command. It keeps what it is sent, and a test writes to its terminal."""

    def __init__(self, terminal, command):
        self.terminal = terminal
        self.command = command
        self.keys = b""
        self.ended = False

    async def run(self):
        self.terminal.write("ready")
        self.terminal.listen(self)
        why = await self.terminal.until_closed()
        self.ended = True
        return why

    def receive(self, data):
        self.keys += data

    def resize(self):
        pass

    @property
    def typed(self):
        """The text that these keys leave in a field."""
        text = self.keys.decode()
        while (shorter := re.sub("[^\x7f]\x7f", "", text, count=1)) != text:
            text = shorter
        return text


async def is_hung_up(reader):
    async with asyncio.timeout(10):
        with suppress(ConnectionError):
            await reader.read()
    return True
