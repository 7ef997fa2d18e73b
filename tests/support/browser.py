"""Chromium under Playwright, as a desktop or a phone."""

import json
import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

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
ANSWER = """
const go = document.querySelector('#go:not(.idle, [aria-busy])');
if (go) (document.querySelector('[data-pick]') ?? go).click();
return Boolean(go);
"""
TABLET = {"viewport": {"width": 820, "height": 1100}, "is_mobile": True, "has_touch": True}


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
    """A page of the game, with the actions that it has `sent`.

    `faults` has its script's errors, and what its policy has refused.
    """

    def __init__(self, page, has_touch=False):
        self.page, self.has_touch = page, has_touch
        self.faults, self.requests, self.sent = [], [], []
        page.on("websocket", lambda socket: socket.on("framesent", self._note))
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda line: "Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))

    def _note(self, frame):
        if (message := json.loads(frame))["type"] == "act":
            self.sent.append((message["id"], message["text"]))

    def find(self, role, name, **more):
        """A name is the start of what a screen reader would call it."""
        return self.page.get_by_role(role, name=re.compile(f"^{re.escape(name)}"), **more)

    async def press(self, role, name):
        """By a finger if the device has one."""
        control = self.find(role, name).first
        await (control.tap() if self.has_touch else control.click())

    async def text(self):
        return " ".join((await self.page.inner_text("#app")).split())

    async def until(self, words):
        await expect(self.page.locator("body")).to_contain_text(words, timeout=20_000)

    async def at(self, path):
        """Wait for an address that begins so."""
        await self.page.wait_for_function(f"() => location.pathname.startsWith({path!r})")

    async def live(self):
        await self.page.wait_for_selector("html[data-live]", state="attached")

    async def heard(self):
        """What a screen reader has lately been told."""
        return await self.page.locator("#spoken").text_content()

    async def answer(self):
        """Give the plainest answer to whatever the board asks. False if it asks nothing."""
        return await self.page.evaluate(f"() => {{{ANSWER}}}")

    async def asked(self, kind=""):
        """Wait until the board asks for a `pick`, a `place` or anything, and takes taps."""
        asks = f"[data-asks={kind}]" if kind else "[data-asks]"
        await self.page.wait_for_selector(f"#app:not(.fresh):not(:has([aria-busy])) {asks}")

    async def hide(self, hidden=True):
        """Headless Chromium has no tabs to switch between."""
        await self.page.evaluate(
            """(hidden) => {
                Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
                document.dispatchEvent(new Event('visibilitychange'));
            }""",
            hidden,
        )

    async def give_name(self, name):
        await self.find("textbox", "Your name").fill(name)
        await self.page.keyboard.press("Enter")
