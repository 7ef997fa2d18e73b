"""What can happen next: a player's move, or a roll. `str()` gives the written form."""

from dataclasses import dataclass

from ddd_tui.engine.dice import Colour, Die, sort_colours, sort_dice


@dataclass(frozen=True, slots=True)
class Take:
    """Take two dice from the pool."""

    colours: tuple[Colour, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "colours", sort_colours(self.colours))

    def __str__(self) -> str:
        return "".join(self.colours)


@dataclass(frozen=True, slots=True)
class Roll:
    """The result of rolling the dice in hand. Chance makes this step, not a player."""

    dice: tuple[Die, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", sort_dice(self.dice))

    def __str__(self) -> str:
        return " ".join([*map(str, self.dice), "?"])


@dataclass(frozen=True, slots=True)
class Start:
    """Set a die on a start space. Lanes are numbered from 1."""

    die: Die
    lane: int

    @property
    def dice(self) -> tuple[Die, ...]:
        return (self.die,)

    def __str__(self) -> str:
        return f"{self.die} @{self.lane}"


@dataclass(frozen=True, slots=True)
class Place:
    """Place both dice on a lane: `match` shows its front number, and `lead` goes ahead."""

    match: Die
    lead: Die
    lane: int

    @property
    def dice(self) -> tuple[Die, ...]:
        return (self.match, self.lead)

    def __str__(self) -> str:
        return f"{self.match} {self.lead} @{self.lane}"


@dataclass(frozen=True, slots=True)
class Pass:
    """Neither die matches, so both go to the pool."""

    dice: tuple[Die, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", sort_dice(self.dice))

    def __str__(self) -> str:
        return " ".join([*map(str, self.dice), "pass"])


Move = Take | Start | Place | Pass
Step = Move | Roll
