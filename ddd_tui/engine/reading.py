"""Parses `.ddd` text into a record, and checks it against the rules."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ddd_tui.engine.decoding import numbered_lines
from ddd_tui.engine.errors import Fault, RuleError
from ddd_tui.engine.header import EXAMPLES, Header, check_format
from ddd_tui.engine.notation import quoted, read_colours, read_step
from ddd_tui.engine.record import Comment, Record
from ddd_tui.engine.rules import apply, steps_to_roll
from ddd_tui.engine.steps import Roll, Step, Take

_KEYED = re.compile(r"([^:#]+):(.*)")
_LOOKS_LIKE_A_MOVE = re.compile(r"(?:[a-z0][0-9] ?){1,2}(?:@ ?[0-9]|pass|\?)", re.IGNORECASE)

Lines = list[tuple[int, str]]


def read_record(source: bytes | str, *, check_seed: bool = False) -> Record:
    """Read a record, or raise `RuleError` for the first line that breaks a rule.

    With `check_seed`, a roll that differs from the seed's is refused too.
    """
    lines = numbered_lines(source)
    _refuse_newer_format(lines)
    first_turn = next((i for i, (_, line) in enumerate(lines) if _ends_header(line)), len(lines))
    game = _TurnReader(_read_header(lines[:first_turn]), check_seed)
    for number, line in lines[first_turn:]:
        with _on_line(number):
            game.read(line)
    return replace(game.record, steps=tuple(game.steps), comments=tuple(game.comments))


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise error.at(number) from None


def _split(line: str) -> tuple[str, str]:
    found = _KEYED.fullmatch(line)
    return (found[1].strip(), found[2].strip()) if found else ("", line)


def _ends_header(line: str) -> bool:
    key, value = _split(line)
    if key.lower() in EXAMPLES:
        return False
    is_colour = len(key) == 1 and key.upper() in "RBGYPO0"
    return is_colour or key.lower() == "result" or bool(_LOOKS_LIKE_A_MOVE.match(value))


def _refuse_newer_format(lines: Lines) -> None:
    # First of all, since a newer record may differ from ours on any line.
    for number, line in lines:
        key, value = _split(line)
        if key.lower() == "format":
            with _on_line(number):
                check_format(value.partition("#")[0].strip())


def _read_header(lines: Lines) -> Record:
    header, comments = Header(), []
    for number, line in lines:
        key, value = _split(line)
        with _on_line(number):
            if key:
                header.add(number, key, value)
            elif line.startswith("#") or not header.lines:  # a comment, or a title
                comments.append(Comment(0, line.removeprefix("#").strip()))
            else:
                raise RuleError(Fault.BAD_LINE, text=quoted(line))
    return replace(header.record(), comments=tuple(comments))


class _TurnReader:
    """Replays the lines below the header, and collects their steps."""

    def __init__(self, record: Record, check_seed: bool) -> None:
        self.record = record
        self.position = record.opening
        self.seed = record.seed if check_seed else None
        self.steps: list[Step] = []
        self.comments = list(record.comments)

    def read(self, line: str) -> None:
        text, hash_sign, comment = line.partition("#")
        key, value = _split(text.strip())
        if key.lower() == "result":
            self._result(value)
        elif key.lower() in EXAMPLES:
            raise RuleError(Fault.HEADER_TOO_LATE, key=key.lower())
        elif len(key) == 1:
            self._turn(key, value)
        elif text:
            raise RuleError(Fault.BAD_LINE, text=quoted(line))
        if hash_sign:
            self.comments.append(Comment(self.position.turns, comment.strip()))

    def _turn(self, letter: str, text: str) -> None:
        self._check_turn(letter)
        step = read_step(text)
        if isinstance(step, Take):
            raise RuleError(Fault.BAD_MOVE, text=quoted(text))
        *taking, roll = steps_to_roll(self.position, step.dice)
        for take in taking:
            self._apply(take)
        before = self.position
        self._apply(roll)
        if not isinstance(step, Roll):
            self._apply(step)
        seed = self.seed
        if seed and before.turns + 1 >= seed.first_turn and roll != seed.roll(before):
            expected = " ".join(map(str, seed.roll(before).dice))
            raise RuleError(Fault.NOT_FROM_SEED, roll=expected)

    def _check_turn(self, letter: str) -> None:
        position = self.position
        colour = read_colours(letter)[0]
        if position.finished:
            raise RuleError(Fault.GAME_OVER)
        if position.roll:
            raise RuleError(Fault.ROLL_NOT_LAST)
        if colour == position.seating.neutral and position.round > 1:
            raise RuleError(Fault.NEUTRAL_HAS_NO_TURN)
        if colour != position.colour:
            raise RuleError(Fault.OUT_OF_TURN, colour=position.colour, other=colour)

    def _result(self, text: str) -> None:
        if not self.position.finished:
            raise RuleError(Fault.EARLY_RESULT)
        if read_colours(text) != self.position.places:
            raise RuleError(Fault.WRONG_RESULT, places="".join(self.position.places))

    def _apply(self, step: Step) -> None:
        self.position = apply(self.position, step)
        self.steps.append(step)
