"""Why one move is worse than another: what it changes, in odds worked out from the position.

Only a change for the worse is ever given, so a reason points the same way as the chances.
Odds of finishing that a player can count on the board come first, then those of the next few
turns. Far from the finish, what changes is who will have dice in the pool.
"""

from collections.abc import Iterator
from itertools import islice

from ai import odds
from ai.accuracy import ABOUT_EQUAL
from ai.evaluation.forecast import Forecast, forecast
from ai.findings import Choice, Explanation, Facts, Reason, is_certain
from ai.turn_order import TurnOrder
from ddd_tui.engine import Move, Place, Position, Take, apply

_FORECAST_TURNS = 3
_LEAST_CHANGE = 0.015
"""Smaller changes in the odds could be rounded away, and would explain little."""
_LEAST_SHARE = 0.4
"""A change in the odds must be at least this share of the chance that is given away."""
_DICE_WORTH = 0.2
"""How much the odds of having dice in the pool count, beside those of finishing."""
_A_TURN_LATER = 0.6
"""How much the odds of a later roll count, when choosing which change to tell."""

_Found = Iterator[tuple[float, Reason, Facts]]
"""Candidates, each with the size of its change."""


def explain(position: Position, best: Choice, worse: Choice) -> Explanation:
    """`Reason` says what each answer asserts."""
    loss = best.chance - worse.chance
    if loss < ABOUT_EQUAL:
        return Explanation(Reason.ABOUT_EQUAL, {}, worse.move)
    chances: Facts = {"odds": worse.chance, "best_odds": best.chance}
    if found := _at_the_finish(position, best.move, worse.move):
        return Explanation(found[0], found[1] | chances, worse.move)
    if odds.comes_home(position, best.move) is None:
        least = max(_LEAST_CHANGE, _LEAST_SHARE * loss)
        changes = _changes(position, best.move, worse.move)
        for _, reason, facts in (each for each in changes if each[0] >= least):
            return Explanation(reason, facts, worse.move)
    return Explanation(Reason.LONG_RUN, chances, worse.move)


def _at_the_finish(position: Position, best: Move, worse: Move) -> tuple[Reason, Facts] | None:
    if not (isinstance(best, Place) and isinstance(worse, Place)):
        return None
    home, gift = odds.comes_home(position, best), odds.comes_home(position, worse)
    if home and position.seating.seat_of(home) == position.mover:
        return Reason.MISSES_FINISH, {"colour": home, "lane": best.lane}
    if gift and gift != home:
        return Reason.GIFT, {"colour": gift, "lane": worse.lane}
    return None


def _changes(position: Position, best: Move, worse: Move) -> _Found:
    """From the easiest to see to the hardest. A forecast is made only if it is asked for."""
    countable = (_in_picks if isinstance(best, Take) else _in_placements)(position, best, worse)
    yield _largest(countable)
    turn_order, forecasts = TurnOrder.of(position), []
    both = zip(forecast(position, best), forecast(position, worse), strict=False)
    for turns, pair in enumerate(islice(both, _FORECAST_TURNS), start=1):
        forecasts.append(pair)
        yield _largest(_in_finishes(turn_order.mover, *pair), turns=turns)
    in_dice = [
        _largest(_in_dice(turn_order, _unrolled(position, turns), *pair), turns=turns)
        for turns, pair in enumerate(forecasts, start=1)
    ]
    # After two turns the next player has been at the pool, so that is the one to tell first.
    # But what is certain by then can be seen on the board at once.
    if in_dice[1:] and not is_certain(in_dice[1][2]):
        in_dice[:2] = in_dice[1::-1]
    yield from in_dice


def _unrolled(position: Position, turns: int) -> list[int | None]:
    """The owner of each die that is still to be rolled in round 2, after so many turns."""
    order = position.seating.order
    waiting = order[order.index(position.colour) + turns :] if position.round == 2 else ()
    return [position.seating.seat_of(colour) for colour in waiting] * 2


def _largest(candidates: _Found, **more: int) -> tuple[float, Reason, Facts]:
    change, reason, facts = max(candidates, key=lambda each: each[0])
    return change, reason, {**facts, **more}


def _in_picks(position: Position, best: Move, worse: Move) -> _Found:
    assert isinstance(best, Take)
    assert isinstance(worse, Take)
    owned = (odds.owned(position, position.mover, pick.colours) for pick in (worse, best))
    now, otherwise = (odds.finish_odds(position, dice) for dice in owned)
    facts: Facts = {"odds": now, "best_odds": otherwise}
    yield otherwise - now, Reason.OWN_ROLL, facts | {"numbers": odds.finishing_numbers(position)}


def _in_placements(position: Position, best: Move, worse: Move) -> _Found:
    ends = apply(position, worse), apply(position, best)
    numbers, best_numbers = map(odds.finishing_numbers, ends)

    def rolling(seat: int | None) -> tuple[float, Facts]:
        dice, best_dice = (odds.spare(end, seat) for end in ends)
        # In round 2 everybody rolls two of their own.
        usable = (2, 2) if ends[0].round == 2 and seat == ends[0].mover else (dice, best_dice)
        now, otherwise = map(odds.finish_odds, ends, usable)
        facts: Facts = {"odds": now, "best_odds": otherwise, "dice": dice, "best_dice": best_dice}
        return now - otherwise, facts | {"numbers": numbers}

    rise, facts = rolling(ends[0].mover)
    yield rise, Reason.THEIR_ROLL if len(numbers) > len(best_numbers) else Reason.THEIR_DICE, facts
    rise, facts = rolling(position.mover)
    if numbers and len(numbers) >= len(best_numbers):  # so it is the dice that differ
        yield -rise * _A_TURN_LATER, Reason.OWN_NEXT_ROLL, facts


def _in_finishes(own: int, best: Forecast, worse: Forecast) -> _Found:
    mine, best_mine = float(worse.home[own]), float(best.home[own])
    theirs, best_theirs = float(worse.home.sum()) - mine, float(best.home.sum()) - best_mine
    yield best_mine - mine, Reason.YOU_FINISH, {"odds": mine, "best_odds": best_mine}
    yield theirs - best_theirs, Reason.THEY_FINISH, {"odds": theirs, "best_odds": best_theirs}


def _in_dice(
    turn_order: TurnOrder, unrolled: list[int | None], best: Forecast, worse: Forecast
) -> _Found:
    own, following = turn_order.queue[:2]
    for side, sign, reason in (
        (own, -1, Reason.OWN_DICE_LATER),
        (following, 1, Reason.THEIR_DICE_LATER),
    ):
        waiting = unrolled.count(side)
        for dice in range(waiting + 1, int(max(best.races.spare.max(initial=0), waiting + 2)) + 1):
            now, otherwise = (each.odds_of_dice(side, dice) for each in (worse, best))
            # The first two dice matter most, since no more can be rolled.
            change = sign * (now - otherwise) * _DICE_WORTH / max(dice - 1, 1) ** 0.5
            yield change, reason, {"odds": now, "best_odds": otherwise, "dice": dice - waiting}
