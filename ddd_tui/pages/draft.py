"""A new game while it is being set up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ai.ladder import RUNGS
from ai.levels import BOTS, LEVELS
from ddd_tui.config.game import DEFAULT_HORSE, MATCH_TARGETS, GameConfig
from ddd_tui.engine import Colour, Die, Player, Seating
from ddd_tui.engine.dice import COLOURS
from ddd_tui.engine.notation import printable
from ddd_tui.engine.position import LENGTHS, STANDARD_LENGTH
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.seating import SHAPES
from ddd_tui.pages.blocks.common import Item, Lineup, Team, with_options
from ddd_tui.pages.view import Action
from ddd_tui.text import Translator
from ddd_tui.text.lineup import named

PLAYERS = sorted({players for players, _ in SHAPES})
_VALUES: dict[str, Sequence[object]] = {
    "players": PLAYERS,
    "length": LENGTHS,
    "target": MATCH_TARGETS,
    "real_dice": (False, True),
}


@dataclass(frozen=True)
class Draft:
    """The choices for a new game, from which `config` makes it.

    It has all six seats, so that going from six players to two and back loses nothing.
    """

    players: int = 2
    colours: int = 6
    seats: tuple[Player, ...] = (Player(HUMAN), *[Player(DEFAULT_HORSE)] * 5)
    palette: tuple[Colour, ...] = COLOURS
    phantoms: str = DEFAULT_HORSE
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
        known = [
            p if p.kind in (HUMAN, *BOTS) else p._replace(kind=DEFAULT_HORSE)
            for p in config.players
        ]
        return cls(
            count,
            len(order),
            (*known[:count], *cls.seats[count:]),
            (*order, *(colour for colour in COLOURS if colour not in order)),
            next((p.kind for p in known[count:] if p.kind in BOTS), DEFAULT_HORSE),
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

    def with_seat(self, seat: int, **changes: str) -> "Draft":
        player = self.seats[seat]._replace(**changes)
        return replace(self, seats=(*self.seats[:seat], player, *self.seats[seat + 1 :]))

    def with_kind(self, seat: int, action: Action) -> "Draft":
        return self.with_seat(seat, kind=action.pick(kinds(self.seats[seat].kind)))

    def changed(self, action: Action) -> "Draft":
        """With the option that was chosen of the item that has a field's name."""
        values = {**_VALUES, "colours": self.colour_counts, "phantoms": horses(self.phantoms)}
        value: Any = action.pick(values[action.id])
        return replace(self, **{action.id: value})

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

    def lineup(self, say: Translator, people: Sequence[str] | None = None) -> Lineup:
        """Everyone in the race. With `people`, those name the seats, and an empty name is open."""
        config = self.config(say)
        names = [player.name or say("name.phantom_short") for player in config.players]
        names[: len(people or ())] = (name or say("room.open_seat") for name in people or ())
        sides = list(zip(config.seating.sides, names, strict=True))
        if neutral := config.seating.neutral:
            sides.append(((neutral,), say("name.neutral")))
        return Lineup(
            tuple(
                Team(tuple(Die(colour, COLOURS.index(colour) + 1) for colour in colours), name)
                for colours, name in sides
            )
        )

    def size_items(self, say: Translator) -> Iterator[Item]:
        """The number of players, and of colours if that can be chosen."""
        colours = len(self.seating.order)
        shape = say(f"new.shape_{self.players}_{colours}")
        counts = {count: str(count) for count in PLAYERS}
        yield with_options(Item("players", say("new.players"), shape), counts, self.players)
        if len(counts := {count: str(count) for count in self.colour_counts}) > 1:
            yield with_options(Item("colours", say("new.colours"), shape), counts, colours)

    def race_items(self, say: Translator) -> tuple[Item, Item]:
        """The length of the track, and of the match."""
        length = Item("length", say("new.length"), say("new.length_about", count=self.length // 2))
        spaces = {each: say("new.spaces", count=each) for each in LENGTHS}
        match = Item("target", say("new.match"), say("new.match_about"))
        targets = {target: match_words(say, target) for target in MATCH_TARGETS}
        return with_options(length, spaces, self.length), with_options(match, targets, self.target)


def match_words(say: Translator, target: int) -> str:
    return say("match.target", count=target) if target > 1 else say("new.one_game")


def horses(chosen: str) -> tuple[str, ...]:
    """The opponents on offer. A level that a file has chosen stays among them until it is left."""
    return (*RUNGS, chosen) if chosen in LEVELS else RUNGS


def kinds(chosen: str) -> tuple[str, ...]:
    return (HUMAN, *horses(chosen))


def level_labels(say: Translator, offered: Iterable[str]) -> dict[str, str]:
    return {kind: say(f"level.{kind}") for kind in offered}
