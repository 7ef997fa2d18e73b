"""Tells a finger from a mouse.

A tap arrives as one move, a press and a release, all at one cell. If that move counted as hovering,
it would preview something that the press then confirmed, before anybody had seen it.
"""

from dataclasses import dataclass

from textual import events
from textual.geometry import Offset

_ARROWS = ("up", "down", "left", "right")


@dataclass
class TouchChanged(events.Event):
    """The player has begun to tap, or has gone back to a mouse or the arrow keys."""

    touch: bool


class Pointer:
    """Give it all input as it arrives."""

    def __init__(self) -> None:
        self._place: Offset | None = None
        self._moved = False
        self._hovering = False
        self._tapped = False
        self._touch = False

    def sift(self, event: events.Event) -> list[events.Event]:
        """What to obey in the event's place: nothing for a tap's move, and any change of device."""
        touch = self._touch
        if isinstance(event, events.MouseMove):
            elsewhere = event.screen_offset != self._place
            self._hovering |= self._moved and elsewhere and not event.button
            self._moved |= elsewhere
            self._place = event.screen_offset
            if not self._hovering:
                return []
            touch = False
        elif isinstance(event, events.MouseDown):
            # A mouse that is clicked again where it lies has not hovered either.
            self._tapped = self._moved and not self._hovering
        elif isinstance(event, events.MouseUp):
            touch |= self._tapped
            self._moved = self._hovering = False
        elif isinstance(event, events.Key) and event.key in _ARROWS:
            touch = False
        changed, self._touch = touch != self._touch, touch
        return [event, TouchChanged(touch)] if changed else [event]
