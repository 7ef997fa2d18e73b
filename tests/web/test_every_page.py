"""Every kind of page and moment, at every shape of screen and in every theme."""

import pytest
from axe_playwright_python.async_playwright import Axe

from ddd_tui.config.settings import THEMES
from tests.support.browser import TABLET
from tests.support.server import needs
from tests.support.web import web_server
from tests.support.web_tour import WALKS, Tour

pytestmark = [needs("chromium"), pytest.mark.asyncio(loop_scope="module")]

# 640 by 360 is a laptop at 200% zoom.
SCREENS = ((320, 568), (568, 320), (390, 664), (640, 360), (820, 1100), (1280, 720), (1920, 1080))
# The widest font that a phone may have, and the one that every machine here has.
STILL = "html { font-family: 'DejaVu Sans' } *, ::before { animation: none !important }"
MISFITS = """() => {
    const misfits = [], page = document.documentElement;
    const name = (each) => each.ariaLabel ?? each.textContent.trim().slice(0, 30);
    const inSight = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    if (page.scrollWidth > page.clientWidth) misfits.push('scrolls sideways');
    if (inSight('.board').length && page.scrollHeight > innerHeight) misfits.push('board scrolls');
    for (const each of inSight('a, button:not([aria-disabled]), summary, select, input')) {
        const { width, height, left, right } = each.getBoundingClientRect();
        if (Math.min(width, height) < 43.5) misfits.push(`${name(each)} is ${width} by ${height}`);
        if (left < -1 || right > page.clientWidth + 1) misfits.push(`${name(each)} is outside`);
        if (each.matches('.button') && each.scrollWidth > each.clientWidth + 1) {
            misfits.push(`${name(each)} is cut`);
        }
    }
    for (const die of inSight('.board .pair:not(.leaves) .die')) {
        const own = die.getBoundingClientRect();
        const all = die.closest('.track').getBoundingClientRect();
        const sides = [own.left - all.left, own.top - all.top, all.right - own.right];
        if (Math.min(...sides, all.bottom - own.bottom) < -1) misfits.push('a die is outside');
    }
    return misfits;
}"""
SERIOUS = """async (options) => (await axe.run(options)).violations
    .filter((each) => ['serious', 'critical'].includes(each.impact))
    .flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.html.slice(0, 90)}`))"""
ONLY_CONTRAST = {"runOnly": ["color-contrast"]}


@pytest.mark.parametrize("walk", WALKS)
async def test_it_fits_every_screen_and_axe_finds_nothing_serious(home, open_tab, sessions, walk):
    found = {}
    async with web_server(home) as site:
        tab = await open_tab(site.url, TABLET, reduced_motion="reduce")
        page = tab.page
        await page.add_style_tag(content=STILL)
        await page.evaluate(Axe().axe_script)
        async for stop in Tour(site, tab, sessions[0]).stops(walk):
            for width, height in SCREENS:
                await page.set_viewport_size({"width": width, "height": height})
                found[stop, width] = await page.evaluate(MISFITS)
                if (width, height) == (390, 664):
                    found[stop, "phone"] = await page.evaluate(SERIOUS, {})
            for number, theme in enumerate(THEMES):
                await page.evaluate(f"document.documentElement.dataset.theme = '{theme}'")
                found[stop, theme] = await page.evaluate(SERIOUS, ONLY_CONTRAST if number else {})
    faults = [f"{where}: {fault}" for where, each in found.items() for fault in each]
    assert not faults, "\n".join(faults)
