"""One game at a table: its steps, what comes next by itself, and what can be taken back."""

from dataclasses import replace

from ddd_tui.bus.view import Turn, View
from ddd_tui.config.setup import has_real_dice, with_name, without_match
from ddd_tui.engine import Move, Position, Record, Roll, Start, Step, Take, apply, legal_moves
from ddd_tui.engine.extras import is_helped, marked_helped, match_before
from ddd_tui.engine.forfeits import (
    Forfeit,
    called_off,
    forfeits,
    is_called_off,
    winner,
    with_forfeit,
)
from ddd_tui.engine.outcomes import outcome
from ddd_tui.engine.record import OUTSIDE_BOT


class Game:
    """A record being played, with every position so far kept for undo."""

    def __init__(self, record: Record) -> None:
        self.real_dice = has_real_dice(record)
        self.helped = is_helped(record)
        self.forfeits = forfeits(record)
        self._called_off = is_called_off(record)
        self._header = replace(record, steps=())
        self._match = match_before(record)
        self._seal = record.seed.seal if record.seed else None
        self._steps: list[Step] = []
        self._written = ""
        self._positions = [record.opening]
        self._turns: list[Turn] = []
        self._moves = legal_moves(record.opening)
        for step in record.steps:
            self.step(step)

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def resigned(self) -> frozenset[int]:
        return forfeits(self._header, Forfeit.RESIGNED)

    @property
    def winner(self) -> int | None:
        won = winner(self.position.seating, self.position.places, self.forfeits)
        return None if self._called_off else won

    @property
    def record(self) -> Record:
        return replace(self._header, steps=tuple(self._steps))

    def step(self, step: Step) -> None:
        """Make a step, or raise `RuleError` and change nothing."""
        before = self.position
        self._positions.append(apply(before, step))
        self._steps.append(step)
        self._written += f"{step}\n"
        if not isinstance(step, Take | Roll):
            forced = len(self._moves) == 1
            self._turns.append(Turn(before.colour, before.mover, outcome(before, step), forced))
        self._moves = legal_moves(self.position)

    def next_by_itself(self) -> Step | None:
        """The step that needs no decision: a roll, a forced move, or a start space."""
        position, seed = self.position, self._header.seed
        if moves := self._moves:
            return None if self._is_decision(position, moves) else moves[0]
        return seed.roll(position) if seed and not position.finished else None

    def mark_helped(self) -> None:
        self.helped = True
        self._header = marked_helped(self._header)

    def forfeit(self, seat: int, why: Forfeit, since: int | None = None) -> None:
        """`since` is the turn from which the computer has been playing the seat, if it has."""
        if seat not in self.forfeits:
            self.forfeits |= {seat}
            turns = self.position.turns if since is None else since
            self._header = with_forfeit(self._header, seat, turns, why)

    def call_off(self) -> None:
        self._called_off = True
        self._header = called_off(self._header)

    def vacate(self, seat: int, name: str) -> None:
        """A match cannot go on without one of its players."""
        self._header = with_name(self._header, seat, name)
        if not self.position.finished:
            self._header = without_match(self._header)
            self._match = match_before(self._header)

    def undo(self, seats: frozenset[int]) -> bool:
        """Go back to the last thing that these seats decided or typed, if there is one."""
        for index in reversed(range(len(self._steps))):
            position, step = self._positions[index], self._steps[index]
            if isinstance(step, Roll) and not self._comes_again(position):
                return False
            typed = self.real_dice and isinstance(step, Roll)
            moves = legal_moves(position)
            if typed or (position.mover in seats and self._is_decision(position, moves)):
                self._moves = moves
                del self._steps[index:], self._positions[index + 1 :], self._turns[position.turns :]
                self._written = "".join(f"{each}\n" for each in self._steps)
                if not typed:
                    self.mark_helped()
                return True
        return False

    def view(
        self,
        absent: frozenset[int] = frozenset(),
        handed_over: frozenset[int] = frozenset(),
        aids: bool = False,
        would_be_called_off: bool = False,
    ) -> View:
        position = self.position
        moves = self._moves if self._is_decision(position, self._moves) else ()
        return View(
            position,
            self._header.players,
            tuple(self._turns),
            self._match.won_by(self.winner),
            choices=tuple(outcome(position, move) for move in moves),
            absent=absent,
            handed_over=handed_over,
            aids=aids,
            forfeits=self.forfeits,
            seal=self._seal,
            real_dice=self.real_dice,
            helped=self.helped,
            called_off=self._called_off,
            would_be_called_off=would_be_called_off,
            steps=self._written,
        )

    def _is_decision(self, position: Position, moves: tuple[Move, ...]) -> bool:
        if len(moves) < 2 or position.mover is None:
            return False
        if not isinstance(moves[0], Start):
            return True
        # The start lane never matters, except that it must agree with a real board.
        # The bot protocol promises outside bots every choice.
        player = self._header.players[position.mover]
        return player.kind == OUTSIDE_BOT or (player.human and self.real_dice)

    def _comes_again(self, position: Position) -> bool:
        """Whether undoing this turn's roll is safe: a roll from before the seed would change."""
        seed = self._header.seed
        return seed is None or position.turns + 1 >= seed.first_turn
