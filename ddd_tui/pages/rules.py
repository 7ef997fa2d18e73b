"""The rules, with a picture for each that the engine has checked."""

from typing import NamedTuple

from ddd_tui.engine import Colour, Die, Lane, Place, Position, Seating, read_step
from ddd_tui.engine.dice import COLOURS, sort_colours, sort_dice
from ddd_tui.engine.outcomes import Outcome, outcome
from ddd_tui.engine.position import LANES
from ddd_tui.pages.blocks.common import Chapter, RuleBook
from ddd_tui.pages.page import Page
from ddd_tui.pages.view import PageView


class Rule(NamedTuple):
    """Its messages are `rules.<name>` for the title, then `_1`, `_2`... and `_ruling_1`..."""

    name: str
    paragraphs: int
    rulings: int
    lanes: tuple[str, ...] = ()
    """Of its example, each written as `space dice`."""
    move: str = ""
    """A placement to preview on them."""


RULES = (
    Rule("idea", 3, 1, ("4 G3 R5", "8 B2 Y6")),
    Rule("opening", 3, 2, ("0 R3", "0 B5"), "R5 R4 @2"),
    Rule("placing", 3, 0, ("2 G1 G4", "4 P3 O6"), "Y4 R5 @1"),
    Rule("choices", 1, 3, ("2 G1 G4", "10 G2 B5"), "R5 Y4 @2"),
    Rule("finishing", 2, 3, ("6 B2 P6", "10 G2 B5"), "Y5 R2 @2"),
    Rule("seats", 3, 4),
)


class RulesPage(Page):
    address = "/rules"

    def view(self) -> PageView:
        return PageView(self.say("menu.rules"), (RuleBook(tuple(map(self._chapter, RULES))),))

    def _chapter(self, rule: Rule) -> Chapter:
        say, position = self.say, _position(rule.lanes) if rule.lanes else None
        return Chapter(
            say(f"rules.{rule.name}"),
            tuple(say(f"rules.{rule.name}_{n + 1}") for n in range(rule.paragraphs)),
            tuple(say(f"rules.{rule.name}_ruling_{n + 1}") for n in range(rule.rulings)),
            len(rule.lanes),
            position,
            _preview(position, rule.move) if position and rule.move else None,
        )


def _position(written: tuple[str, ...]) -> Position:
    lanes = [
        Lane(int(space), tuple(Die(Colour(die[0]), int(die[1])) for die in dice))
        for space, *dice in map(str.split, written)
    ]
    lanes += [Lane()] * (len(LANES) - len(lanes))
    opening = Position.opening(Seating.standard(2))
    return opening._replace(lanes=tuple(lanes), turns=2 * len(COLOURS))


def _preview(position: Position, written: str) -> Outcome:
    move = read_step(written)
    assert isinstance(move, Place)
    hand = sort_colours(die.colour for die in move.dice)
    return outcome(position._replace(pool=hand, taken=hand, roll=sort_dice(move.dice)), move)
