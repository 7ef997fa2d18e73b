"""Everything about a game that a client may see. The seed is not part of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ddd_tui.bus.problems import Problem
from ddd_tui.engine import Colour, Player, Position, Record, Step, Take, apply
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.engine.rules import steps_to_roll


class Turn(NamedTuple):
    """A completed turn. `forced` means that the roll left one way to place the dice."""

    colour: Colour
    seat: int | None
    outcome: Outcome
    forced: bool


class Match(NamedTuple):
    """The running score, by seat. A single game is a match to one win."""

    target: int
    wins: tuple[int, ...]

    @property
    def champion(self) -> int | None:
        return next((seat for seat, wins in enumerate(self.wins) if wins >= self.target), None)

    def won_by(self, winner: int | None) -> "Match":
        return self._replace(wins=tuple(n + (seat == winner) for seat, n in enumerate(self.wins)))


@dataclass(frozen=True, slots=True)
class View:
    position: Position
    players: tuple[Player, ...]
    turns: tuple[Turn, ...]
    match: Match
    """Counts this game as soon as it has a winner."""
    choices: tuple[Outcome, ...] = ()
    """What the seat to move is being asked to choose from. Empty when nobody is asked."""
    absent: frozenset[int] = frozenset()
    """People's seats that the computer plays because their time ran out, until they are back."""
    handed_over: frozenset[int] = frozenset()
    """People's seats that they have asked the computer to finish."""
    forfeits: frozenset[int] = frozenset()
    seal: str | None = None
    """The hash of the seed; real dice have none."""
    real_dice: bool = False
    aids: bool = False
    """Whether hints and undo are on offer."""
    helped: bool = False
    unsaved: Problem | None = None

    @classmethod
    def of(cls, record: Record) -> "View":
        """Where a record stands, without its turns: enough to name its players and its winner."""
        return cls(record.position, record.players, (), Match(1, (0,) * record.seating.players))

    @property
    def covered(self) -> frozenset[int]:
        """People's seats that the computer is playing, for either reason."""
        return self.absent | self.handed_over

    @property
    def record(self) -> Record:
        """The game so far, as any spectator could have written it down."""
        position = self.position
        record = Record(position.seating, self.players, position.length)
        steps: list[Step] = []
        replayed = record.opening
        for turn in self.turns:
            assert not isinstance(turn.outcome.move, Take)
            for step in (*steps_to_roll(replayed, turn.outcome.move.dice), turn.outcome.move):
                replayed = apply(replayed, step)
                steps.append(step)
        if position.roll:
            steps += steps_to_roll(replayed, position.roll)
        return replace(record, steps=tuple(steps))

    def asks(self, seats: frozenset[int]) -> bool:
        """Whether the game is waiting for a decision from one of these seats."""
        return bool(self.choices) and self.position.mover in seats - self.covered
