"""Why one move is worse than another: what the best gains, and what it gives up for that.

Both are changes that a player can picture: who comes home soon, and who has dice in the pool to do
it with. Where no such change is large enough, the rolls on which each move is better are counted.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from ai import odds, roll_tables
from ai.accuracy import ABOUT_EQUAL
from ai.evaluation.forecast import Forecast, forecast
from ai.findings import Change, Choice, Explanation, Measure, Reason
from ddd_tui.engine import Move, Position, Take

_ROLLS_AHEAD = 2
_LEAST_CHANGE = {Measure.COMES_HOME: 0.02, Measure.DICE: 0.2}
"""Less would not show once it is rounded, and would explain little."""
_DIE_WORTH = 0.08
"""Roughly, in chance of winning: a die in the pool, divided by the number of sides."""
_A_ROLL_LATER = 0.75
"""How much a later change counts, when choosing which one to tell."""
_LEAST_GAIN, _LEAST_COST = 0.3, 0.1
"""To be told, a change must be worth this share of what lies between the two moves."""


def explain(position: Position, best: Choice, worse: Choice) -> Explanation:
    loss = best.chance - worse.chance
    home, gift = (odds.comes_home(position, each.move) for each in (best, worse))
    if loss < ABOUT_EQUAL:
        return Explanation(Reason.ABOUT_EQUAL, worse.move)
    if home and position.seating.seat_of(home) == position.mover:
        return Explanation(Reason.MISSES_FINISH, worse.move)
    if gift and gift != home and position.seating.seat_of(gift) != position.mover:
        return Explanation(Reason.GIFT, worse.move)
    if home or gift:
        return Explanation(Reason.LONG_RUN, worse.move)
    changes = sorted(_changes(position, best, worse.move))
    gains = (change for worth, change in reversed(changes) if worth >= _LEAST_GAIN * loss)
    by_rolls = _in_rolls(position, best.move, worse.move)
    gain = next(gains, by_rolls)
    costs = (
        change
        for worth, change in changes
        if -worth >= _LEAST_COST * loss and (change.measure, change.seat) != gain[:2]
    )
    return Explanation(Reason.TRADE, worse.move, gain, next(costs, by_rolls))


def _changes(position: Position, best: Choice, worse: Move) -> Iterator[tuple[float, Change]]:
    """Each with a guess at what it is worth to the mover."""
    sides = range(len(position.seating.sides))
    first = int(isinstance(worse, Take))  # a placement changes the pool before anybody rolls
    both = zip(_forecasts(position, worse), _forecasts(position, best.move), strict=False)
    for rolls, pair in enumerate(both, start=first):
        for seat in sides:
            own, weight = seat == position.mover, _A_ROLL_LATER**rolls
            home = [float(each.home[seat]) for each in pair]
            worths = {Change(Measure.COMES_HOME, seat, home[0], home[1], rolls): own - best.chance}
            if all(each.races.size for each in pair):
                waiting = _unrolled(position, rolls + 1 - first).count(seat)
                dice = [each.mean_dice(seat) - waiting for each in pair]
                a_die = _DIE_WORTH / len(sides) * (1 if own else -1 / (len(sides) - 1))
                worths[Change(Measure.DICE, seat, dice[0], dice[1], rolls)] = a_die
            for change, worth in worths.items():
                if abs(change.best - change.worse) >= _LEAST_CHANGE[change.measure]:
                    yield (change.best - change.worse) * worth * weight, change


@lru_cache(maxsize=2)  # every other move is compared with the best
def _forecasts(position: Position, move: Move) -> tuple[Forecast, ...]:
    return tuple(islice(forecast(position, move), _ROLLS_AHEAD + (not isinstance(move, Take))))


def _unrolled(position: Position, turns: int) -> list[int | None]:
    """The owner of each die that is still to be rolled in round 2, after so many turns."""
    order = position.seating.order
    waiting = order[order.index(position.colour) + turns :] if position.round == 2 else ()
    return [position.seating.seat_of(colour) for colour in waiting] * 2


def _in_rolls(position: Position, best: Move, worse: Move) -> Change:
    hands = [roll_tables.next_to_roll(position, move) for move in (best, worse)]
    assert hands[0]
    assert hands[1]
    assert hands[0].mover is not None
    grids = (roll_tables.by_roll(position, taken) for taken in (hands[0], hands[1]))
    leads = [one - other for one, other in zip(*grids, strict=True)]
    counts = sum(lead <= -ABOUT_EQUAL for lead in leads), sum(lead >= ABOUT_EQUAL for lead in leads)
    return Change(Measure.ROLLS, hands[0].mover, *counts)
