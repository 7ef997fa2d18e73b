"""A game's result, split into the start, the luck of the rolls and everyone's errors.

`review` judges a slice of a record's steps, so that worker processes can share a game and report
progress, and `join` makes a `Review` of the slices. For each seat,

    start + luck + errors + remainder = end

The remainder arises because an estimate changes when the search goes one turn deeper. In a solved
game it is only rounding.
"""

from collections.abc import Iterable
from itertools import islice

from ai.accuracy import counts
from ai.chances import chances, is_exact, luck
from ai.evaluation import judgement
from ai.evaluation.races import WIN
from ai.findings import Account, BySeat, Decision, Judged, Review
from ddd_tui.engine import Move, Position, Record, Roll, Step, Take, apply, legal_moves


def review(record: Record, start: int = 0, stop: int | None = None) -> tuple[Judged, ...]:
    """Judge `record.steps[start:stop]`."""
    history = islice(enumerate(record.history()), start, stop)
    last = len(record.steps) - 1
    return tuple(_judge(n, position, step, n == last) for n, (position, step) in history)


def counted_decisions(record: Record) -> tuple[Decision, ...]:
    """Only those that count for accuracy. It takes a fraction of a whole review's time."""
    graded = (
        _grade(number, position, step)[1]
        for number, (position, step) in enumerate(record.history())
        if counts(position) and not isinstance(step, Roll) and _is_choice(position)
    )
    return tuple(filter(None, graded))


def join(record: Record, slices: Iterable[Iterable[Judged]]) -> Review:
    """The review from slices that cover every step once, in any order."""
    steps = sorted((step for part in slices for step in part), key=lambda step: step.number)
    if [step.number for step in steps] != list(range(len(record.steps))):
        raise ValueError("the slices do not cover each step once")
    decisions = tuple(step.decision for step in steps if step.decision)
    line = [chances(record.opening), *(step.after for step in steps if step.after)]
    seats = []
    for seat, (start, end) in enumerate(zip(line[0], line[-1], strict=True)):
        lucky = sum((step.luck[seat] for step in steps), 0.0)
        errors = sum((step.error[seat] for step in steps), 0.0)
        loss = sum((decision.loss for decision in decisions if decision.seat == seat), 0.0)
        seats.append(Account(start, lucky, loss, errors, end - start - lucky - errors, end))
    chart = tuple(line[: record.position.turns + 1])
    return Review(decisions, tuple(seats), chart, is_exact(record.opening))


def _judge(number: int, position: Position, step: Step, is_last: bool) -> Judged:
    lucky = error = (0.0,) * position.seating.players
    decision = None
    if isinstance(step, Roll):
        lucky = luck(position, step)
    elif _is_choice(position):
        error, decision = _grade(number, position, step)
    charted = is_last or not isinstance(step, Take | Roll)
    after = chances(apply(position, step)) if charted else None
    return Judged(number, lucky, error, decision, after)


def _is_choice(position: Position) -> bool:
    return position.round > 1 and len(legal_moves(position)) > 1


def _grade(number: int, position: Position, played: Move) -> tuple[BySeat, Decision | None]:
    moves, outlooks = legal_moves(position), judgement.by_move(position)
    worth = outlooks[judgement.aim(position), position.mover]
    made = moves.index(played)
    best = int(worth.argmax()) if worth.max() > worth[made] else made
    before = chances(position)
    error = tuple(float(outlooks[WIN, seat, made]) - chance for seat, chance in enumerate(before))
    seat = position.seating.owner(position.colour)
    if seat is None:
        return error, None
    loss = 0.0 if best == made else abs(error[seat])
    wins = outlooks[WIN, seat].astype(float)
    at_stake = float(wins.max() - wins.mean())
    turn = position.turns + 1
    return error, Decision(turn, seat, position, played, moves[best], loss, at_stake, number)
