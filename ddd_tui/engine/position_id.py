"""A position from round 3 on as one word. `docs/analysis.md` describes its fields."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ddd_tui.engine.dice import DICE_A_COLOUR, NUMBERS, Colour, Die, sort_colours, sort_dice
from ddd_tui.engine.errors import Fault, RuleError
from ddd_tui.engine.notation import quoted, read_colours
from ddd_tui.engine.position import LANES, LENGTHS, PLACES, Lane, Position
from ddd_tui.engine.seating import Seating

FIELDS = ("order", "owners", "length", "lanes", "places", "turn", "roll")
_NONE, _PHANTOM, _NEUTRAL = "x", "f", "n"
_LANE = re.compile(r"([0-9]{1,4})(.*)")
_DIE = re.compile(r"([a-z])([0-9]{1,4})")


def write_position(position: Position) -> str:
    """The ID of a position from round 3 on. Dice that are taken but not rolled are in the pool."""
    if position.round < 3:
        raise RuleError(Fault.NO_ID_YET, number=position.round)
    seating = position.seating
    fields = [
        "".join(seating.order),
        "".join(_owner(seating, colour) for colour in seating.order),
        str(position.length),
        "-".join(f"{ln.space}{_written(ln.dice)}" if ln.dice else _NONE for ln in position.lanes),
        "".join(position.places) or _NONE,
        position.colour,
        _written(position.roll),
    ]
    return ".".join(filter(None, fields))


def read_position(text: str) -> Position:
    """From an ID, or a link that ends in one. It is in round 3. Raises `RuleError`."""
    word = re.sub(r"^.*/position/|(/rolls)?/?([?#].*)?$", "", text.strip().lower()[:1000])
    fields = dict(zip(FIELDS, word.split("."), strict=False))
    if word.count(".") + 1 not in (len(FIELDS) - 1, len(FIELDS)):
        raise RuleError(Fault.NOT_AN_ID, text=quoted(text.strip()))
    seating = read_seating(fields["order"], fields["owners"])
    order = seating.order
    with _field("length"):
        if fields["length"] not in map(str, LENGTHS):
            raise RuleError(Fault.BAD_LENGTH, length=quoted(fields["length"]))
        length = int(fields["length"])
    with _field("lanes"):
        lanes = _lanes(fields["lanes"], length, len(order))
        pool = _left(Counter(order * DICE_A_COLOUR), [die for lane in lanes for die in lane.dice])
    with _field("places"):
        places = _places(fields["places"], order, lanes)
    with _field("turn"):
        turns = turns_before(seating, _mover(fields["turn"], seating))
    with _field("roll"):
        roll = _roll(fields["roll"], pool, places) if "roll" in fields else ()
    taken = tuple(die.colour for die in roll)
    dice = sort_colours(pool.elements())
    return Position(length, seating, lanes, dice, turns, places, taken, roll)


def read_seating(order: str, owners: str) -> Seating:
    """From an ID's first two fields."""
    with _field("order"):
        colours = _order(order)
    with _field("owners"):
        return _seating(colours, owners)


def turns_before(seating: Seating, colour: Colour) -> int:
    """How many turns are complete when this colour moves in round 3."""
    return 2 * len(seating.order) - bool(seating.neutral) + seating.order.index(colour)


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        error.field = name
        raise


def _written(dice: tuple[Die, ...]) -> str:
    return "".join(map(str, dice))


def _owner(seating: Seating, colour: Colour) -> str:
    if colour == seating.neutral:
        return _NEUTRAL
    return _PHANTOM if colour in seating.phantoms else str(seating.owner(colour))


def _order(text: str) -> tuple[Colour, ...]:
    order = read_colours(text)
    if twice := [colour for colour in order if order.count(colour) > 1]:
        raise RuleError(Fault.COLOUR_TWICE, colour=twice[0])
    if len(order) not in (5, 6):
        raise RuleError(Fault.BAD_SEATING)
    return order


def _seating(order: tuple[Colour, ...], owners: str) -> Seating:
    def of(owner: object) -> tuple[Colour, ...]:
        return tuple(c for c, each in zip(order, owners, strict=True) if each == str(owner))

    if len(owners) != len(order) or not re.fullmatch("[0-5fn]+", owners):
        raise RuleError(Fault.BAD_OWNERS, count=len(order))
    seats = tuple(map(of, range(len({*owners} - {_PHANTOM, _NEUTRAL}))))
    if not all(seats) or len(of(_NEUTRAL)) > 1:
        raise RuleError(Fault.BAD_SEATING)
    return Seating(order, seats, of(_PHANTOM), next(iter(of(_NEUTRAL)), None))


def _lanes(text: str, length: int, colours: int) -> tuple[Lane, ...]:
    entries = text.split("-")
    if len(entries) != len(LANES):
        raise RuleError(Fault.SIX_LANES, found=len(entries))
    lanes = [_lane(number, entry, length) for number, entry in zip(LANES, entries, strict=True)]
    if colours < len(LANES):
        if not (empty := [index for index, lane in enumerate(lanes) if lane.closed]):
            raise RuleError(Fault.NO_UNUSED_LANE)
        lanes[empty[-1]] = Lane()
    return tuple(lanes)


def _lane(number: int, entry: str, length: int) -> Lane:
    if entry == _NONE:
        return Lane(length)
    if not (found := _LANE.fullmatch(entry)):
        raise RuleError(Fault.BAD_LANE_ENTRY, lane=number, text=quoted(entry))
    space, dice = int(found[1]), _dice(found[2])
    if space not in range(0, length, 2):
        raise RuleError(Fault.BAD_SPACE, lane=number, space=space, last=length - 2)
    if len(dice) != (2 if space else 1):
        raise RuleError(Fault.DICE_ON_LANE, lane=number, space=space, found=len(dice))
    return Lane(space, dice)


def _dice(text: str) -> tuple[Die, ...]:
    if _DIE.sub("", text):
        raise RuleError(Fault.BAD_DICE, text=quoted(text.upper()))
    dice = tuple(Die(read_colours(colour)[0], int(n)) for colour, n in _DIE.findall(text))
    for die in dice:
        if die.number not in NUMBERS:
            raise RuleError(Fault.BAD_NUMBER, number=die.number)
    return dice


def _left(pool: Counter[Colour], dice: list[Die]) -> Counter[Colour]:
    """The pool without these. A colour that is used up stays in it, with a count of 0."""
    left = pool.copy()
    for colour, _ in dice:
        if colour not in left:
            raise RuleError(Fault.NOT_IN_PLAY, colour=colour)
        if not left[colour]:
            raise RuleError(Fault.FOURTH_DIE, colour=colour)
        left[colour] -= 1
    return left


def _places(text: str, order: tuple[Colour, ...], lanes: tuple[Lane, ...]) -> tuple[Colour, ...]:
    places, closed = () if text == _NONE else read_colours(text), sum(ln.closed for ln in lanes)
    if strangers := [colour for colour in places if colour not in order]:
        raise RuleError(Fault.NOT_IN_PLAY, colour=strangers[0])
    if len(places) != closed or closed > PLACES or not text:
        raise RuleError(Fault.PLACES_AND_LANES, places=len(places), closed=closed)
    return places


def _mover(text: str, seating: Seating) -> Colour:
    if len(colours := read_colours(text)) != 1:
        raise RuleError(Fault.ONE_COLOUR, text=quoted(text.upper()))
    if colours[0] not in seating.order:
        raise RuleError(Fault.NOT_IN_PLAY, colour=colours[0])
    if colours[0] == seating.neutral:
        raise RuleError(Fault.NEUTRAL_HAS_NO_TURN)
    return colours[0]


def _roll(text: str, pool: Counter[Colour], places: tuple[Colour, ...]) -> tuple[Die, ...]:
    if len(places) == PLACES:
        raise RuleError(Fault.GAME_OVER)
    if len(dice := _dice(text)) != 2:
        raise RuleError(Fault.TWO_DICE)
    _left(pool, [*dice])
    return sort_dice(dice)
