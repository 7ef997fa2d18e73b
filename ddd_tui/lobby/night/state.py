"""The present night or else the last one, as it stands, and how it looks to those who follow it."""

import time
from dataclasses import replace

from ddd_tui.bus.night_view import (
    FeaturedGame,
    NightActivity,
    NightGame,
    NightRow,
    NightStage,
    NightStandings,
    NightView,
    ProjectorView,
)
from ddd_tui.bus.room_view import RoomKind
from ddd_tui.engine import Position
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.hosted_game import HostedGame
from ddd_tui.lobby.night import standings
from ddd_tui.lobby.night.attendance import Attendance
from ddd_tui.lobby.room_directory import RoomDirectory
from ddd_tui.lobby.room_state import Playing
from ddd_tui.storage.server import nights
from ddd_tui.storage.server.nights import NightPlayer, StoredNight

ROWS_SHOWN = 60
"""To a player, whose own row comes with them."""
GAMES_SHOWN = 30


class NightState:
    """What is stored is read by `load`, and what the rooms hold by `survey`."""

    def __init__(self, context: LobbyContext, rooms: RoomDirectory) -> None:
        self.night: StoredNight | None = None
        self.players: list[NightPlayer] = []
        self.by_member: dict[int, NightPlayer] = {}
        self.attendance = Attendance(
            context.sessions, context.limits.grace_seconds, context.clock.now
        )
        self.games: list[HostedGame] = []
        """Those that have no result yet, the closest to its finish first."""
        self.tables: dict[int, str] = {}
        """The room in which each member still plays."""
        self._context, self._rooms = context, rooms
        self._rows: dict[int, NightRow] = {}
        self._standings: NightStandings | None = None

    @property
    def stage(self) -> NightStage:
        return standings.stage_of(self.night, time.time()) if self.night else NightStage.OVER

    async def load(self) -> None:
        latest = await self._context.database.read(nights.latest_with_players)
        self.night, self.players = latest[0] if latest else (None, [])
        self.by_member = {each.member: each for each in self.players if each.member}

    def survey(self) -> None:
        # A game counts as under way until its result is among those loaded, so none is missed.
        counted = {result.game for player in self.players for result in player.results}
        stages = (room.state.stage for room in self._rooms.of_kind(RoomKind.NIGHT))
        games = (stage.game for stage in stages if isinstance(stage, Playing))
        self.games = sorted((g for g in games if g.stored.id not in counted), key=self._closeness)
        self.tables = {
            member: game.stored.code
            for game in self.games
            for member, seat in game.stored.members.items()
            if not (game.latest and seat in game.latest.view.forfeits)
        }
        self._rows = standings.ranked(self.players, self._activity)
        self._standings = None

    def standings(self) -> NightStandings | None:
        if not self.night:
            return None
        if not self._standings or self._standings.night.stage is not self.stage:
            table = standings.standings_of(self.night, self.players, self._rows, time.time())
            self._standings = replace(table, games=tuple(map(_described, self.games[:GAMES_SHOWN])))
        left = standings.seconds_left(self.night, time.time())
        return replace(self._standings, night=replace(self._standings.night, seconds_left=left))

    def view_for(self, session: str, member: int) -> NightView:
        if not (table := self.standings()):
            return NightView()
        # Other games' progress is left out, or every player would be sent every move.
        table = replace(table, rows=table.rows[:ROWS_SHOWN], games=())
        if not (player := self.by_member.get(member)):
            return NightView(table)
        elsewhere = self.attendance.session_id(member) not in (None, session)
        code = None if elsewhere else self.tables.get(member)
        own = self._rows.get(player.id)
        last = standings.last_game_of(player)
        return NightView(table, own, code, elsewhere, last, self._context.draining)

    def projector_view(self) -> ProjectorView:
        shown = (game.latest.view for game in self.games[:1] if game.latest)
        featured = next((FeaturedGame(view.players, view.position) for view in shown), None)
        return ProjectorView(self.standings(), featured, self._context.sessions.announcement)

    def _activity(self, player: NightPlayer) -> NightActivity:
        if player.member in self.tables:
            return NightActivity.PLAYING
        waits = player.member in self.attendance and self.stage is not NightStage.OVER
        return NightActivity.WAITING if waits else NightActivity.PAUSED

    def _closeness(self, game: HostedGame) -> tuple[int, int]:
        """Among games that are as near their finish, the one with the highest scores."""
        players = filter(None, map(self.by_member.get, game.stored.members))
        return _to_go(_position(game)), -sum(map(standings.points_of, players))


def _described(game: HostedGame) -> NightGame:
    names = tuple(player.name for player in game.stored.record.players if player.human)
    return NightGame(game.stored.code, names, _to_go(_position(game)))


def _position(game: HostedGame) -> Position:
    return game.latest.view.position if game.latest else game.stored.record.position


def _to_go(position: Position) -> int:
    return min(position.to_go(lane) for lane in position.lanes if not lane.closed)
