"""The main screens, as text and as a map of their grounds.

After a change that is meant, run with `UPDATE_SNAPSHOTS=1` and read the diff.
"""

import os
from pathlib import Path
from string import ascii_letters

import pytest

from tests.support import tour
from tests.support.screens import opened, strips

pytestmark = pytest.mark.usefixtures("no_workers")
FOLDER = Path(__file__).with_name("snapshots")
DESKTOPS = [(80, 24), (120, 40)]
# The others show the coach's figures, which `test_coach.py` checks, or repeat a layout.
KEPT = {"menu", "new_game", "settings", "rules_placing", "picking", "placing", "gift", "podium"}
KEPT |= {"ladder", "lesson_2"}


def snapshot(app):
    letters, grounds = {}, []
    for strip in strips(app):
        row = ""
        for segment in strip:
            colour = segment.style.bgcolor.name
            row += (
                letters.setdefault(colour, f".{ascii_letters}"[len(letters)]) * segment.cell_length
            )
        grounds.append(row)
    text = [strip.text.rstrip() for strip in strips(app)]
    key = [f"{letter} {colour}" for colour, letter in letters.items()]
    return "\n".join([*text, "", *grounds, "", *key]) + "\n"


@pytest.mark.parametrize(
    ("walk", "last", "size"),
    [
        *((tour.menu_screens, "rules_placing", size) for size in DESKTOPS),
        *((tour.game_screens, "podium", size) for size in DESKTOPS),
        (tour.game_screens, "placing", (43, 36)),
        *((tour.training_screens, "lesson_2", size) for size in [(80, 24), (43, 36)]),
    ],
)
async def test_the_screens_look_as_they_did(walk, last, size):
    async with opened(size=size) as you:
        async for name in walk(you):
            if name in KEPT:
                await you.pilot.pause()
                path = FOLDER / f"{name}-{size[0]}x{size[1]}.txt"
                if os.environ.get("UPDATE_SNAPSHOTS"):
                    path.write_text(snapshot(you.app), encoding="utf-8")
                assert snapshot(you.app) == path.read_text(encoding="utf-8")
            if name == last:
                break
