"""Everything about a game that a client may see. The seed is not part of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ddd_tui.bus.problems import Problem
from ddd_tui.engine import (
    Colour,
    Move,
    Player,
    Position,
    Record,
    Roll,
    Step,
    Take,
    apply,
    legal_moves,
)
from ddd_tui.engine.extras import Match
from ddd_tui.engine.forfeits import forfeits, is_called_off, is_settled, winner
from ddd_tui.engine.outcomes import Outcome, outcome
from ddd_tui.engine.rules import steps_to_roll
from ddd_tui.engine.variation import Variation


class Turn(NamedTuple):
    """A completed turn. `forced` means that the roll left one way to place the dice."""

    colour: Colour
    seat: int | None
    outcome: Outcome
    forced: bool

    @classmethod
    def of(cls, before: Position, move: Move) -> "Turn":
        return cls(
            before.colour, before.mover, outcome(before, move), len(legal_moves(before)) == 1
        )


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
    """The seats that are behind everybody, and that the computer plays to the end."""
    seal: str | None = None
    """The hash of the seed; real dice have none."""
    real_dice: bool = False
    aids: bool = False
    """Whether hints and undo are on offer."""
    helped: bool = False
    called_off: bool = False
    would_be_called_off: bool = False
    """Whether resigning now leaves it without a winner."""
    steps: str = ""
    """At a table: all so far, a line each. The position, turns and choices follow from them."""
    unsaved: Problem | None = None
    """At home: why the game is not being saved. It goes on all the same."""
    stalled: Problem | None = None
    """On a server: why the next step cannot be stored. The game and its clocks wait for that."""

    @classmethod
    def of(cls, record: Record) -> "View":
        """Where a record stands, without its turns: enough to name its players and its winner."""
        match = Match(1, (0,) * record.seating.players)
        view = cls(record.position, record.players, (), match, forfeits=forfeits(record))
        return replace(view, called_off=is_called_off(record))

    @classmethod
    def after(cls, variation: Variation) -> "View":
        """With every legal move as a choice, and at no table."""
        position = variation.position
        turns = tuple(
            Turn.of(at, step)
            for at, step in variation.history()
            if not isinstance(step, Take | Roll)
        )
        choices = tuple(outcome(position, move) for move in legal_moves(position))
        match = Match(1, (0,) * position.seating.players)
        return cls(position, variation.players, turns, match, choices)

    @property
    def winner(self) -> int | None:
        """Who has won the game, which after a forfeit may not be who won on the board."""
        won = winner(self.position.seating, self.position.places, self.forfeits)
        return None if self.called_off else won

    @property
    def decided(self) -> bool:
        """Whether its result is known, though places may still be open."""
        return self.winner is not None or self.position.finished or self.conceded

    @property
    def conceded(self) -> bool:
        """Whether forfeits have left nothing to play for, so that the computer finishes it all."""
        if not self.forfeits or self.real_dice:
            return False
        left = set(range(self.position.seating.players)) - self.forfeits
        return len(left) < 2 or not any(self.players[seat].human for seat in left)

    @property
    def races_for_places(self) -> bool:
        """Whether it has a winner, and is still being played for the other places."""
        return self.winner is not None and not (self.position.finished or self.conceded)

    @property
    def covered(self) -> frozenset[int]:
        """People's seats that the computer is playing, for whatever reason."""
        if self.conceded:
            return frozenset(seat for seat, player in enumerate(self.players) if player.human)
        return self.absent | self.handed_over | (frozenset() if self.real_dice else self.forfeits)

    def may_resign(self, seat: int) -> bool:
        """Not once the seat's result is known. With real dice, nobody could roll for it."""
        settled = is_settled(self.position, seat) or seat in self.forfeits
        return not (settled or self.conceded or self.real_dice)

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
