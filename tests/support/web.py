"""A client that speaks as the page's script does, and a server for it."""

import asyncio
import html
import json
import re
from contextlib import asynccontextmanager, suppress

import aiohttp

from ddd_tui.web.session import TabSession
from tests.support.lobby import eventually
from tests.support.server import LOOPBACK, server

START = {"type": "start", "trail": ["/"], "fresh": True, "languages": "en"}


def words_in(markup):
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", markup)).split())


class PageClient:
    """The page's end of one WebSocket. `shown` has the latest of each key of the views."""

    def __init__(self, socket):
        self.socket = socket
        self.messages, self.shown, self.html = [], {}, ""
        self.reading = asyncio.create_task(self._read())
        self._sent = 0

    async def until(self, words):
        """In the page, or in any part that has been sent since."""
        await eventually(lambda: words in words_in(self.html), lambda: words_in(self.html))

    async def act(self, id_, text="", **more):
        """Whether it was taken, once it has had its effect."""
        seen = {name: self.shown[name] for name in ("page", "question")}
        return await self.send(
            {"type": "act", "id": id_, "text": text, "typing": False} | seen | more
        )

    async def send(self, message):
        self._sent += 1
        await self.socket.send_json(message)
        await eventually(lambda: self.shown.get("done") == self._sent or self.reading.done())
        return not self.shown.get("refused")

    async def last_word(self):
        """The last message, once the server has hung up."""
        await eventually(self.reading.done, lambda: self.messages)
        return self.messages[-1] if self.messages else None

    async def _read(self):
        async for message in self.socket:
            self.messages.append(message := json.loads(message.data))
            self.shown |= message
            self.html = message.get("body", self.html) + "".join(message.get("parts", {}).values())


def watch_sessions(monkeypatch):
    """Lists the sessions that have shown a page, the latest last. Each is given its `navigator`."""
    sessions, show = [], TabSession._show

    async def noted(session, navigator):
        session.navigator = navigator
        sessions.append(session)
        await show(session, navigator)

    monkeypatch.setattr(TabSession, "_show", noted)
    return sessions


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

    async def open(self, headers=None, at="/", **start):
        """A page that has had its first view, or its refusal."""
        page = PageClient(await self.socket(headers))
        await page.socket.send_json(START | {"trail": [at]} | start)
        await eventually(lambda: "page" in page.shown or page.reading.done())
        return page

    async def member(self, name, headers=None):
        """The cookie of a browser that has given this name, and its page."""
        cookie = {"Cookie": await self.cookie(headers)} | (headers or {})
        page = await self.open(cookie, "/join")
        assert await page.act("name", name)
        return cookie, page


@asynccontextmanager
async def web_server(home, web=None, **limits):
    jar, connector = aiohttp.DummyCookieJar(), aiohttp.TCPConnector(limit=0)
    async with (
        aiohttp.ClientSession(cookie_jar=jar, connector=connector) as http,
        server(home, web=web or {}, **limits) as host,
    ):
        yield WebCallers(host, http)


async def is_hung_up(reader):
    async with asyncio.timeout(10):
        with suppress(ConnectionError):
            await reader.read()
    return True
