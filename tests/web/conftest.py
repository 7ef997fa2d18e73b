import pytest
import pytest_asyncio

from tests.support.browser import Tab, chromium
from tests.support.web import watch_sessions, web_server


@pytest.fixture
def sessions(monkeypatch):
    return watch_sessions(monkeypatch)


@pytest.fixture
async def site(home):
    async with web_server(home) as callers:
        yield callers


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as running:
        yield running


@pytest_asyncio.fixture(loop_scope="module")
async def open_tab(browser):
    """Opens an address as a new visitor. No page may fail, or ask anything of another site."""
    tabs = {}

    async def opened(url, device, live=True, **options):
        context = await browser.new_context(**device, **options)
        tab = Tab(await context.new_page(), device.get("has_touch"))
        tabs[tab] = "/".join(url.split("/")[:3])
        await tab.page.goto(url)
        if live:
            await tab.live()
        return tab

    yield opened
    for tab, site in tabs.items():
        await tab.page.context.close()
        assert tab.faults == []
        assert [url for url in tab.requests if not url.startswith(f"{site}/")] == []
