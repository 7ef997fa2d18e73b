"""Safari's engine, on a virtual screen. Playwright cannot drive it, so this speaks WebDriver."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager, suppress

import aiohttp

from scripts.cluster_processes import free_port
from tests.support.server import LOOPBACK


class WebKit:
    def __init__(self, http):
        self._http, self._session = http, "/session"

    async def start(self):
        async with asyncio.timeout(30):
            while True:
                with suppress(aiohttp.ClientConnectionError):
                    answer = await self.ask("", capabilities={})
                    self._session += f"/{answer['sessionId']}"
                    return
                await asyncio.sleep(0.1)

    async def ask(self, path, method="POST", **arguments):
        async with self._http.request(method, self._session + path, json=arguments) as response:
            assert response.ok, await response.text()
            return (await response.json())["value"]

    async def open(self, url):
        await self.ask("/url", url=url)

    async def run(self, script):
        return await self.ask("/execute/sync", script=script, args=[])

    async def until(self, condition):
        for _ in range(400):
            if await self.run(f"return Boolean({condition})"):
                return
            await asyncio.sleep(0.05)
        raise AssertionError(condition)

    async def click(self, selector):
        (element,) = (await self.ask("/element", using="css selector", value=selector)).values()
        await self.ask(f"/element/{element}/click")


@asynccontextmanager
async def webkit(folder):
    port = free_port()
    environ = {"PATH": os.environ["PATH"], "HOME": str(folder), "NO_AT_BRIDGE": "1"}
    driver = await asyncio.create_subprocess_exec(
        *("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"),
        env=environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        stderr=asyncio.subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        async with aiohttp.ClientSession(f"http://{LOOPBACK}:{port}") as http:
            await (browser := WebKit(http)).start()
            yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        await driver.wait()
