"""The pages of the rules, and the positions that are drawn on them."""

from typing import NamedTuple

from ddd_tui.engine import Colour, Die, Lane, Position, Seating, read_step
from ddd_tui.engine.dice import COLOURS, sort_colours, sort_dice
from ddd_tui.engine.outcomes import Outcome, outcome
from ddd_tui.engine.position import LANES
from ddd_tui.engine.steps import Place


class Example(NamedTuple):
    """Lanes written as `space dice`, and a placement to preview on them."""

    lanes: tuple[str, ...]
    move: str = ""

    @property
    def position(self) -> Position:
        lanes = [_lane(text) for text in self.lanes] + [Lane()] * (len(LANES) - len(self.lanes))
        opening = Position.opening(Seating.standard(2))
        return opening._replace(lanes=tuple(lanes), turns=2 * len(COLOURS))

    @property
    def preview(self) -> Outcome | None:
        """Worked out by the engine, so that a picture cannot show an illegal move."""
        if not self.move:
            return None
        move = read_step(self.move)
        assert isinstance(move, Place)
        hand = sort_colours(die.colour for die in move.dice)
        rolled = self.position._replace(pool=hand, taken=hand, roll=sort_dice(move.dice))
        return outcome(rolled, move)


class RulePage(NamedTuple):
    """One page of the rules.

    Its messages are `rules.<name>` for the title, then `_1`, `_2`... and `_ruling_1`...
    """

    name: str
    paragraphs: int
    rulings: int = 0
    example: Example | None = None


PAGES = (
    RulePage("idea", 3, 1, Example(("4 G3 R5", "8 B2 Y6"))),
    RulePage("opening", 3, 2, Example(("0 R3", "0 B5"), "R5 R4 @2")),
    RulePage("placing", 3, 0, Example(("2 G1 G4", "4 P3 O6"), "Y4 R5 @1")),
    RulePage("choices", 1, 3, Example(("2 G1 G4", "10 G2 B5"), "R5 Y4 @2")),
    RulePage("finishing", 2, 3, Example(("6 B2 P6", "10 G2 B5"), "Y5 R2 @2")),
    RulePage("seats", 3, 4),
)


def _lane(text: str) -> Lane:
    space, *dice = text.split()
    return Lane(int(space), tuple(Die(Colour(die[0]), int(die[1])) for die in dice))
