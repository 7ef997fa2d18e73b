"""How long each thing that happens stays on the screen, at normal speed."""

from collections.abc import Iterator
from itertools import pairwise

from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.bus.view import View
from ddd_tui.config.settings import Speed
from ddd_tui.engine import Die, Place, Position, Start
from ddd_tui.pages.blocks.game import Beat, Moving, is_near

_STRETCH = {Speed.OFF: 0.0, Speed.FAST: 0.5, Speed.NORMAL: 1.0, Speed.SLOW: 2.0}
_TUMBLE_FRAME, _SLIDE_FRAME, _CHEER_FRAME = 0.06, 0.035, 0.08
_READING = 2.5  # a sentence that has to be read, whatever the speed
_WATCHING = 0.5  # without animation, a game of bots would be over before it was seen
_USUAL_TURN = 0.55  # the longest of another's turn, if it has all the time that it wants
_OTHERS = 0.8  # what all the turns between two of the player's own have to share


def beats(update: Updated, before: View | None, seats: frozenset[int], speed: Speed) -> list[Beat]:
    """The animations and pauses in which an update is shown to whoever plays `seats`."""
    view, stretch = update.view, _STRETCH[speed]
    if update.happened is Happened.ROLLED:
        paced = list(_rolling(view, seats))
    elif update.happened is Happened.MOVED:
        paced = list(_moving(view, before, seats))
    else:
        return []
    paced = [beat._replace(seconds=beat.seconds * stretch) for beat in paced if stretch]
    if update.happened is Happened.MOVED:
        if _needs_explaining(view):
            paced.append(Beat(_READING))
        elif not stretch and not seats and view.position.round > 1:
            paced.append(Beat(_WATCHING))
    return paced


def rolls_for_the_finish(position: Position) -> bool:
    """Whether a lane is one step from home, and the mover has rolled a die of their own."""
    own = any(position.seating.seat_of(die.colour) == position.mover for die in position.roll)
    return own and any(is_near(position, lane) for lane in position.lanes)


def _rolling(view: View, seats: frozenset[int]) -> Iterator[Beat]:
    position = view.position
    if position.round == 1 or view.real_dice:
        return
    if rolls_for_the_finish(position):
        frames, pause, share = 7, 0.25, 1.0
    elif position.mover in seats:
        frames, pause, share = 5, 0.2, 1.0
    else:
        frames, pause, share = 3, 0.1, _share(position, seats)
    yield _frames(Moving.TUMBLE, frames, _TUMBLE_FRAME, share=share)
    if not view.asks(seats):
        yield Beat(pause * share)


def _moving(view: View, before: View | None, seats: frozenset[int]) -> Iterator[Beat]:
    turn = view.turns[-1]
    move, own = turn.outcome.move, turn.seat in seats
    unasked = turn.forced and own
    share = 1.0 if own or turn.outcome.home else _share(view.position, seats)
    if isinstance(move, Start):
        yield _frames(Moving.SLIDE, 4, _SLIDE_FRAME)
    elif isinstance(move, Place):
        leaving = before.position.lane(move.lane).dice if before else ()
        yield _frames(Moving.SLIDE, 6, _SLIDE_FRAME, leaving, share)
        if turn.outcome.home:
            yield _frames(Moving.CHEER, 18, _CHEER_FRAME)
        else:
            yield Beat(0.25 if unasked else 0.05 * share)
    else:
        yield Beat(0.45 if own else 0.25 * share)


def _share(position: Position, seats: frozenset[int]) -> float:
    """How much of its usual time another's turn gets. The more come in a row, the less."""
    seating = position.seating
    own = [index for index, colour in enumerate(seating.order) if seating.owner(colour) in seats]
    turns = pairwise([*own, *(first + len(seating.order) for first in own[:1])])
    in_a_row = max((later - earlier - 1 for earlier, later in turns), default=0)
    return min(_OTHERS / (max(in_a_row, 1) * _USUAL_TURN), 1.0)


def _needs_explaining(view: View) -> bool:
    """A first place that decides nothing, or a last one that is a forced gift and decides it.

    Any other deciding move is followed by a question, which waits for a key.
    """
    turn, position = view.turns[-1], view.position
    if turn.outcome.winner is None:
        return turn.outcome.place == 1
    return position.finished and turn.forced and turn.outcome.gift


def _frames(
    kind: Moving, count: int, seconds: float, leaving: tuple[Die, ...] = (), share: float = 1.0
) -> Beat:
    """In a share of the time there are fewer frames, since a terminal cannot show quicker ones."""
    return Beat(seconds * count * share, kind, max(round(count * share), 1), leaving)
