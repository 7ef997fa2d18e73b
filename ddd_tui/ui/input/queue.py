"""Keeps keys, clicks and pastes in order, even across a change of screen.

Textual hands each event to the focused widget as soon as it arrives, and runs a key's binding only
once the key has bubbled up to the app. So events that arrive together overtake one another, and
reach a screen that is on its way out or not yet built.
"""

from collections import deque
from collections.abc import Callable

from textual import events

from ddd_tui.runtime.timers import OneShotTimer

# Textual has no signal for "every message has been handled", so it is asked, ever less often.
_FIRST_RETRY, _SLOWEST_RETRY = 0.001, 0.03
_LONGEST = 1000


class InputQueue:
    """Passes each event to `deliver` in turn, when `ready` says that the last has had its effect.

    An event that finds the app ready is delivered at once, and an empty queue runs no timer.
    """

    def __init__(
        self, ready: Callable[[], bool], deliver: Callable[[events.Event], object]
    ) -> None:
        self._ready = ready
        self._deliver = deliver
        self._waiting: deque[events.Event] = deque()
        self._retry = OneShotTimer()
        self._open = False

    @property
    def idle(self) -> bool:
        """Whether all input so far has had its effect."""
        return not self._waiting and self._ready()

    def open(self) -> None:
        """Begin to deliver. Events that came earlier have waited."""
        self._open = True
        self._advance()

    def close(self) -> None:
        self._open = False
        self._retry.cancel()

    def put(self, event: events.Event) -> None:
        waiting = self._waiting
        if waiting and all(isinstance(each, events.MouseMove) for each in (event, waiting[-1])):
            waiting[-1] = event  # only where the mouse ends up matters
        elif len(waiting) < _LONGEST:
            waiting.append(event)
        if self._retry.due is None:
            self._advance()

    def put_first(self, event: events.Event) -> None:
        """For an event that stands for the one just delivered, as a key does for a click on it."""
        self._waiting.appendleft(event)
        self._advance()

    def _advance(self, pause: float = _FIRST_RETRY) -> None:
        if self._open and self._waiting and self._ready():
            self._deliver(self._waiting.popleft())
            pause = _FIRST_RETRY
        if self._open and self._waiting:
            self._retry.set(pause, lambda: self._advance(min(pause * 1.3, _SLOWEST_RETRY)))
