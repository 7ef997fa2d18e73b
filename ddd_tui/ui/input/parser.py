"""Turns a terminal's bytes into Textual's events, whatever the bytes are."""

import codecs
import re

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.message import Message

_STALLED_SECONDS = 0.5  # after so long a silence, the rest of a sequence or a paste is not coming
_LONGEST = 8192  # a longer paste is dropped
_ESC, _CTRL_C, _PASTE_START, _PASTE_END = "\x1b", b"\x03", "\x1b[200~", "\x1b[201~"

# The shapes of ECMA-48, which say where a sequence ends even if nobody knows what it means.
_TOKEN = re.compile(
    r"""
    (?P<text> [^\x1b]+ )
    | (?P<paste> \x1b\[200~ .*? \x1b\[201~ )
    | (?P<open_paste> \x1b\[200~ .* )
    | (?P<sequence>
        \x1b\[M [ -~]{3}                            # the mouse, in its oldest form
        | \x1b\[ (?: \[[A-E] | [0-9]+\$ )           # keys of the Linux console, and of rxvt
        | \x1b (?! \[[M\[] ) [\[O] [ -?]* [@-~]     # CSI and SS3
        | \x1b [\]P_^X] [^\x00-\x1f]* (?: \x07 | \x1b\\ )   # OSC, DCS and the other strings
    )
    | (?P<fragment>
        \x1b (?: \[M [ -~]* | \[\[ | [\[O] [ -?]* | [\]P_^X] [^\x00-\x1f]* (?: \x1b\Z )? )?
    )
    """,
    re.VERBOSE | re.DOTALL,
)
_MOUSE = re.compile(r"\x1b\[<[0-9]{1,3};[0-9]{1,5};[0-9]{1,5}[Mm]")
_WANTED = (events.Key, events.MouseEvent)


class InputParser:
    """Cuts input into text, pastes and escape sequences, and has Textual name those that it knows.

    Only keys, the mouse and pastes get through. Textual's parser alone would type an unknown
    sequence as keys, wait for ever for a paste's end, and read Esc before a key as Alt.
    """

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._parser = XTermParser()
        self._unfinished = ""
        self._too_long = False

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which to call `pause`, if any input is unfinished."""
        if not self._unfinished:
            return None
        return ESCAPE_DELAY if _could_be_keys(self._unfinished) else _STALLED_SECONDS

    def feed(self, data: bytes) -> list[Message]:
        """The events that these bytes complete."""
        before, ctrl_c, after = data.rpartition(_CTRL_C)
        if ctrl_c and not after:  # an unfinished paste or sequence must not swallow the way out
            return [*self._read(before), *self.pause(), *self._read(ctrl_c)]
        return self._read(data)

    def _read(self, data: bytes) -> list[Message]:
        messages: list[Message] = []
        text, self._unfinished = self._unfinished + self._decoder.decode(data), ""
        for token in _TOKEN.finditer(text):
            if token.end() == len(text) and token.lastgroup in ("open_paste", "fragment"):
                self._keep(token[0])
            else:
                messages += self._events(token)
        return messages

    def pause(self) -> list[Message]:
        """Take unfinished input as it stands: only now is a lone Esc known to be a key."""
        text, self._unfinished = self._unfinished, ""
        return [event for token in _TOKEN.finditer(text) for event in self._events(token)]

    def _keep(self, unfinished: str) -> None:
        if len(unfinished) > _LONGEST:  # its two ends are enough to tell where it stops
            self._too_long = True
            unfinished = unfinished[: len(_PASTE_START)] + unfinished[-len(_PASTE_END) :]
        self._unfinished = unfinished

    def _events(self, token: re.Match[str]) -> list[Message]:
        text, dropped, self._too_long = token[0], self._too_long, False
        match token.lastgroup:
            case "text":
                return self._named(text)
            case "paste" | "open_paste" if not dropped and len(text) <= _LONGEST:
                return [events.Paste(text.removeprefix(_PASTE_START).removesuffix(_PASTE_END))]
            case "sequence" if text in ANSI_SEQUENCES_KEYS or _MOUSE.fullmatch(text):
                return self._named(text)
            case "fragment" if _could_be_keys(text):
                return [events.Key("escape", _ESC), *self._named(text[1:])]
        return []

    def _named(self, text: str) -> list[Message]:
        parsed = self._parser.feed(text) if text else ()  # it takes "" for the end of the input
        return [message for message in parsed if isinstance(message, _WANTED)]


def _could_be_keys(fragment: str) -> bool:
    """Whether it is just Esc, or Esc and keys that happen to begin a sequence."""
    return len(fragment) <= 2 or (fragment[1] in "PX" and fragment[2:].isalpha())
