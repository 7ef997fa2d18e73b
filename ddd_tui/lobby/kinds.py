"""The rules of each kind of room: how people wait for its first game, and how its games go."""

from dataclasses import replace
from typing import NamedTuple

from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.room_view import RoomKind, RoomOptions, WaitingView
from ddd_tui.bus.view import View
from ddd_tui.config.game import DEFAULT_HORSE, GameConfig
from ddd_tui.config.limits import Limits
from ddd_tui.config.setup import human_seats, match_goes_on, next_game
from ddd_tui.engine.forfeits import Forfeit, forfeits, is_called_off, is_settled
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.lobby import codes
from ddd_tui.lobby.turn_clock import NightClock, SlowClock, TurnClock
from ddd_tui.lobby.waiting_room import Countdown, TakenSeat, WaitingRoom, wait_after
from ddd_tui.storage.server.chat import KEPT_WITH_A_GAME
from ddd_tui.storage.server.games import Due, StoredGame
from ddd_tui.storage.server.members import Member
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config

DAY = 86_400
_FULL_TABLE_SECONDS = 5


class GameRules:
    """For the games of a table, a search and a challenge. The other kinds differ as they say."""

    clock = TurnClock
    late_forfeits = False
    """Whether running out of time loses the game. Otherwise the computer stands in."""
    calls_off = True
    """Whether a duel that is resigned before the race begins has no winner."""
    keeps_from_night = True
    is_live = True
    """Whether its players are at a table. Otherwise it has a room only while it is in use."""
    chat_kept = 20
    result_seconds: float | None = None
    """If there is no game after it: how long the room shows a result."""

    def turn_seconds(self, options: RoomOptions, limits: Limits) -> float:
        return options.turn_seconds or limits.turn_seconds

    def seconds_deserted(self, limits: Limits, *, decided: bool) -> float | None:
        """How long a game stands that all its players have left."""
        return limits.grace_seconds if decided else limits.abandon_seconds

    def seats_done(self, game: StoredGame, view: View) -> frozenset[int]:
        """The people for whom it is over, so that the computer plays their rest unasked."""
        return frozenset()

    def wait_after(self, game: StoredGame) -> WaitingRoom | None:
        return wait_after(game)


class SoloRules(GameRules):
    def wait_after(self, game: StoredGame) -> None:
        """A rematch waits for nobody."""


class NightRules(GameRules):
    """A night cannot stand still, and wants only the winner."""

    clock = NightClock
    late_forfeits, calls_off, keeps_from_night = True, False, False
    result_seconds = 20

    def turn_seconds(self, options: RoomOptions, limits: Limits) -> float:
        return limits.night_turn_seconds

    def seconds_deserted(self, limits: Limits, *, decided: bool) -> None:
        """Its clock ends such a game."""

    def seats_done(self, game: StoredGame, view: View) -> frozenset[int]:
        return human_seats(game.record) if view.decided else frozenset()

    def wait_after(self, game: StoredGame) -> None:
        """The night seats them anew."""


class SlowRules(GameRules):
    """Days for a turn. Nobody is kept playing for weeks once their result is known."""

    clock = SlowClock
    late_forfeits, keeps_from_night, is_live = True, False, False
    chat_kept = KEPT_WITH_A_GAME

    def seconds_deserted(self, limits: Limits, *, decided: bool) -> None:
        """Its deadline ends such a game."""

    def seats_done(self, game: StoredGame, view: View) -> frozenset[int]:
        people = human_seats(game.record) if view.decided else frozenset()
        racing = {seat for seat in people - view.forfeits if not is_settled(view.position, seat)}
        return people - racing if game.rated and len(racing) > 1 else people

    def wait_after(self, game: StoredGame) -> None:
        """A match's next game has a code of its own."""

    def playing(self, game: StoredGame, view: View) -> frozenset[int]:
        return human_seats(game.record) - view.covered - self.seats_done(game, view)

    def due(self, game: StoredGame, view: View, now: float) -> Due | None:
        """The deadline is the turn's, so taking dice does not move it."""
        position, before = view.position, game.due
        if not view.asks(self.playing(game, view)):
            return None if position.finished else Due(None, position.turns, now)
        if before and (before.mover, before.turn) == (position.mover, position.turns):
            return before
        return Due(position.mover, position.turns, now + DAY * (game.options.days or 0))

    def following(self, game: StoredGame) -> StoredGame | None:
        """After a finished game. A match ends with one that is called off, or lost on time."""
        is_given_up = is_called_off(game.record) or forfeits(game.record, Forfeit.ABSENT)
        if is_given_up or not match_goes_on(game.record):
            return None
        fresh = next_game(game.record)
        return replace(game, id=codes.record_id(), code=codes.slow_code(), record=fresh, chat=())


RULES_OF = dict.fromkeys(RoomKind, GameRules()) | {
    RoomKind.SOLO: SoloRules(),
    RoomKind.NIGHT: NightRules(),
    RoomKind.SLOW: SlowRules(),
}


class Opener(NamedTuple):
    """Who opened a table, as far as is known. It counts against their limits."""

    member: int | None = None
    network: str | None = None


class TableWait(WaitingRoom):
    """An invitation, which a person has opened. They start its game, or it starts when full."""

    outlives_its_people = True

    def __init__(self, config: GameConfig, options: RoomOptions, opened_by: Opener) -> None:
        super().__init__(config, options)
        self.opened_by = opened_by
        self.found_by: int | None = None
        """Who came by a search. Then it starts when full, since its opener may have looked away."""
        self._started_by_host = False

    @property
    def opener(self) -> TakenSeat | None:
        """Whoever has been here longest."""
        return next(iter(self.seats.values()), None) if self.options.opener_sits else None

    @property
    def agreed(self) -> bool:
        if self.opener:
            return self.opener.ready
        return self._started_by_host or (not self.free and super().agreed)

    @property
    def fits_a_search(self) -> bool:
        """Whether it is open for the duel that somebody who seeks an opponent expects."""
        config, here = self.config, [seat for seat in self.seats.values() if not seat.away]
        standard = (config.seating.players, config.length, config.target) == (2, STANDARD_LENGTH, 1)
        return standard and not self.options.private and len(here) == len(self.seats) < 2

    def countdown(self, limits: Limits) -> Countdown | None:
        """It leaves a moment in which to add a word to the dice."""
        if self.free or (self.opener and self.found_by not in self.seats):
            return None
        return Countdown(min(limits.seek_seconds, _FULL_TABLE_SECONDS))

    def seconds_held(self, seat: TakenSeat, limits: Limits, *, comes_back: bool) -> float | None:
        """An opener's for as long as the invitation lasts, since they may be sending it."""
        if seat is self.opener:
            return limits.invitation_seconds
        return limits.grace_seconds if comes_back else None

    def is_hosted_by(self, member: int) -> bool:
        return not self.options.opener_sits and member == self.opened_by.member

    def has_seat_for(self, member: Member) -> bool:
        return not self.is_hosted_by(member.id) and super().has_seat_for(member)

    def make_ready(self, member: int) -> None:
        if self.is_hosted_by(member) and not self.seats:
            raise ProblemError("room.nobody_seated")
        self._started_by_host |= self.is_hosted_by(member)
        super().make_ready(member)

    def view_for(self, visitor: Member) -> WaitingView:
        starts_when_full = bool(self.free) and not self.options.opener_sits
        return replace(super().view_for(visitor), starts_when_full=starts_when_full)


class SearchWait(WaitingRoom):
    """For any opponent, or else a horse. It keeps no seat, or people would meet somebody gone."""

    def __init__(self) -> None:
        options = RoomOptions(rated=True, kind=RoomKind.SEARCH)
        super().__init__(simple_config(Translator(), level=DEFAULT_HORSE), options)

    def countdown(self, limits: Limits) -> Countdown | None:
        """The first waits for an opponent, and the second gets time for a word."""
        return Countdown(limits.seek_seconds, len(self.seats)) if self.seats else None

    def view_for(self, visitor: Member) -> WaitingView:
        return replace(super().view_for(visitor), seeking=bool(self.free))


class ChallengeWait(WaitingRoom):
    """The second seat is kept for one member, and the game starts when they take it."""

    def __init__(self, challenged: Member, rated: bool, target: int) -> None:
        options = RoomOptions(private=True, rated=rated, kind=RoomKind.CHALLENGE)
        super().__init__(replace(simple_config(Translator()), target=target), options)
        self.challenged = challenged

    @property
    def rated(self) -> bool:
        people = [self.challenged, *(seat.member for seat in self.seats.values())]
        return self.options.rated and not any(each.guest for each in people)

    @property
    def agreed(self) -> bool:
        return not (self.free or any(seat.away for seat in self.seats.values()))

    @property
    def pointless(self) -> Problem | None:
        sender_has_gone = self.seats.keys() == {self.challenged.id}
        return Problem("challenge.lapsed") if sender_has_gone else None

    def countdown(self, limits: Limits) -> Countdown:
        facts = {"name": self.challenged.name}
        unanswered = Problem("challenge.unanswered", facts, ProblemKind.TURNED_DOWN)
        return Countdown(limits.challenge_seconds, lapses=unanswered)

    def seconds_held(self, seat: TakenSeat, limits: Limits, *, comes_back: bool) -> float:
        return limits.grace_seconds

    def has_seat_for(self, member: Member) -> bool:
        return not self.seats or member.id in (*self.seats, self.challenged.id)

    def view_for(self, visitor: Member) -> WaitingView:
        return replace(super().view_for(visitor), challenged=self.challenged.name)
