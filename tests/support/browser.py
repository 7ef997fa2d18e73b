"""Chromium under Playwright, as a desktop or a phone."""

import asyncio
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.server import LOOPBACK

HOST_NAME = "derby.test"  # unlike loopback's own names, a browser takes it for an insecure site
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-3d-apis",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOST_NAME} {LOOPBACK}, MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
)
_LOOKING_SECONDS = 0.5  # the app ignores a tap that comes before anybody could have read
_ROWS = "[...document.querySelectorAll('.xterm-rows > div')].map((row) => row.textContent)"


def phone(width=390, height=664):
    size = {"width": width, "height": height}
    return {"viewport": size, "device_scale_factor": 2, "is_mobile": True, "has_touch": True}


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        program = shutil.which("chromium")
        async with await playwright.chromium.launch(
            executable_path=program, args=_QUIET
        ) as browser:
            yield browser


class Tab:
    """A page of the game. `faults` has its script's errors, and what its policy has refused."""

    def __init__(self, page):
        self.page = page
        self.faults, self.requests = [], []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda line: "Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))

    async def lines(self):
        return [row.replace("\xa0", " ") for row in await self.page.evaluate(_ROWS)]

    async def text(self):
        return " ".join(" ".join(await self.lines()).split())

    async def until(self, wanted):
        """Words, or a test of the terminal's text. Gives that text."""
        for _ in range(500):
            text = await self.text()
            if wanted(text) if callable(wanted) else wanted in text:
                return text
            await asyncio.sleep(0.04)
        card = await self.page.text_content("#card p")
        raise AssertionError("\n".join([f"waited in vain for {wanted}", card, *await self.lines()]))

    async def until_state(self, state):
        await self.page.wait_for_selector(f"body[data-state={state}]", state="attached")

    async def place_of(self, words):
        """In the window: the middle of the first cell of the last line that has these words."""
        await self.until(words)
        lines = await self.lines()
        row = max(index for index, line in enumerate(lines) if words in line)
        cells = await self.page.locator(".xterm-screen").bounding_box()
        height = cells["height"] / len(lines)
        width = await self.page.evaluate(
            """() => {
                const span = document.querySelector('.xterm-rows span');
                return span.getBoundingClientRect().width / span.textContent.length;
            }"""
        )
        column = lines[row].index(words)
        return cells["x"] + (column + 0.5) * width, cells["y"] + (row + 0.5) * height

    async def tap(self, words):
        await self.until(words)
        await asyncio.sleep(_LOOKING_SECONDS)
        await self.page.touchscreen.tap(*await self.place_of(words))

    async def click(self, words):
        """The mouse travels there, or the app would take it for a finger."""
        place = await self.place_of(words)
        await self.page.mouse.move(*place, steps=5)
        await self.page.mouse.click(*place)
