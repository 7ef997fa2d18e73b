"""The way in for a command that names one part of the training."""

from contextlib import suppress
from datetime import date

from ddd_tui.plain.asking import Quit, ToMainMenu
from ddd_tui.plain.training.progress import ladder, report
from ddd_tui.plain.training.puzzles import practice, todays_five
from ddd_tui.plain.training.trainee import Trainee


async def train(player: Trainee, part: str, day: date | None = None) -> bool:
    """Until that part is over, or the player leaves. True if they have asked for the menu."""
    others = {"ladder": ladder, "practice": practice, "progress": report}
    try:
        with suppress(Quit):
            await (todays_five(player, day) if part == "puzzles" else others[part](player))
    except ToMainMenu:
        return True
    return False
