"""A terminal's bytes as Textual's events, whatever the bytes are."""

import codecs
from collections.abc import Iterable

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_LONGEST_SEQUENCE = 8192  # a paste that goes on for longer than this is dropped
_PASTE_END = "\x1b[201~"
_WANTED = (events.Key, events.MouseEvent, events.Paste)


class InputParser:
    """Textual's parser, kept from crashing on stray bytes or growing without limit.

    Only keys, the mouse and pastes get through: a window's size never comes from its input.
    """

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._parser = XTermParser()
        self._unanswered = 0
        self._dropping = False

    def feed(self, data: bytes) -> list[Message]:
        text = self._decoder.decode(data)
        if self._dropping:
            _, ended, text = text.partition(_PASTE_END)
            self._dropping = not ended
        if not text:  # the parser would take it for the end of the input
            return []
        messages = self._collect(self._parser.feed(text))
        self._unanswered = 0 if messages else self._unanswered + len(text)
        if self._unanswered > _LONGEST_SEQUENCE:
            self._parser, self._unanswered, self._dropping = XTermParser(), 0, True
        return messages

    def pause(self) -> list[Message]:
        """Call after a moment without input: only then is a lone Esc known to be a key."""
        self._dropping = False
        return self._collect(self._parser.tick())

    def _collect(self, parsed: Iterable[Message]) -> list[Message]:
        messages: list[Message] = []
        try:
            for message in parsed:
                if isinstance(message, _WANTED):
                    messages.append(message)
        except Exception:  # it raises all sorts on sequences that no terminal sends
            self._parser = XTermParser()
        return messages
