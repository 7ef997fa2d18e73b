"""Why a move is good: one statement that is true of it in its position, as data.

A reason tells what the move does. The ranking comes from the chances, not from the reason.
"Own" dice are those of the mover's seat, and a "rival" is any other side.
"""

from collections.abc import Iterator
from enum import StrEnum, auto

from ddd_tui.engine import Colour, Move, Place, Position, Take, apply, legal_moves


class Reason(StrEnum):
    """The kinds of reason. Each says what it asserts, with its facts' names in back quotes."""

    ONLY_MOVE = auto()
    """There is no other legal move. No facts."""
    ALL_ALIKE = auto()
    """It is round 1, and every start space is as good as any other. No facts."""

    ROLLS_FOR_HOME = auto()
    """A pick. In `rolls` of the 36 rolls an own die can come home, and no pick has more. The
    numbers that finish a lane are `numbers`, a sorted tuple."""
    TAKES_LAST_DIE = auto()
    """A pick of no own dice. It has every die that the rival with `colour` has in the pool."""
    SPENDS_RIVALS = auto()
    """A pick of no own dice. The mover's `count` dice, one or more, stay in the pool."""

    COMES_HOME = auto()
    """The own die of `colour` finishes `lane`, and takes `place` (1 to 3)."""
    HARMLESS_GIFT = auto()
    """The die of `colour` finishes `lane`. No player owns it, so nobody has won yet and the game
    goes on, while another placement would have made a rival player the winner."""
    AVOIDS_GIFT = auto()
    """It finishes no lane, while another move would bring a rival's `colour` home on `lane`."""
    NEXT_CANNOT_FINISH = auto()
    """It leaves `lane` one placement from home with `number` in front, and the side that moves
    next, as `colour`, has no die in the pool."""
    SHARES_NUMBER = auto()
    """It leaves `lane` one placement from home, but its front `number` already finishes `other`
    (a lane), so no more rolls finish than before."""
    KEEPS_FINISH_SHUT = auto()
    """After it no lane is one placement from home, while another move would leave `lane` so."""
    FREES_OWN_DICE = auto()
    """It sends `count` own dice from `lane` to the pool, which is more than it puts there."""

    BEST_CHANCE = auto()
    """None of the above: no other move has a better chance. No facts."""


Facts = dict[str, int | Colour | tuple[int, ...]]
_Found = Iterator[tuple[Reason, Facts]]


def explain(position: Position, best: Move) -> tuple[Reason, Facts]:
    """The first reason, in order of importance, that is true of the position's best move."""
    moves = legal_moves(position)
    if len(moves) == 1:
        return Reason.ONLY_MOVE, {}
    if isinstance(best, Take):
        found = _for_pick(position, best, [move for move in moves if isinstance(move, Take)])
    elif isinstance(best, Place):
        places = [move for move in moves if isinstance(move, Place)]
        finishes = _to_go(position, best.lane) == 1
        found = (_for_finish if finishes else _for_advance)(position, best, places)
    else:
        return Reason.ALL_ALIKE, {}
    return next(found, (Reason.BEST_CHANCE, {}))


def _for_pick(position: Position, pick: Take, picks: list[Take]) -> _Found:
    own = _own(position, *pick.colours)
    numbers = tuple(sorted(set(_finishing(position).values())))
    if numbers and own and own == max(_own(position, *other.colours) for other in picks):
        # An own die comes home when the other die matches.
        rolls = 6 * len(numbers) if own == 1 else 36 - (6 - len(numbers)) ** 2
        yield Reason.ROLLS_FOR_HOME, {"rolls": rolls, "numbers": numbers}
    if own:
        return
    seat_of = position.seating.seat_of
    pool, taken = [*map(seat_of, position.pool)], [*map(seat_of, pick.colours)]
    for colour, seat in zip(pick.colours, taken, strict=True):
        if seat is not None and taken.count(seat) == pool.count(seat):
            yield Reason.TAKES_LAST_DIE, {"colour": colour}
    if count := _own(position, *position.pool):
        yield Reason.SPENDS_RIVALS, {"count": count}


def _for_finish(position: Position, move: Place, moves: list[Place]) -> _Found:
    facts: Facts = {"colour": move.lead.colour, "lane": move.lane}
    if _own(position, move.lead.colour):
        yield Reason.COMES_HOME, facts | {"place": len(position.places) + 1}
    after = apply(position, move)
    winners = {apply(position, other).winner for other in moves} - {None, position.mover}
    if after.winner is None and not after.finished and winners:
        yield Reason.HARMLESS_GIFT, facts


def _for_advance(position: Position, move: Place, moves: list[Place]) -> _Found:
    for other in moves:
        if _to_go(position, other.lane) == 1 and not _own(position, other.lead.colour):
            yield Reason.AVOIDS_GIFT, {"colour": other.lead.colour, "lane": other.lane}
    after = apply(position, move)
    if _to_go(after, move.lane) == 1:
        facts: Facts = {"lane": move.lane, "number": move.lead.number}
        if after.round > 2 and not _own(after, *after.pool):
            yield Reason.NEXT_CANNOT_FINISH, facts | {"colour": after.colour}
        for lane, number in _finishing(position).items():
            if number == move.lead.number:
                yield Reason.SHARES_NUMBER, facts | {"other": lane}
    for other in moves:
        if _to_go(position, other.lane) == 2 and not _finishing(after):
            yield Reason.KEEPS_FINISH_SHUT, {"lane": other.lane}
    freed = _own(position, *(die.colour for die in position.lane(move.lane).dice))
    if freed > _own(position, *position.hand):
        yield Reason.FREES_OWN_DICE, {"count": freed, "lane": move.lane}


def _own(position: Position, *colours: Colour) -> int:
    """How many of these dice are the mover's."""
    return [*map(position.seating.seat_of, colours)].count(position.mover)


def _to_go(position: Position, lane: int) -> int:
    return position.to_go(position.lane(lane))


def _finishing(position: Position) -> dict[int, int]:
    """The front number of each lane that is one placement from home."""
    lanes = enumerate(position.lanes, start=1)
    return {n: lane.front.number for n, lane in lanes if lane.front and position.to_go(lane) == 1}
