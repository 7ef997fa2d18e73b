"""Keeps a click or a tap from answering a question that nobody has seen."""

from textual import events
from textual.geometry import Offset

_SECONDS = 0.4


class StrayClicks:
    """Give it every press and release of a button, with the question that is on the screen."""

    def __init__(self) -> None:
        self._time = 0.0
        self._place = Offset()
        self._question: object = None
        self._stray = False

    def is_stray(
        self, event: events.MouseDown | events.MouseUp, question: object, asked_at: float | None
    ) -> bool:
        """Whether it repeats a click that has led on to another question, or comes too soon.

        It comes too soon if it began before, or just after, a question that came at `asked_at`.
        """
        if isinstance(event, events.MouseDown):
            soon = event.time - self._time < _SECONDS
            near = event.screen_offset.get_distance_to(self._place) < 2
            self._stray = soon and near and question != self._question
            if not self._stray:
                self._time, self._place, self._question = event.time, event.screen_offset, question
        return self._stray or (asked_at is not None and self._time < asked_at + _SECONDS)
