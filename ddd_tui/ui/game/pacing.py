"""How long each thing that happens stays on the screen, at normal speed."""

from collections.abc import Iterator
from typing import NamedTuple

from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.bus.view import Turn, View
from ddd_tui.config.settings import Speed
from ddd_tui.engine import Die, Place, Start
from ddd_tui.ui.drawing.race import is_near
from ddd_tui.ui.model.scene import Motion, Moving

_STRETCH = {Speed.OFF: 0.0, Speed.FAST: 0.5, Speed.NORMAL: 1.0, Speed.SLOW: 2.0}
_TUMBLE_FRAME, _SLIDE_FRAME, _CHEER_FRAME = 0.06, 0.035, 0.08
_READING = 2.5  # a sentence that has to be read, whatever the speed
_WATCHING = 0.5  # without animation, a game of bots would be over before it was seen


class Beat(NamedTuple):
    """One frame of an animation, or without `motion` a pause."""

    seconds: float
    motion: Motion | None = None


def beats(update: Updated, before: View | None, seats: frozenset[int], speed: Speed) -> list[Beat]:
    """The frames and pauses in which an update is shown to whoever plays `seats`."""
    view, stretch = update.view, _STRETCH[speed]
    if update.happened is Happened.ROLLED:
        paced = list(_rolling(view, seats))
    elif update.happened is Happened.MOVED:
        paced = list(_moving(view.turns[-1], before, seats))
    else:
        return []
    paced = [beat._replace(seconds=beat.seconds * stretch) for beat in paced if stretch]
    if update.happened is Happened.MOVED:
        if _needs_explaining(view):
            paced.append(Beat(_READING))
        elif not stretch and not seats and view.position.round > 1:
            paced.append(Beat(_WATCHING))
    return paced


def _rolling(view: View, seats: frozenset[int]) -> Iterator[Beat]:
    position = view.position
    if position.round == 1 or view.real_dice:
        return
    own = position.mover in seats
    for_the_finish = any(is_near(position, lane) for lane in position.lanes)
    yield from _frames(Moving.TUMBLE, 9 if for_the_finish else 5 if own else 3, _TUMBLE_FRAME)
    if not view.asks(seats):
        yield Beat(0.45 if own or for_the_finish else 0.1)


def _moving(turn: Turn, before: View | None, seats: frozenset[int]) -> Iterator[Beat]:
    move, unasked = turn.outcome.move, turn.forced and turn.seat in seats
    if isinstance(move, Start):
        yield from _frames(Moving.SLIDE, 4, _SLIDE_FRAME)
    elif isinstance(move, Place):
        leaving = before.position.lane(move.lane).dice if before else ()
        yield from _frames(Moving.SLIDE, 6, _SLIDE_FRAME, leaving)
        if turn.outcome.home:
            yield from _frames(Moving.CHEER, 18, _CHEER_FRAME)
        else:
            yield Beat(0.6 if unasked else 0.05)
    else:
        yield Beat(0.9 if unasked else 0.25)


def _needs_explaining(view: View) -> bool:
    """A first place that decides nothing, or a last one that is a forced gift and decides it.

    Any other deciding move is followed by a question, which waits for a key.
    """
    turn, position = view.turns[-1], view.position
    if turn.outcome.winner is None:
        return turn.outcome.place == 1
    return position.finished and turn.forced and turn.outcome.gift


def _frames(kind: Moving, count: int, seconds: float, leaving: tuple[Die, ...] = ()) -> list[Beat]:
    return [Beat(seconds, Motion(kind, frame, count, leaving)) for frame in range(count)]
