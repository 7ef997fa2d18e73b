"""The people who sit down for a game, until it starts. Its seed is drawn before they speak."""

from dataclasses import dataclass, replace

from ai.levels import LEVELS
from ddd_tui.bus.ledger import Entry, Person
from ddd_tui.bus.rooms import LONGEST_WORD, Chair, Terms, Waiting
from ddd_tui.config.game import DEFAULT_LEVEL, GameConfig
from ddd_tui.engine import Player, Record
from ddd_tui.engine.notation import printable
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.seeds import Seed
from ddd_tui.table import codes
from ddd_tui.table.setup import match_before, new_game, next_game
from ddd_tui.text import Translator
from ddd_tui.text.lineup import named


@dataclass
class Place:
    seat: int
    person: Person
    word: str = ""
    ready: bool = False


class Gathering:
    """`last` is the game before, if this is for a rematch."""

    def __init__(self, config: GameConfig, terms: Terms, last: Entry | None = None) -> None:
        bots = (Player(p.kind if p.kind in LEVELS else DEFAULT_LEVEL) for p in config.players)
        self.config = replace(config, players=tuple(bots), real_dice=False)
        self.places: dict[str, Place] = {}
        """By person, in the order in which they came."""
        self._terms = terms
        self._last = last
        self._seed = Seed.draw()

    @classmethod
    def after(cls, last: Entry) -> "Gathering":
        record = last.record
        config = GameConfig(
            record.seating, record.players, record.length, match_before(record).target
        )
        return cls(config, last.terms, last)

    @property
    def free(self) -> list[int]:
        taken = {place.seat for place in self.places.values()}
        return [seat for seat in range(self.config.seating.players) if seat not in taken]

    @property
    def seeking(self) -> bool:
        return self._terms.matched and not self._last and bool(self.free)

    @property
    def opener(self) -> Place | None:
        """Whoever has been here longest, if the game is one that a person starts."""
        return None if self._terms.matched or self._last else next(iter(self.places.values()), None)

    @property
    def rated(self) -> bool:
        people = [place.person for place in self.places.values()]
        return self._terms.rated and len(people) > 1 and not any(p.guest for p in people)

    @property
    def agreed(self) -> bool:
        deciders = [self.opener] if self.opener else self.places.values()
        return bool(deciders) and all(place.ready for place in deciders)

    def has_seat_for(self, person: Person) -> bool:
        keys_only = self._terms.rated and not self._terms.matched
        return person.id in self.places or (bool(self.free) and not (keys_only and person.guest))

    def seat(self, person: Person) -> None:
        """In the seat that they had last time, if that is free."""
        if person.id not in self.places:
            before = self._last.people.get(person.id) if self._last else None
            seat = before if before is not None and before in self.free else self.free[0]
            self.places[person.id] = Place(seat, person)

    def add_word(self, person: str, word: str) -> None:
        self.places[person].word = printable(word[:LONGEST_WORD])

    def view(self) -> Waiting:
        chairs = [Chair()] * self.config.seating.players
        for place in self.places.values():
            person = place.person
            chairs[place.seat] = Chair(person.name, person.points, place.ready, bool(place.word))
        opener = self.opener.seat if self.opener else None
        return Waiting(self.config, tuple(chairs), self._seed.seal, opener, bool(self._last))

    def entry(self, code: str) -> Entry:
        people = {person: place.seat for person, place in self.places.items()}
        same_people = self._last and self._last.people == people
        record = self._record(self._last.record if self._last and same_people else None)
        return Entry(codes.record_id(), record, people, code, self._terms, self.rated)

    def _record(self, before: Record | None) -> Record:
        places = sorted(self.places.values(), key=lambda place: place.seat)
        seed = self._seed._replace(words=tuple(place.word for place in places if place.word))
        if before:
            return next_game(before, seed)
        count = self.config.seating.players
        seated = list(self.config.players[:count])
        for place in places:
            seated[place.seat] = Player(HUMAN, place.person.name)
        players = (*named(Translator(), seated), *self.config.players[count:])
        return new_game(replace(self.config, players=players), seed)
