"""What a client can ask of a table. A `revision` is that of the view being answered."""

from dataclasses import dataclass

from ddd_tui.engine import Move, Roll


@dataclass(frozen=True, slots=True)
class Play:
    seat: int
    move: Move
    revision: int


@dataclass(frozen=True, slots=True)
class EnterRoll:
    """With real dice: this is what came up."""

    roll: Roll
    revision: int


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the client's last decision, or the last roll that it entered."""

    revision: int


@dataclass(frozen=True, slots=True)
class MarkHelped:
    """The client was shown advice."""


@dataclass(frozen=True, slots=True)
class PlayOut:
    """Once the winner is known: let the computer finish for the client's seats."""


@dataclass(frozen=True, slots=True)
class Resign:
    """Forfeit one of the client's seats, which the computer then plays to the end."""

    seat: int


@dataclass(frozen=True, slots=True)
class Seek:
    """In a replay: show the game after so many turns."""

    turns: int


@dataclass(frozen=True, slots=True)
class Cover:
    """From a stand-in: the computer is to play these seats, whose people are absent."""

    seats: frozenset[int]
    forfeit: bool = False
    """Whether they lose the game by it, and cannot come back."""
    turn: int | None = None
    """If it is for being late with this one. It does nothing once that has been played."""


@dataclass(frozen=True, slots=True)
class Reclaim:
    """The client is no longer absent, and plays its seats again."""


@dataclass(frozen=True, slots=True)
class Vacate:
    """From a stand-in: the seat's person is gone for good. It resigns, and gets this name."""

    seat: int
    name: str


Command = Play | EnterRoll | Undo | MarkHelped | PlayOut | Resign | Seek | Cover | Reclaim | Vacate
