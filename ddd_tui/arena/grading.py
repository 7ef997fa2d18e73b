"""The bots' accuracy, and their costliest mistakes."""

from fractions import Fraction
from typing import NamedTuple

from ai.accuracy import ROUNDING, Stakes
from ai.findings import stakes_of
from ddd_tui.engine import Record, write_position

_MISTAKES_KEPT = 5


class BotMistake(NamedTuple):
    """Under the names that they have in the JSON."""

    position: str
    played: str
    best: str
    loss: float


class BotGrade(NamedTuple):
    """Of one seat, over any number of games."""

    given_away: Fraction = Fraction()
    at_stake: Fraction = Fraction()
    """These two are summed exactly, so that it does not matter which job was first."""
    mistakes: tuple[BotMistake, ...] = ()

    @property
    def accuracy(self) -> float | None:
        return Stakes(float(self.given_away), float(self.at_stake)).accuracy

    def joined(self, other: "BotGrade") -> "BotGrade":
        mistakes = sorted({*self.mistakes, *other.mistakes}, key=lambda each: (-each.loss, each))
        sums = self.given_away + other.given_away, self.at_stake + other.at_stake
        return BotGrade(*sums, tuple(mistakes[:_MISTAKES_KEPT]))


def grades(record: Record) -> tuple[BotGrade, ...]:
    """By seat."""
    from ai.review import (
        counted_decisions,  # it imports numpy, which an arena otherwise may not need
    )

    decisions = counted_decisions(record)

    def grade(seat: int) -> BotGrade:
        mistakes = tuple(
            BotMistake(write_position(each.position), str(each.played), str(each.best), each.loss)
            for each in decisions
            if each.seat == seat and each.loss > ROUNDING
        )
        given_away, at_stake = map(Fraction, stakes_of(decisions, seat))
        return BotGrade(given_away, at_stake, mistakes)

    return tuple(map(grade, range(record.seating.players)))
