"""Turns a terminal's bytes into Textual's events, whatever the bytes are."""

import codecs
import re
from collections.abc import Iterable

from textual import events
from textual.constants import ESCAPE_DELAY
from textual.message import Message

from ddd_tui.ui.internals import XTermParser

PAUSE_SECONDS = ESCAPE_DELAY * 1.1
"""How long a silence must be for `InputParser.pause`."""

_LONGEST_SEQUENCE = 8192  # a paste that goes on for longer than this is dropped
_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
# A paste's brackets, and an Esc that begins no sequence.
_MARKS = re.compile(r"(\x1b\[20[01]~|\x1b(?=[^\[O]))")
# An end of the input that could still become one of those.
_UNDECIDED = re.compile(r"\x1b(\[(2(0[01]?)?)?)?\Z")
_WANTED = (events.Key, events.MouseEvent, events.Paste)


class InputParser:
    """Textual's parser, kept from crashing on stray bytes or growing without limit.

    Only keys, the mouse and pastes get through: a window's size never comes from its input.
    Esc with a key straight after it is two keys. Textual would read it as Alt, which we never use.
    """

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._parser = XTermParser()
        self._undecided = ""
        self._unanswered = 0
        self._pasted: str | None = None
        self._dropping = False

    def feed(self, data: bytes) -> list[Message]:
        """The events that these bytes complete."""
        text = self._undecided + self._decoder.decode(data)
        tail = _UNDECIDED.search(text)
        text, self._undecided = (text[: tail.start()], tail[0]) if tail else (text, "")
        # No empty piece, which Textual's parser would take for the end of the input.
        return [event for piece in _MARKS.split(text) if piece for event in self._parse(piece)]

    def pause(self) -> list[Message]:
        """Call after `PAUSE_SECONDS` without input: only then is a lone Esc known to be a key."""
        self._dropping = False
        if self._pasted is not None:
            return []
        undecided, self._undecided = self._undecided, ""
        return self._collect(self._parser.tick()) + (self._parse(_ESC) if undecided == _ESC else [])

    def _parse(self, piece: str) -> list[Message]:
        if self._dropping:
            self._dropping = piece != _PASTE_END
            return []
        if self._pasted is not None:
            return self._paste(self._pasted, piece)
        if piece == _PASTE_START:
            self._pasted = ""
            return []
        if piece == _ESC:
            return [events.Key("escape", _ESC)]
        messages = self._collect(self._parser.feed(piece))
        self._unanswered = 0 if messages else self._unanswered + len(piece)
        if self._unanswered > _LONGEST_SEQUENCE:
            self._start_afresh()
        return messages

    def _paste(self, so_far: str, piece: str) -> list[Message]:
        """Gathered here, since Textual's parser takes an escape code within a paste for keys."""
        if piece == _PASTE_END:
            self._pasted = None
            return [events.Paste(so_far)]
        self._dropping = len(so_far) + len(piece) > _LONGEST_SEQUENCE
        self._pasted = None if self._dropping else so_far + piece
        return []

    def _collect(self, parsed: Iterable[Message]) -> list[Message]:
        messages: list[Message] = []
        try:
            for message in parsed:
                if isinstance(message, _WANTED):
                    messages.append(message)
        except Exception:  # it raises all sorts on sequences that no terminal sends
            self._start_afresh()
        return messages

    def _start_afresh(self) -> None:
        self._parser, self._unanswered = XTermParser(), 0
