"""The signs of life that a server shows: its name, who waits for a game, its chat and results."""

import time
from itertools import chain, islice
from pathlib import Path

from ddd_tui.bus.club_view import ClubNews, ClubView
from ddd_tui.bus.room_view import ChatMessage
from ddd_tui.lobby import room_views
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.events import Decided
from ddd_tui.lobby.feeds import Feed
from ddd_tui.lobby.night.director import NightDirector
from ddd_tui.lobby.room_directory import RoomDirectory
from ddd_tui.lobby.slow import SlowPlay
from ddd_tui.storage.server import chat, results
from ddd_tui.storage.server.members import Member
from ddd_tui.storage.server.motd import MessageOfTheDay
from ddd_tui.storage.server.results import FinishedGame

_MOST_WAITING, _MOST_RESULTS = 3, 10


class Club:
    """`views` is for the main menu, and `news` for the lobby. Await `load` before either."""

    def __init__(
        self,
        context: LobbyContext,
        rooms: RoomDirectory,
        night: NightDirector,
        slow: SlowPlay,
        motd: Path,
    ) -> None:
        self._context, self._rooms, self._night, self._slow = context, rooms, night, slow
        self._motd = MessageOfTheDay(motd)
        self._chat: tuple[ChatMessage, ...] = ()
        self._results: list[FinishedGame] = []
        self.views = context.feed.add(self._view)
        self.news = Feed(self._news)
        context.events.on(Decided, self._note_result)

    async def load(self) -> None:
        """Again whenever a member's data has been deleted."""
        database = self._context.database
        self._results = await database.read(results.recent_public, _MOST_RESULTS)
        self._chat = await database.read_in_turn(chat.load)
        self.news.note_change()

    async def say(self, member: Member, text: str) -> None:
        await self._context.database.write(chat.add, member.id, text)
        self._chat = await self._context.database.read_in_turn(chat.load)
        self.news.note_change()

    def _note_result(self, event: Decided) -> None:
        if (game := event.game).record.position.finished and results.is_public(game):
            newest = FinishedGame.of(game, time.time())
            self._results = [newest, *self._results[: _MOST_RESULTS - 1]]
            self.news.note_change()

    def _view(self) -> ClubView:
        name, *message = self._motd.lines() or ("",)
        open_rooms = (
            room.state
            for room, waiting in self._rooms.waiting().items()
            if waiting.free and not waiting.last
        )
        live = filter(None, map(room_views.summary, open_rooms))
        tables = islice(chain(live, self._slow.tables), _MOST_WAITING)
        return ClubView(name, tuple(message), tuple(tables), self._night.coming())

    def _news(self) -> ClubNews:
        return ClubNews(self._chat, tuple(each.recent(time.time()) for each in self._results))
