"""Keeps the second half of a double-click from answering a question that nobody has seen."""

from textual import events
from textual.geometry import Offset

_SECONDS = 0.4


class DoubleClicks:
    """Give it every press and release of a button, with the question that is on the screen."""

    def __init__(self) -> None:
        self._time = 0.0
        self._place = Offset()
        self._question: object = None
        self._stray = False

    def is_stray(self, event: events.MouseDown | events.MouseUp, question: object) -> bool:
        """Whether it repeats a click that has already led on to another question."""
        if isinstance(event, events.MouseDown):
            soon = event.time - self._time < _SECONDS
            near = event.screen_offset.get_distance_to(self._place) < 2
            self._stray = soon and near and question != self._question
            if not self._stray:
                self._time, self._place, self._question = event.time, event.screen_offset, question
        return self._stray
