"""The people who sit down for a game, until it starts."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ai.levels import BOTS
from ddd_tui.bus.room_view import LONGEST_WORD, RoomOptions, SeatView, WaitingView
from ddd_tui.config.game import DEFAULT_HORSE, GameConfig
from ddd_tui.engine import Player, Record
from ddd_tui.engine.notation import printable
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.seeds import Seed
from ddd_tui.lobby import codes
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member
from ddd_tui.table.setup import (
    config_of,
    match_goes_on,
    new_game,
    next_game,
    with_name,
    without_match,
)
from ddd_tui.text import Translator
from ddd_tui.text.lineup import named


@dataclass
class TakenSeat:
    number: int
    member: Member
    word: str = ""
    ready: bool = False
    held: OneShotTimer = field(default_factory=OneShotTimer)
    """Runs while the seat is kept for somebody who was cut off."""

    @property
    def away(self) -> bool:
        return self.held.due is not None


class Opener(NamedTuple):
    """Who opened an invitation, as far as is known. It counts against their limits."""

    member: int | None = None
    network: str | None = None


class WaitingRoom:
    """Its seed is drawn before anybody adds a word. `last` is the game before, for a rematch."""

    def __init__(
        self,
        config: GameConfig,
        options: RoomOptions,
        last: StoredGame | None = None,
        opened_by: Opener | None = None,
        challenged: Member | None = None,
    ) -> None:
        bots = (Player(p.kind if p.kind in BOTS else DEFAULT_HORSE) for p in config.players)
        self.config = replace(config, players=tuple(bots), real_dice=False)
        self.options = options
        self.last = last
        self.opened_by = opened_by or Opener()
        self.challenged = challenged
        """For whom the second seat is kept. The game starts when they take it."""
        self.seats: dict[int, TakenSeat] = {}
        """By member, in the order in which they came."""
        in_match = last and last.shared and match_goes_on(last.record)
        self.match_players = frozenset(last.members if last and in_match else ())
        """Between the games of a match: its members, for whom it waits, and who alone may sit."""
        self._seed = Seed.draw()

    @classmethod
    def after(cls, last: StoredGame) -> "WaitingRoom":
        return cls(config_of(last.record), last.options, last)

    @property
    def free(self) -> list[int]:
        taken = {seat.number for seat in self.seats.values()}
        return [number for number in range(self.config.seating.players) if number not in taken]

    @property
    def is_invitation(self) -> bool:
        """Whether a person opened it, and starts its game."""
        return not (self.options.matched or self.last)

    @property
    def outlives_its_people(self) -> bool:
        return self.is_invitation or bool(self.match_players)

    @property
    def holds_seats(self) -> bool:
        """A search would match people with somebody who has gone, and a match waits anyway."""
        is_rematch = bool(self.last and not self.match_players)
        return self.is_invitation or is_rematch or bool(self.challenged)

    @property
    def deserted(self) -> bool:
        return all(seat.away for seat in self.seats.values())

    @property
    def seeking(self) -> bool:
        """Whether somebody here is looking for an opponent."""
        return self.options.matched and not (self.last or self.challenged) and bool(self.free)

    @property
    def opener(self) -> TakenSeat | None:
        """Whoever has been here longest, if the game is one that a player starts."""
        by_a_player = self.is_invitation and self.options.opener_sits
        return next(iter(self.seats.values()), None) if by_a_player else None

    @property
    def rated(self) -> bool:
        people = [seat.member for seat in self.seats.values()]
        people += [self.challenged] if self.challenged else []
        return self.options.rated and len(people) > 1 and not any(p.guest for p in people)

    @property
    def complete(self) -> bool:
        """Whether there are people enough to start."""
        if self.challenged:
            return not (self.free or any(seat.away for seat in self.seats.values()))
        return bool(self.seats) and self.match_players <= self.seats.keys()

    @property
    def starts_when_full(self) -> bool:
        """Only whoever opened it, and does not sit, can give its open seats to bots."""
        return self.is_invitation and bool(self.free) and not self.options.opener_sits

    @property
    def bars_guests(self) -> bool:
        """Whether it was opened as rated. A search or a challenge is rated only if it can be."""
        return self.options.rated and not self.options.matched

    @property
    def agreed(self) -> bool:
        if self.starts_when_full:
            return False
        deciders = [self.opener] if self.opener else self.seats.values()
        return self.complete and (bool(self.challenged) or all(seat.ready for seat in deciders))

    @property
    def fits_a_search(self) -> bool:
        """Whether it is an open table for the duel that somebody who seeks an opponent expects."""
        config, here = self.config, [seat for seat in self.seats.values() if not seat.away]
        standard = (config.seating.players, config.length, config.target) == (2, STANDARD_LENGTH, 1)
        public = self.is_invitation and not self.options.private
        return public and standard and len(here) == len(self.seats) < 2

    def is_only_opened_by(self, member: int) -> bool:
        """Whether they opened it for others to play at."""
        sits = self.options.opener_sits
        return self.is_invitation and not sits and member == self.opened_by.member

    def has_seat_for(self, member: Member) -> bool:
        if self.match_players:
            return member.id in self.match_players
        if self.challenged and self.seats:
            return member.id in (*self.seats, self.challenged.id)
        if self.is_only_opened_by(member.id):
            return False
        barred = member.guest and self.bars_guests
        return member.id in self.seats or (bool(self.free) and not barred)

    def seat(self, member: Member) -> None:
        """In the seat that they had last time, if that is free."""
        if member.id not in self.seats:
            before = self.last.members.get(member.id) if self.last else None
            number = before if before is not None and before in self.free else self.free[0]
            self.seats[member.id] = TakenSeat(number, member)
        self.seats[member.id].held.cancel()

    def forget(self, members: Container[int], name: str) -> None:
        """Their seats in the last game get this name, and its match is over."""
        if self.last and (seats := [s for who, s in self.last.members.items() if who in members]):
            record = without_match(self.last.record)
            for seat in seats:
                record = record if seat is None else with_name(record, seat, name)
            self.last, self.match_players = replace(self.last, record=record), frozenset()

    def add_word(self, member: int, word: str) -> None:
        if seat := self.seats.get(member):
            seat.word = printable(word[:LONGEST_WORD])

    def view_for(self, visitor: Member) -> WaitingView:
        member = visitor.id
        seats = [SeatView()] * self.config.seating.players
        if self.last and self.match_players:
            for number in self.last.members.values():
                assert number is not None
                seats[number] = SeatView(self.last.record.players[number].name, away=True)
        for seat in self.seats.values():
            who = seat.member
            seats[seat.number] = SeatView(
                who.name, who.points, seat.ready, bool(seat.word), who.provisional, away=seat.away
            )
        own = self.seats[member].number if member in self.seats else None
        opener = self.opener.number if self.opener else None
        return WaitingView(
            self.config,
            tuple(seats),
            self._seed.seal,
            own,
            opener,
            rematch=bool(self.last),
            challenged=self.challenged.name if self.challenged else None,
            may_start=self.is_only_opened_by(member),
            seeking=self.seeking,
            starts_when_full=self.starts_when_full,
            may_be_rated=self.bars_guests,
            needs_key=visitor.guest and self.bars_guests and bool(self.free),
        )

    def game(self, code: str) -> StoredGame:
        """The game of those who are seated. If they played the last, its score is carried on."""
        seated = {member: seat.number for member, seat in self.seats.items()}
        in_order = sorted(self.seats.values(), key=lambda seat: seat.number)
        seed = self._seed._replace(words=tuple(seat.word for seat in in_order if seat.word))
        if self.last and self.last.members == seated:
            record = next_game(self.last.record, seed)
            record = replace(record, players=tuple(self._with_people(record.players)))
        else:
            record = self._first_game(seed)
        shared = len(seated) > 1
        return StoredGame(codes.record_id(), record, seated, code, self.options, shared, self.rated)

    def _with_people(self, players: Sequence[Player]) -> list[Player]:
        """Under the names that they have now."""
        people = {seat.number: Player(HUMAN, seat.member.name) for seat in self.seats.values()}
        return [people.get(number, player) for number, player in enumerate(players)]

    def _first_game(self, seed: Seed) -> Record:
        count = self.config.seating.players
        seated = self._with_people(self.config.players[:count])
        players = (*named(Translator(), seated), *self.config.players[count:])
        return new_game(replace(self.config, players=players), seed)
