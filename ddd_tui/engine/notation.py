"""Parses moves and colours, and makes typed text safe to show."""

import re
import unicodedata

from ddd_tui.engine.dice import Colour, Die
from ddd_tui.engine.errors import Fault, RuleError
from ddd_tui.engine.steps import Pass, Place, Roll, Start, Step, Take

_LONGEST = 40
_STEP = re.compile(r"((?:[A-Z0][0-9]){1,2})(?:@([0-9]{1,2})|(PASS)|(\?))")
_TAKE = re.compile(r"[A-Z0]{2}")


def read_step(text: str) -> Step:
    """The step written as `RG`, `R3 @1`, `G4 R2 @3`, `B1 Y6 pass` or `G4 R2 ?`."""
    squeezed = _squeeze(text)
    if _TAKE.fullmatch(squeezed):
        return Take(read_colours(squeezed))
    if found := _STEP.fullmatch(squeezed):
        written, lane, passed, waiting = found.groups()
        dice = tuple(map(Die, read_colours(written[::2]), map(int, written[1::2])))
        if waiting:
            return Roll(dice)
        if passed:
            return Pass(dice)
        return Start(dice[0], int(lane)) if len(dice) == 1 else Place(dice[0], dice[1], int(lane))
    raise RuleError(Fault.BAD_MOVE, text=quoted(text))


def read_colours(text: str) -> tuple[Colour, ...]:
    """Colour letters in either case, with a zero allowed for the letter O."""
    try:
        return tuple(map(Colour, _squeeze(text).replace("0", "O")))
    except ValueError:
        raise RuleError(Fault.BAD_COLOUR, text=quoted(text)) from None


def printable(text: str) -> str:
    """The text on one line, without control characters that a terminal would obey."""
    spaced = " ".join(text.split())
    if spaced.isprintable():
        return spaced
    # The zero-width joiner holds emoji together. Other format characters can reorder a line.
    kept = (c for c in spaced if c == "\u200d" or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


def quoted(text: str) -> str:
    """A piece of input, short and safe enough to repeat in a message."""
    shown = printable(text[: _LONGEST * 4])
    return shown if len(shown) <= _LONGEST else shown[:_LONGEST] + "..."


def _squeeze(text: str) -> str:
    return unicodedata.normalize("NFKC", printable(text)).replace(" ", "").upper()
