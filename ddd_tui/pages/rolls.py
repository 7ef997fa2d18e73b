"""For a player who doubts the dice: every seat's rolls, and the seal on the game's seed."""

from collections import Counter

from ddd_tui.bus.view import View
from ddd_tui.engine import Pass, Take
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Lineup
from ddd_tui.pages.blocks.game import Moment, Rolls
from ddd_tui.pages.page import Page
from ddd_tui.pages.stored import last_moment, stored_game
from ddd_tui.pages.user import User
from ddd_tui.pages.view import PageView


async def rolls(user: User, key: str = "") -> Page:
    moment = await last_moment(user, await stored_game(user, key))
    return RollsPage(user, address_of("rolls", key), moment)


class RollsPage(Page):
    def __init__(self, user: User, address: str, moment: Moment) -> None:
        super().__init__(user)
        self.address, self._moment = address, moment

    def view(self) -> PageView:
        say, view, folder = self.say, self._moment.view, self.user.records_folder
        counts = tuple(rolls_of(view, seat) for seat in range(len(view.position.seating.sides)))
        check = f"{say('dice.check')} {say('dice.folder', path=folder) if folder else ''}".strip()
        block = Rolls(self._moment, counts, check if view.seal else say("dice.unsealed"))
        return PageView(say("dice.title"), (Lineup(), block))


def rolls_of(view: View, seat: int) -> tuple[tuple[int, ...], int]:
    """How often the seat rolled each number, and how often it had to pass."""
    moves = [turn.outcome.move for turn in view.turns if turn.seat == seat]
    rolled = Counter(
        die.number for move in moves if not isinstance(move, Take) for die in move.dice
    )
    return tuple(rolled[n] for n in NUMBERS), sum(isinstance(move, Pass) for move in moves)
