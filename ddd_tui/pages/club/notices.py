"""The ways to other people that the menu and the lobby both have."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from ddd_tui.bus.club_view import ClubView
from ddd_tui.bus.lobby_view import RoomSummary
from ddd_tui.bus.night_view import NightStage
from ddd_tui.bus.problems import ProblemError
from ddd_tui.pages.blocks.club import Noticeboard
from ddd_tui.pages.blocks.common import Item, Offer, Phrase
from ddd_tui.pages.club.welcome import to_table
from ddd_tui.pages.page import Go, Open
from ddd_tui.pages.slow_games import turns_item
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action
from ddd_tui.runtime.streams import Followed
from ddd_tui.text.club import coming_night, night_about, waiting_words
from ddd_tui.text.night import title
from ddd_tui.text.slow import agenda_line


class Notices:
    """Follows the club's name, its night, and who waits for a game."""

    def __init__(self, user: User) -> None:
        self._user = user
        self.club = Followed(user.lobby.club.views, ClubView())

    @property
    def moves(self) -> int:
        return self._user.lobby.me.agenda.moves

    @property
    def _waiting(self) -> list[RoomSummary]:
        """The first table that others wait at."""
        me = self._user.lobby.me.name
        return [each for each in self.club.now.waiting if not (each.days and me in each.names)][:1]

    async def news(self) -> Go:
        """For somebody who has just arrived at the menu."""
        user = self._user
        if (
            user.scripted
            or user.is_back
            or user.lobby.me.guest
            or not user.lobby.connected.is_set()
        ):
            return None
        with suppress(ProblemError):  # it keeps until next time
            news = await user.lobby.club.read_news()
            if user.settings.muted:
                news = replace(news, chat=0, talk=())
            return None if news.is_empty else Open("/news", news)
        return None

    def slow_item(self) -> Item:
        return turns_item(self._user)

    def noticeboard(self) -> Noticeboard | None:
        say, club = self._user.say, self.club.now
        waiting = brief = ""
        for table in self._waiting:
            waiting = waiting_words(say, table)
            brief = say("noticeboard.table_open", count=table.seats - len(table.names))
        return (
            Noticeboard(club.name, club.message, waiting, brief) if club.name or waiting else None
        )

    def items(self) -> list[Item]:
        say, night = self._user.say, self.club.now.night
        items = [Item("find", say("online.find"), say("online.find_about"))]
        if night:
            badge = (Phrase(coming_night(say, night), "good", strong=True),)
            items.insert(
                0, Item("night", say("night.title"), night_about(say, night), badge, link="/night")
            )
        return items

    def offers(self) -> tuple[Offer, ...]:
        say, night = self._user.say, self.club.now.night
        is_news = night and night.stage is not NightStage.ENDING
        about = f"{title(say, night)}: {coming_night(say, night)}." if night and is_news else ""
        waiting = (Offer("join", "", waiting_words(say, table)) for table in self._waiting)
        turns = Offer("slow", "", agenda_line(say, self._user.lobby.me.agenda))
        return (turns, Offer("night", "", about), *waiting)

    async def act(self, action: Action) -> Go:
        if action.id == "night":
            return Open("/night", action="arrive")
        if action.id == "slow":
            return Open("/slow", action="next")
        lobby = self._user.lobby
        if action.id == "join":
            return await to_table(self._user, partial(lobby.join, self._waiting[0].code))
        return await to_table(self._user, lobby.find_opponent)
