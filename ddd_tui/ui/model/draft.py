"""A new game while it is being set up."""

from dataclasses import dataclass, replace

from ai.levels import BOTS
from ddd_tui.config.game import DEFAULT_LEVEL, GameConfig
from ddd_tui.engine import Colour, Player, Seating
from ddd_tui.engine.dice import COLOURS
from ddd_tui.engine.notation import printable
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.seating import SHAPES
from ddd_tui.text import Translator
from ddd_tui.text.lineup import named

PLAYERS = sorted({players for players, _ in SHAPES})
KINDS = (HUMAN, *BOTS)


@dataclass(frozen=True)
class Draft:
    """The choices for a new game, from which `config` makes it.

    It has all six seats, so that going from six players to two and back loses nothing.
    """

    players: int = 2
    colours: int = 6
    seats: tuple[Player, ...] = (Player(HUMAN), *[Player(DEFAULT_LEVEL)] * 5)
    palette: tuple[Colour, ...] = COLOURS
    phantoms: str = DEFAULT_LEVEL
    length: int = STANDARD_LENGTH
    target: int = 1
    real_dice: bool = False
    member: str = ""
    """On a server: the name that the seat gets if only one is a person's."""

    @classmethod
    def of(cls, config: GameConfig | None) -> "Draft":
        if config is None:
            return cls()
        seating, count = config.seating, config.seating.players
        order = seating.lined_up(range(count)).order
        known = [p if p.kind in KINDS else p._replace(kind=DEFAULT_LEVEL) for p in config.players]
        return cls(
            count,
            len(order),
            (*known[:count], *cls.seats[count:]),
            (*order, *(colour for colour in COLOURS if colour not in order)),
            next((p.kind for p in known[count:] if p.kind in BOTS), DEFAULT_LEVEL),
            config.length,
            config.target,
            config.real_dice,
        )

    @property
    def colour_counts(self) -> list[int]:
        return [colours for players, colours in SHAPES if players == self.players]

    @property
    def seating(self) -> Seating:
        colours = self.colours if self.colours in self.colour_counts else len(COLOURS)
        return Seating.standard(self.players, colours, self.palette)

    @property
    def members_seat(self) -> int | None:
        people = [seat for seat, player in enumerate(self.seats[: self.players]) if player.human]
        return people[0] if self.member and len(people) == 1 else None

    def with_seat(self, seat: int, player: Player) -> "Draft":
        return replace(self, seats=(*self.seats[:seat], player, *self.seats[seat + 1 :]))

    def swapping(self, one: Colour, other: Colour) -> "Draft":
        swaps = {one: other, other: one}
        return replace(self, palette=tuple(swaps.get(colour, colour) for colour in self.palette))

    def config(self, say: Translator | None = None) -> GameConfig:
        """With `say`, seats without a name are given one."""
        seats = [seat._replace(name=printable(seat.name)) for seat in self.seats[: self.players]]
        if say and (own := self.members_seat) is not None:
            seats[own] = Player(HUMAN, self.member)
        phantoms = [Player(self.phantoms)] * len(self.seating.phantoms)
        players = (*(named(say, seats) if say else seats), *phantoms)
        return GameConfig(self.seating, players, self.length, self.target, self.real_dice)
