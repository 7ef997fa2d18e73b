"""The standings for a projector. It needs no session with the lobby, and joins nothing."""

from collections.abc import AsyncIterator
from math import ceil
from time import monotonic

from ddd_tui.bus.club_view import ClubView
from ddd_tui.bus.lobby_view import SessionView
from ddd_tui.bus.night_view import NightStage, ProjectorView
from ddd_tui.pages.blocks.club import Wall
from ddd_tui.pages.blocks.common import Offer
from ddd_tui.pages.page import Go, Page, Quit
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.runtime.streams import Followed, current
from ddd_tui.runtime.tasks import first_of
from ddd_tui.runtime.timers import each_second
from ddd_tui.text import night


class ProjectorPage(Page):
    address = "/standings"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._view, self._club = ProjectorView(), Followed(user.lobby.club.views, ClubView())
        self._began = self._read_at = monotonic()

    async def load(self) -> None:
        self._view = await current(self.user.lobby.club.projector_views())

    async def follow(self) -> None:
        async def standings() -> None:
            async for view in self.user.lobby.club.projector_views():
                self._view, self._read_at = view, monotonic()
                self.changed()

        await first_of(standings(), self._club.follow(self.changed), each_second(self.changed))

    def view(self) -> PageView:
        standings, now, address = self._view.standings, monotonic(), self.user.server.address
        name = night.title(self.say, standings.night) if standings else ""
        left = ceil(standings.night.seconds_left - (now - self._read_at)) if standings else 0
        path = ("night",) if standings and standings.night.stage is not NightStage.OVER else ()
        ways = address.link(*path), address.command(*path, terminal=True)
        wall = Wall(standings, self._view.featured, *ways, left, int(now - self._began))
        title = " · ".join(filter(None, (self._club.now.name, name)))
        return PageView(title, (wall,), (Offer("quit"),), back=None)

    async def act(self, action: Action) -> Go:
        return Quit()


async def onlookers_session(user: User) -> AsyncIterator[SessionView]:
    """For `News`: without the announcement that was made before the projector came."""
    earlier = (await current(user.lobby.club.projector_views())).announcement
    async for view in user.lobby.club.projector_views():
        words = None if view.announcement == earlier else view.announcement
        yield SessionView("", announcement=words, reconnecting=view.reconnecting)
