"""The header of a record: everything above its first turn."""

import re
from dataclasses import dataclass, field

from ddd_tui.engine.dice import Colour
from ddd_tui.engine.errors import Fault, RuleError
from ddd_tui.engine.notation import quoted, read_colours
from ddd_tui.engine.position import LENGTHS, STANDARD_LENGTH
from ddd_tui.engine.record import FORMAT, Player, Record
from ddd_tui.engine.seating import Seating
from ddd_tui.engine.seeds import SECRET, Seed

# What each known line looks like, for the message about one that does not.
EXAMPLES = {
    "format": "format: 1",
    "length": "length: 12",
    "order": "order: RBGYPO",
    "seat": "seat: RGP human Anna",
    "phantom": "phantom: O heuristic",
    "neutral": "neutral: O",
    "seed": "seed: 5f0c9a3e",
    "seed-from": "seed-from: 13",
    "seed-word": "seed-word: paprika",
}
_REPEATED = ("seat", "phantom", "seed-word")
_COUNT = re.compile(r"[0-9]{1,9}")


@dataclass
class Header:
    """Collects header lines, and then builds a record with no steps from them."""

    lines: dict[str, int] = field(default_factory=dict)
    length: int = STANDARD_LENGTH
    order: tuple[Colour, ...] = ()
    seats: list[tuple[tuple[Colour, ...], Player]] = field(default_factory=list)
    phantoms: list[tuple[Colour, Player]] = field(default_factory=list)
    neutral: Colour | None = None
    secret: str = ""
    seed_from: int = 1
    words: list[str] = field(default_factory=list)
    extras: list[tuple[str, str]] = field(default_factory=list)

    def add(self, line: int, name: str, value: str) -> None:
        key = name.lower()
        if key not in EXAMPLES:
            self.extras.append((name, value))
            return
        if key in self.lines and key not in _REPEATED:
            raise RuleError(Fault.HEADER_TWICE, key=key)
        self.lines.setdefault(key, line)
        if key in _REPEATED:
            self._add_repeated(key, value)
        else:
            self._set(key, value.partition("#")[0].strip())

    def record(self) -> Record:
        if not self.order:
            raise RuleError(Fault.NO_ORDER)
        try:
            seating = Seating(
                self.order,
                tuple(colours for colours, _ in self.seats),
                tuple(colour for colour, _ in self.phantoms),
                self.neutral,
            )
        except RuleError as error:
            raise error.at(self.lines["order"]) from None
        return Record(
            seating,
            tuple(player for _, player in (*self.seats, *self.phantoms)),
            self.length,
            seed=Seed(self.secret, self.seed_from, tuple(self.words)) if self.secret else None,
            extras=tuple(self.extras),
        )

    def _add_repeated(self, key: str, value: str) -> None:
        if key == "seed-word":
            self.words.append(value)
            return
        colours, kind, name = [*value.split(" ", 2), "", ""][:3]
        if not kind:
            raise _bad(key)
        if key == "seat":
            self.seats.append((read_colours(colours), Player(kind.lower(), name)))
        else:
            self.phantoms.append((_colour(key, colours), Player(kind.lower())))

    def _set(self, key: str, value: str) -> None:
        match key:
            case "format":
                check_format(value)
            case "length":
                self.length = int(value) if _COUNT.fullmatch(value) else 0
                if self.length not in LENGTHS:
                    raise RuleError(Fault.BAD_LENGTH, length=quoted(value))
            case "order" if value:
                self.order = read_colours(value)
            case "neutral":
                self.neutral = _colour(key, value)
            case "seed" if SECRET.fullmatch(value.lower()):
                self.secret = value.lower()
            case "seed-from":
                self.seed_from = _count(key, value)
            case _:
                raise _bad(key)


def check_format(value: str) -> None:
    if (version := _count("format", value)) > FORMAT:
        raise RuleError(Fault.NEWER_FORMAT, found=version, known=FORMAT)


def _count(key: str, value: str) -> int:
    if not _COUNT.fullmatch(value) or int(value) == 0:
        raise _bad(key)
    return int(value)


def _colour(key: str, value: str) -> Colour:
    colours = read_colours(value)
    if len(colours) != 1:
        raise _bad(key)
    return colours[0]


def _bad(key: str) -> RuleError:
    return RuleError(Fault.BAD_HEADER, key=key, example=EXAMPLES[key])
