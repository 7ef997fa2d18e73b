"""Stores a hosted game after each step, together with whatever that step settles."""

from dataclasses import replace

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import StoredResult
from ddd_tui.bus.view import View
from ddd_tui.engine import Record, write_record
from ddd_tui.engine.forfeits import Forfeit, forfeits, is_called_off, winner, winner_of
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.events import Decided, SlowStepStored
from ddd_tui.lobby.kinds import RULES_OF, SlowRules
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import game_steps, games
from ddd_tui.storage.server.games import GameText, StoredGame
from ddd_tui.storage.server.members import Member
from ddd_tui.table.game import Game


class DatabaseJournal:
    """The bus's `Journal`. A game's last step, its match and its ratings are one transaction."""

    def __init__(self, context: LobbyContext, game: StoredGame) -> None:
        self.game = game
        """Its record is as it was at the start, and again up to date at the end."""
        self._database = context.database
        self._sessions = context.sessions
        self._events, self._clock = context.events, context.clock
        self._rules = RULES_OF[game.options.kind]
        self._written_of: object = None
        self._header = ""
        self._stored: GameText | None = None
        self._failing = False
        self._ended = False
        """Whether the game has ended at this table, and is not only being shown."""
        self._rated: dict[int, StoredResult] = {}

    def result(self, member: int) -> StoredResult:
        """Once the game is over."""
        game = self.game
        counts = game.rated and member in game.members and not is_called_off(game.record)
        return self._rated.get(member, StoredResult(game.id, no_gain=counts and self._ended))

    async def keep(self, record: Record, view: View | None = None) -> None:
        view = view or Game(record).view()
        position, steps = view.position, view.steps.rstrip()
        if (changing := (record.extras, record.players)) != self._written_of:
            self._written_of, self._header = changing, write_record(replace(record, steps=()))
        won = winner(record.seating, position.places, view.forfeits) is not None
        given_up = self.game.shared and len(view.forfeits) == record.seating.players
        decided = won or given_up or position.finished
        text = GameText(self._header, steps, position.finished, decided)
        is_unchanged = self._stored is None and record.steps == self.game.record.steps
        if is_unchanged and (text.finished or self.game.due):
            self._stored = text  # so far it is only being shown
        if self._stored and self._stored.finished and self.game.shared:  # which is final
            self.game = replace(self.game, record=record)
            return
        if text == self._stored and not self._failing:
            return
        try:
            if not (
                self._is_midgame(text)
                and await self._database.write_one(games.update, self.game.id, text)
            ):
                await self._store_whole(record, text, view)
        except ProblemError as error:
            if not self._failing:
                log("game-unsaved", game=self.game.id, **error.problem.facts)
            self._failing = True
            raise
        if self._failing:
            log("game-saved", game=self.game.id)
        self._stored, self._failing = text, False

    def close(self) -> None:
        """Nothing is held between steps."""

    def _is_midgame(self, text: GameText) -> bool:
        stored = self._stored
        if stored is None or stored.finished or text.finished or self.game.due:
            return False
        return stored.decided == text.decided

    async def _store_whole(self, record: Record, text: GameText, view: View) -> None:
        game = self.game = replace(self.game, record=record)
        if isinstance(self._rules, SlowRules):
            changes = await self._store_slow(self._rules, text, view)
        else:
            changes = await self._database.write(game_steps.store, game, text)
        for before, after in changes:
            points = (before.rating.points, after.rating.points)
            self._rated[after.id] = StoredResult(game.id, points, after.provisional)
            self._sessions.update(after)
        if text.decided and game.shared:
            self._events.emit(Decided(game))
        if text.finished:
            self._ended = True
            self._tell_the_absent(game)
            log("game-ended", game=game.id, turns=view.position.turns, winner=winner_of(record))

    async def _store_slow(
        self, rules: SlowRules, text: GameText, view: View
    ) -> list[tuple[Member, Member]]:
        now, before = self._clock.now(), self.game
        game = replace(before, due=rules.due(before, view, now))
        rest = rules.playing(game, view), rules.following(game) if text.finished else None
        changes = await self._database.write(game_steps.store_slow, game, text, *rest, now)
        self.game = game
        self._events.emit(SlowStepStored(game))
        return changes

    def _tell_the_absent(self, game: StoredGame) -> None:
        """Those who are connected, but elsewhere. The others are told when they connect."""
        absent = () if self._rules.late_forfeits else forfeits(game.record, Forfeit.ABSENT)
        late = (who for who, seat in game.members.items() if seat in absent)
        self._sessions.announce_to(late, Problem("table.just_forfeited"), game.code)
