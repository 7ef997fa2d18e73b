"""The standings for a projector. It needs no session with the lobby, and joins nothing."""

from contextlib import closing, suppress
from math import ceil
from time import monotonic
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.lobby_view import SessionView
from ddd_tui.bus.night_view import ProjectorView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.text import night
from ddd_tui.ui.screens.base import BaseScreen
from ddd_tui.ui.screens.online.banners import Banners
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.night.projector_sheet import OnTheWall, ProjectorSheet


class ProjectorScreen(BaseScreen[None]):
    """An app's only screen. No key but `q` and Ctrl+C does anything."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "quit", id="projector.quit")]

    def __init__(self, online: Online) -> None:
        super().__init__()
        self._online = online
        self._sheet = ProjectorSheet()
        self._view: ProjectorView | None = None
        self._club = ""
        self._began = self._read_at = monotonic()

    def body(self) -> ComposeResult:
        yield self._sheet

    def on_mount(self) -> None:
        self.start(self._follow_night)
        self.start(self._follow_club)
        self.set_interval(1, self.fill)

    def fill(self) -> None:
        if not (view := self._view):
            return
        standings, now = view.standings, monotonic()
        name = night.title(self.say, standings.night) if standings else ""
        both = " · ".join(filter(None, (self._club, name)))
        self.frame((name or self._club) if self.context.small else both)
        left = ceil(standings.night.seconds_left - (now - self._read_at)) if standings else 0
        shown = int(now - self._began)
        self._sheet.show(OnTheWall(standings, view.featured, self._online.address, left, shown))

    def action_quit(self) -> None:
        self.app.exit()

    def action_leave(self) -> None:
        """There is nowhere to go back to."""

    async def _follow_night(self) -> None:
        # A refusal means that the lobby has stopped, and so will the app.
        with suppress(ProblemError), closing(Banners(self.app)) as banners:
            async for view in self._online.lobby.club.projector_views():
                is_new = self._view and view.announcement != self._view.announcement
                words = view.announcement if is_new else None
                banners.note(SessionView("", announcement=words, reconnecting=view.reconnecting))
                self._view, self._read_at = view, monotonic()
                self.fill()

    async def _follow_club(self) -> None:
        with suppress(ProblemError):
            async for club in self._online.lobby.club.views():
                self._club = club.name
