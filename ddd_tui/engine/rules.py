"""The rules: which moves are legal, and what a step does."""

from functools import lru_cache
from itertools import combinations, product

from ddd_tui.engine.dice import NUMBERS, Colour, Die, sort_colours, sort_dice
from ddd_tui.engine.errors import Fault, RuleError
from ddd_tui.engine.position import LANES, Lane, Phase, Position
from ddd_tui.engine.steps import Move, Pass, Place, Roll, Start, Step, Take

_WAITING_FOR = {
    Phase.TAKE: Fault.MUST_TAKE,
    Phase.ROLL: Fault.MUST_ROLL,
    Phase.PLACE: Fault.MUST_PLACE,
    Phase.OVER: Fault.GAME_OVER,
}


def legal_moves(position: Position) -> tuple[Move, ...]:
    """Every different move, lane by lane. There is none before a roll or after the end."""
    phase = position.phase
    if phase is Phase.TAKE:
        return _picks(position.pool)
    if phase is not Phase.PLACE:
        return ()
    if position.round == 1:
        free = (number for number in LANES if not position.lane(number).dice)
        return tuple(Start(position.roll[0], number) for number in free)
    return _placements(position) or (Pass(position.roll),)


def possible_rolls(position: Position) -> tuple[Roll, ...]:
    """The equally likely rolls of the dice in hand: 6 for one die, 36 for two."""
    if position.phase is not Phase.ROLL:
        return ()
    hand = position.hand
    return tuple(
        Roll(tuple(map(Die, hand, numbers))) for numbers in product(NUMBERS, repeat=len(hand))
    )


def steps_to_roll(position: Position, dice: tuple[Die, ...]) -> tuple[Take | Roll, ...]:
    """The steps that a turn's dice imply: from round 3 on, they also show what was taken."""
    if position.phase is Phase.TAKE:
        return Take(tuple(die.colour for die in dice)), Roll(dice)
    return (Roll(dice),)


def apply(position: Position, step: Step) -> Position:
    """The position after the step. An illegal step raises `RuleError`."""
    match step:
        case Take():
            return _take(position, step)
        case Roll():
            return _roll(position, step)
        case Start():
            return _start(position, step)
        case Place():
            return _place(position, step)
        case Pass():
            return _pass(position, step)


def advanced(lane: Lane, place: Place) -> Lane:
    return Lane(lane.space + 2, place.dice)


@lru_cache(maxsize=4096)  # which is every pool that there can be
def _picks(pool: tuple[Colour, ...]) -> tuple[Take, ...]:
    return tuple(map(Take, dict.fromkeys(combinations(pool, 2))))


def _placements(position: Position) -> tuple[Place, ...]:
    ways = dict.fromkeys((position.roll, position.roll[::-1]))
    return tuple(
        Place(match, lead, number)
        for number, lane in zip(LANES, position.lanes, strict=True)
        if lane.dice
        for match, lead in ways
        if match.number == lane.dice[-1].number
    )


def _take(position: Position, take: Take) -> Position:
    _expect(position, Phase.TAKE)
    if len(take.colours) != 2:
        raise RuleError(Fault.TWO_DICE)
    for colour in take.colours:
        there = position.pool.count(colour)
        if there < take.colours.count(colour):
            raise RuleError(Fault.ONE_IN_POOL if there else Fault.NONE_IN_POOL, colour=colour)
    return position._replace(taken=take.colours)


def _roll(position: Position, roll: Roll) -> Position:
    _expect(position, Phase.ROLL)
    for die in roll.dice:
        if die.number not in NUMBERS:
            raise RuleError(Fault.BAD_NUMBER, number=die.number)
    if tuple(die.colour for die in roll.dice) != position.hand:
        faults = {1: Fault.ROUND_ONE, 2: Fault.ROUND_TWO}
        fault = faults.get(position.round, Fault.NOT_THE_DICE_TAKEN)
        raise RuleError(fault, colour=position.colour)
    return position._replace(roll=roll.dice)


def _start(position: Position, start: Start) -> Position:
    _expect_rolled(position, start)
    if _lane(position, start.lane).dice:
        raise RuleError(Fault.START_TAKEN, lane=start.lane)
    return _end_turn(_with_lane(position, start.lane, Lane(0, start.dice)), position.pool)


def _place(position: Position, place: Place) -> Position:
    _expect_rolled(position, place)
    lane = _lane(position, place.lane)
    if lane.front is None:
        raise RuleError(Fault.LANE_CLOSED if lane.closed else Fault.LANE_EMPTY, lane=place.lane)
    if place.match.number != lane.front.number:
        if place.lead.number == lane.front.number:
            raise RuleError(Fault.WRONG_WAY_ROUND, move=Place(place.lead, place.match, place.lane))
        raise RuleError(Fault.NO_MATCH, lane=place.lane, number=lane.front.number)

    pool = _pool_without_hand(position) + [die.colour for die in lane.dice]
    lane = advanced(lane, place)
    if lane.space == position.length:
        position = position._replace(places=(*position.places, place.lead.colour))
        pool += position.hand
        lane = lane._replace(dice=())
    return _end_turn(_with_lane(position, place.lane, lane), sort_colours(pool))


def _pass(position: Position, move: Pass) -> Position:
    _expect_rolled(position, move)
    if placements := _placements(position):
        raise RuleError(Fault.CANNOT_PASS, move=placements[0])
    return _end_turn(position, sort_colours([*_pool_without_hand(position), *position.hand]))


def _expect(position: Position, phase: Phase) -> None:
    if position.phase is not phase:
        raise RuleError(_WAITING_FOR[position.phase])


def _expect_rolled(position: Position, move: Start | Place | Pass) -> None:
    _expect(position, Phase.PLACE)
    if position.round == 1 and not isinstance(move, Start):
        raise RuleError(Fault.ROUND_ONE, colour=position.colour)
    if sort_dice(move.dice) != position.roll:
        raise RuleError(Fault.NOT_THE_DICE_ROLLED, roll=" ".join(map(str, position.roll)))


def _lane(position: Position, number: int) -> Lane:
    if number not in LANES:
        raise RuleError(Fault.BAD_LANE, lane=number)
    return position.lane(number)


def _with_lane(position: Position, number: int, lane: Lane) -> Position:
    return position._replace(lanes=(*position.lanes[: number - 1], lane, *position.lanes[number:]))


def _pool_without_hand(position: Position) -> list[Colour]:
    pool = list(position.pool)
    for colour in position.taken:
        pool.remove(colour)
    return pool


def _end_turn(position: Position, pool: tuple[Colour, ...]) -> Position:
    return position._replace(pool=pool, turns=position.turns + 1, taken=(), roll=())
