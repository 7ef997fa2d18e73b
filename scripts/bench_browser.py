"""A first visit by a real Chromium, as a phone far from the server.

python -m scripts.bench_browser [--round-trip 600] [--visits 5]
"""

import argparse
import asyncio
from contextlib import suppress
from statistics import median
from time import perf_counter

from scripts.bench_server_hosts import LOOPBACK, started
from tests.support.browser import Tab, chromium, phone

# From a tap to the end of the first frame after it, if that frame shows a difference.
_TIME_TAPS = """
self.taps = [];
addEventListener('click', ({ target, timeStamp }) => requestAnimationFrame(() => setTimeout(() => {
    const shows = target.closest('[aria-busy], .chosen') || !target.isConnected;
    taps.push(shows ? performance.now() - timeStamp : Infinity);
})), true);
"""


class SlowNetwork:
    """Passes bytes on after half a round trip. A new connection takes a whole one more."""

    def __init__(self, port: int, round_trip: float) -> None:
        self.bytes = 0
        self._port, self._round_trip = port, round_trip

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.sleep(self._round_trip)
            far_reader, far_writer = await asyncio.open_connection(LOOPBACK, self._port)
            await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        later = asyncio.get_running_loop().call_later
        while data := await reader.read(1 << 16):
            self.bytes += len(data)
            later(self._round_trip / 2, writer.write, data)
        later(self._round_trip / 2, writer.close)


async def visit(browser, network: SlowNetwork, url: str) -> dict[str, float]:
    async with await browser.new_context(**phone()) as context:
        tab, network.bytes = Tab(await context.new_page(), has_touch=True), 0
        await tab.page.add_init_script(_TIME_TAPS)
        began = perf_counter()
        await tab.page.goto(url)
        await tab.live()
        figures = {"connected, ms": 1000 * (perf_counter() - began), "KB": network.bytes / 1000}
        figures["menu painted, ms"] = await tab.page.evaluate(
            "performance.getEntriesByName('first-contentful-paint')[0].startTime"
        )
        await tab.press("button", "Quick game")
        await tab.asked("place")
        await tab.page.tap(".lane.open:not(.chosen), .lane.open:only-of-type >> nth=0")
        await tab.page.tap("#go")
        await tab.page.wait_for_function("() => taps.length === 3")
        return figures | {"slowest tap, ms": await tab.page.evaluate("Math.max(...taps)")}


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--round-trip", type=int, default=600, choices=range(2001), metavar="MS")
    parser.add_argument("--visits", type=int, default=5, choices=range(1, 101), metavar="N")
    args = parser.parse_args()
    with started("web") as host:
        network = SlowNetwork(int(host.url.split(":")[2].strip("/")), args.round_trip / 1000)
        async with (
            await asyncio.start_server(network.carry, LOOPBACK) as far,
            chromium() as browser,
        ):
            url = f"http://{LOOPBACK}:{far.sockets[0].getsockname()[1]}"
            visits = [await visit(browser, network, url) for _ in range(args.visits)]
    for name in visits[0]:
        figures = [each[name] for each in visits]
        print(f"{name}: median {median(figures):.0f}, most {max(figures):.0f}")


if __name__ == "__main__":
    asyncio.run(main())
