"""How the game stands, in sentences: the seats, the lanes, the pool and the score."""

from collections import Counter
from collections.abc import Iterator

from ddd_tui.engine import Colour, Lane
from ddd_tui.engine.position import LANES
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.translator import Translator

_HOW_MANY = {1: "one", 2: "two", 3: "three"}


def seats(narrator: Narrator) -> Iterator[str]:
    say, seating = narrator.say, narrator.view.position.seating
    for seat in seating.lineup:
        colours = dict(zip(("first", "second", "third"), seating.seats[seat], strict=False))
        yield narrator.about(seat, f"plain.plays_{_HOW_MANY[len(colours)]}", **colours)
    for colour in seating.phantoms:
        yield say("plain.phantom", colour=colour)
    if seating.neutral:
        yield say("plain.neutral", colour=seating.neutral)


def board(narrator: Narrator) -> Iterator[str]:
    position = narrator.view.position
    for number, lane in zip(LANES, position.lanes, strict=True):
        yield lane_in_words(narrator.say, number, lane, position.to_go(lane))
    yield from _pool(narrator)


def places(narrator: Narrator) -> Iterator[str]:
    position = narrator.view.position
    for place, colour in enumerate(() if narrator.view.called_off else position.places, start=1):
        name = narrator.name(position.seating.seat_of(colour))
        yield narrator.say(f"standing.place_{place}", colour=colour, name=name)
    if verdict := narrator.verdict():
        yield verdict


def score(narrator: Narrator) -> Iterator[str]:
    """Nothing for a single game."""
    match = narrator.view.match
    if match.target == 1:
        return
    for seat, wins in enumerate(match.wins):
        yield narrator.about(seat, "plain.wins", count=wins)
    over = match.champion is not None
    yield narrator.score() if over else narrator.say("plain.target", count=match.target)


def lane_in_words(say: Translator, number: int, lane: Lane, to_go: int) -> str:
    if lane.front is None:
        return say("plain.lane_closed" if lane.closed else "plain.lane_empty", lane=number)
    return say(
        "plain.lane" if len(lane.dice) == 1 else "plain.lane_pair",
        lane=number,
        colour=lane.front.colour,
        number=lane.front.number,
        behind=lane.dice[0].colour,
        count=to_go,
    )


def _pool(narrator: Narrator) -> Iterator[str]:
    """By owner, since whose dice they are is all that matters. Dice in hand are left out."""
    say, position = narrator.say, narrator.view.position
    pool = Counter(position.pool) - Counter(position.taken)
    yield say("plain.pool", count=pool.total()) if pool else say("plain.pool_empty")
    by_seat: dict[int | None, list[Colour]] = {}
    for colour in pool:
        by_seat.setdefault(position.seating.seat_of(colour), []).append(colour)
    for seat, colours in by_seat.items():
        dice = ", ".join(say("plain.dice", colour=colour, count=pool[colour]) for colour in colours)
        yield narrator.about(seat, "plain.pool_share", dice=dice)
