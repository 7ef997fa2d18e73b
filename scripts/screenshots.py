"""Make `screenshots/` from the real app: `python -m scripts.screenshots`, in the project's root.

The moments are those that the tests visit, so the pictures cannot drift from the product.
"""

import asyncio
import os
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import pytest
from PIL import Image, ImageDraw, ImageOps

from ai.levels import choose
from ddd_tui.config.settings import Speed
from ddd_tui.engine import Position, Take
from ddd_tui.ui.model.cursors import Asking, Picking
from scripts.pictures import picture
from tests.support import moments, online, tour
from tests.support.browser import Tab, chromium, phone
from tests.support.pages import saved
from tests.support.screens import AppUser, opened, strips
from tests.support.web import watch_sessions, web_server
from tests.support.web_tour import Tour

FOLDER = Path(__file__).parents[1] / "screenshots"
LARGE, SMALL, WALL = (120, 40), (80, 24), (100, 30)
FILMED_TURNS = 5
FRAME_SECONDS = 0.04

Walk = Callable[[AppUser], AsyncIterator[str]]


def save(app: Any, name: str) -> None:
    picture(strips(app)).quantize(256).save(FOLDER / f"{name}.png", optimize=True)


async def photograph(
    walk: Walk, names: dict[str, str], size: tuple[int, int], **settings: Any
) -> None:
    """`names` gives a file's name for each stop of the walk that is wanted."""
    with tempfile.TemporaryDirectory() as os.environ["DDD_TUI_HOME"]:
        async with opened(size=size, **settings) as you:
            async for stop in walk(you):
                await you.pilot.pause(0.2)
                if stop in names:
                    save(you.app, names.pop(stop))
                if not names:
                    break


async def outplaying(you: AppUser) -> AsyncIterator[str]:
    """The end of a long duel, lost to a weaker horse."""

    def lost(position: Position) -> bool:
        return position.finished and position.winner == 1 and position.turns > 50

    await tour.sit(you, moments.game_until(lost, level="ladder2", player="ladder4"))
    await tour.debriefed(you)
    yield "podium"
    await you.choose("review")
    yield "review"


def wins_a_close_race(position: Position) -> bool:
    return bool(position.winner == 0 and len(position.places) == 1 and position.turns > 30)


async def play_on(you: AppUser) -> None:
    """Press the keys for the heuristic's moves, at a person's pace, until the game is won."""
    await you.rest()
    while not isinstance(you.scene.cursor, Asking):
        move = choose("heuristic", you.scene.view.position)
        await asyncio.sleep(0.9)
        if isinstance(move, Take):
            for colour in move.colours:
                await you.press(colour.lower())
                await asyncio.sleep(0.35)
        while not isinstance(cursor := you.scene.cursor, Picking) and cursor.at.move != move:
            await you.press("right" if cursor.at.move.lane == move.lane else "down")
            await asyncio.sleep(0.7)
        await you.play("enter")
    await asyncio.sleep(2)


async def film() -> None:
    """The last turns of a real game, as they are animated."""
    whole = moments.game_until(wins_a_close_race, player="heuristic")
    record = whole.until(whole.position.turns - FILMED_TURNS)
    frames: list[tuple[float, Any]] = []
    with tempfile.TemporaryDirectory() as os.environ["DDD_TUI_HOME"]:
        async with opened(saved(record), LARGE, speed=Speed.NORMAL) as you:
            await you.rest()
            playing = asyncio.create_task(play_on(you))
            while not playing.done():
                if not frames or frames[-1][1] != strips(you.app):
                    frames.append((time.monotonic(), strips(you.app)))
                await asyncio.sleep(FRAME_SECONDS)
            await playing
    ends = [*(at for at, _ in frames[1:]), time.monotonic()]
    durations = [round(1000 * (end - at)) for (at, _), end in zip(frames, ends, strict=True)]
    # One palette for all frames, so that only what changes is stored.
    pictures = [picture(lines) for _, lines in frames]
    palette = pictures[-1].quantize(255)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(FOLDER / "game.gif", save_all=True, append_images=rest, duration=durations, loop=0)


async def on_a_phone() -> None:
    """The moment of `placing.png`, alone and beside that."""
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        sessions = watch_sessions(patch)
        async with web_server(Path(home)) as site, chromium() as browser:
            page = await browser.new_page(**phone(390, 760), color_scheme="dark")
            await page.goto(site.url)
            await (tab := Tab(page)).live()
            await Tour(site, tab, sessions[0]).sit(moments.game_until(moments.placing))
            await tab.asked()
            await page.screenshot(path=FOLDER / "phone.png", animations="disabled")
    terminal, held = Image.open(FOLDER / "placing.png"), Image.open(FOLDER / "phone.png")
    held = ImageOps.expand(ImageOps.contain(held, (terminal.width, terminal.height - 24)), 12)
    both = Image.new("RGBA", (terminal.width + 40 + held.width, terminal.height))
    outline = Image.new("L", held.size)
    ImageDraw.Draw(outline).rounded_rectangle(((0, 0), held.size), 30, 255)
    both.paste(terminal)
    both.paste(held, (terminal.width + 40, 0), outline)
    both.save(FOLDER / "together.png", optimize=True)


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    await photograph(tour.game_screens, {"placing": "placing", "hint": "hint"}, LARGE)
    await photograph(outplaying, {"podium": "podium", "review": "review"}, LARGE)
    await photograph(tour.game_screens, {"placing": "compact"}, SMALL)
    await on_a_phone()
    await photograph(tour.game_screens, {"picking": "light"}, LARGE, theme="light")
    training = {"ladder": "ladder", "verdict_2": "puzzle"}
    await photograph(tour.training_screens, training, LARGE)
    await photograph(tour.analysis_screens, {"compared": "rolls"}, WALL)
    await photograph(tour.menu_screens, {"menu": "menu"}, LARGE)
    await photograph(tour.game_screens, {"placing": "hungarian"}, LARGE, language="hu")
    for name, staged in (("lobby", online.busy_lobby), ("shared-table", online.shared_table)):
        async with staged(LARGE) as you:
            save(you.app, name)
    async with online.at_breakfast(WALL) as you:
        await you.pilot.pause(0.2)
        save(you.app, "news")
    async with online.on_the_wall(WALL) as you:
        save(you.app, "standings")
    await film()


if __name__ == "__main__":
    asyncio.run(main())
