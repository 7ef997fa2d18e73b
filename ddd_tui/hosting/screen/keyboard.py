"""A remote terminal's input as Textual's events, at no more than the allowed rate."""

from collections.abc import Callable

from textual import events
from textual.message import Message

from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ui.input.parser import InputParser

LONGEST_FLOOD = 4 << 20
_BURST_SECONDS = 4
_BYTES_A_KEY = 16  # a report of the mouse is about this long
_QUIET_SECONDS = 0.5


class Keyboard:
    """Parses input, and gives each event to `post`, at up to `rate` keys a second.

    Past the rate, input is dropped until it pauses, and `flooded` is told how many bytes so far.
    """

    def __init__(
        self, rate: int, post: Callable[[Message], object], flooded: Callable[[int], None]
    ) -> None:
        self._post = post
        self._flooded = flooded
        self._keys = TokenBucket(rate, rate * _BURST_SECONDS)
        self._motions = TokenBucket(rate, rate)
        self._bytes = TokenBucket(rate * _BYTES_A_KEY * 4, rate * _BYTES_A_KEY * _BURST_SECONDS)
        self._parser = InputParser()
        self._dropped = 0
        self._pause = OneShotTimer()

    def feed(self, data: bytes) -> None:
        # Bytes are counted before they are parsed, since parsing a huge paste is itself the harm.
        if self._dropped or not (
            self._bytes.spend(len(data)) and self._pass(self._parser.feed(data))
        ):
            self._dropped += len(data)
            self._pause.set(_QUIET_SECONDS, self._start_afresh)
            self._flooded(self._dropped)
        elif patience := self._parser.patience:
            self._pause.set(patience, self._paused)

    def close(self) -> None:
        self._pause.cancel()

    def _pass(self, messages: list[Message]) -> bool:
        """All of the keys or none, since half of a paste would play moves that nobody meant."""
        if not self._keys.spend(sum(not isinstance(m, events.MouseMove) for m in messages)):
            return False
        for message in messages:
            if not isinstance(message, events.MouseMove) or self._motions.spend():
                self._post(message)
        return True

    def _paused(self) -> None:
        self._pass(self._parser.pause())

    def _start_afresh(self) -> None:
        self._parser, self._dropped = InputParser(), 0
