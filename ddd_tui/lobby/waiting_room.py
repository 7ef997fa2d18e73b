"""The people who sit down for a game, until it starts. Each kind of room has its own rules."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ai.levels import BOTS
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_view import LONGEST_WORD, RoomKind, RoomOptions, SeatView, WaitingView
from ddd_tui.config.game import DEFAULT_HORSE, GameConfig
from ddd_tui.config.limits import Limits
from ddd_tui.config.setup import (
    config_of,
    match_goes_on,
    new_game,
    next_game,
    with_name,
    without_match,
)
from ddd_tui.engine import Player, Record
from ddd_tui.engine.notation import printable
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.seeds import Seed
from ddd_tui.lobby import codes
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member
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


class Countdown(NamedTuple):
    """To the start of the game. It begins again whenever it has changed."""

    seconds: float
    seated: int = 0
    lapses: Problem | None = None
    """If the room closes at its end instead: why."""


class WaitingRoom:
    """As it is, anybody may sit, and all must be ready. Its seed is drawn before any word."""

    outlives_its_people = False
    last: StoredGame | None = None
    """The game before, in this room."""
    match_players = frozenset[int]()
    """Between the games of a match: its members."""

    def __init__(self, config: GameConfig, options: RoomOptions) -> None:
        bots = (Player(p.kind if p.kind in BOTS else DEFAULT_HORSE) for p in config.players)
        self.config = replace(config, players=tuple(bots), real_dice=False)
        self.options = options
        self.seats: dict[int, TakenSeat] = {}
        """By member, in the order in which they came."""
        self._seed = Seed.draw()

    @property
    def free(self) -> list[int]:
        taken = {seat.number for seat in self.seats.values()}
        return [number for number in range(self.config.seating.players) if number not in taken]

    @property
    def deserted(self) -> bool:
        return all(seat.away for seat in self.seats.values())

    @property
    def opener(self) -> TakenSeat | None:
        """The player who starts the game, if one does."""
        return None

    @property
    def rated(self) -> bool:
        people = [seat.member for seat in self.seats.values()]
        return self.options.rated and len(people) > 1 and not any(p.guest for p in people)

    @property
    def bars_guests(self) -> bool:
        """A search or a challenge takes them, and is then not rated."""
        return self.options.rated and self.options.kind is RoomKind.TABLE

    @property
    def agreed(self) -> bool:
        """Whether the game is to start now."""
        return bool(self.seats) and all(seat.ready for seat in self.seats.values())

    @property
    def pointless(self) -> Problem | None:
        """Why the room is to close now, if it is."""
        return None

    def countdown(self, limits: Limits) -> Countdown | None:
        return None

    def seconds_held(self, seat: TakenSeat, limits: Limits, *, comes_back: bool) -> float | None:
        """For somebody who is cut off. A client that `comes_back` connects again by itself."""
        return None

    def is_hosted_by(self, member: int) -> bool:
        """Whether they opened it for others to play at."""
        return False

    def has_seat_for(self, member: Member) -> bool:
        barred = member.guest and self.bars_guests
        return member.id in self.seats or (bool(self.free) and not barred)

    def seat(self, member: Member) -> None:
        """In the seat that they had last time, if that is free."""
        if member.id not in self.seats:
            before = self.last.members.get(member.id) if self.last else None
            number = before if before is not None and before in self.free else self.free[0]
            self.seats[member.id] = TakenSeat(number, member)
        self.seats[member.id].held.cancel()

    def make_ready(self, member: int) -> None:
        if seat := self.seats.get(member):
            seat.ready = True

    def add_word(self, member: int, word: str) -> None:
        if seat := self.seats.get(member):
            seat.word = printable(word[:LONGEST_WORD])

    def without(self, members: Container[int], name: str) -> "WaitingRoom":
        """What it becomes once they are deleted, and have this name in any game before."""
        return self

    def view_for(self, visitor: Member) -> WaitingView:
        seats = [SeatView()] * self.config.seating.players
        for seat in self.seats.values():
            who = seat.member
            seats[seat.number] = SeatView(
                who.name, who.points, seat.ready, bool(seat.word), who.provisional, away=seat.away
            )
        return WaitingView(
            self.config,
            tuple(seats),
            self._seed.seal,
            self.seats[visitor.id].number if visitor.id in self.seats else None,
            self.opener.number if self.opener else None,
            rematch=bool(self.last),
            may_start=self.is_hosted_by(visitor.id),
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


class RematchWait(WaitingRoom):
    """The first who is ready gives the others a turn's time."""

    last: StoredGame

    def __init__(self, last: StoredGame) -> None:
        super().__init__(config_of(last.record), last.options)
        self.last = last

    def countdown(self, limits: Limits) -> Countdown | None:
        is_asked_for = any(seat.ready for seat in self.seats.values())
        all_here = self.match_players <= self.seats.keys()
        return Countdown(limits.turn_seconds) if is_asked_for and all_here else None

    def seconds_held(self, seat: TakenSeat, limits: Limits, *, comes_back: bool) -> float | None:
        return limits.grace_seconds if comes_back and not self.match_players else None

    def without(self, members: Container[int], name: str) -> WaitingRoom:
        if not (seats := [seat for who, seat in self.last.members.items() if who in members]):
            return self
        record = without_match(self.last.record)
        for seat in seats:
            record = record if seat is None else with_name(record, seat, name)
        rematch = RematchWait(replace(self.last, record=record))
        rematch.config, rematch.seats, rematch._seed = self.config, self.seats, self._seed
        return rematch

    def game(self, code: str) -> StoredGame:
        self.seats = {who: seat for who, seat in self.seats.items() if not seat.away}
        return super().game(code)


class MatchWait(RematchWait):
    """Between the games of a match. It waits for its players, and nobody else may sit."""

    outlives_its_people = True

    def __init__(self, last: StoredGame) -> None:
        super().__init__(last)
        self.match_players = frozenset(last.members)

    @property
    def rated(self) -> bool:
        return self.last.rated

    @property
    def agreed(self) -> bool:
        return self.match_players <= self.seats.keys() and super().agreed

    def has_seat_for(self, member: Member) -> bool:
        return member.id in self.match_players

    def view_for(self, visitor: Member) -> WaitingView:
        view, players = super().view_for(visitor), self.last.record.players
        away = {seat for who, seat in self.last.members.items() if who not in self.seats}
        seats = (
            SeatView(players[number].name, away=True) if number in away else seat
            for number, seat in enumerate(view.seats)
        )
        return replace(view, seats=tuple(seats))


def wait_after(last: StoredGame) -> WaitingRoom:
    return MatchWait(last) if last.shared and match_goes_on(last.record) else RematchWait(last)
