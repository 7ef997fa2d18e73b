"""Answering a challenge, from whichever screen is in front."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from textual.app import ComposeResult

from ddd_tui.bus.lobby_view import Challenger
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.client.room import RoomClient
from ddd_tui.text.club import challenge_facts
from ddd_tui.ui.banner import Banner
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.online.banners import Banners
from ddd_tui.ui.screens.online.policy import RoomPolicy
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.prose import Prose


class ChallengeScreen(BaseScreen[str]):
    """What a tap on the banner opens. The cursor starts on the way back."""

    def __init__(self, challenger: Challenger) -> None:
        super().__init__()
        self._challenger = challenger

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield Prose(self.say("challenge.ask", **challenge_facts(self.say, self._challenger)))
        yield Menu(width=44)

    def fill(self) -> None:
        say = self.say
        self.frame(say("challenge.title"), CHOOSE, CONFIRM, GO_BACK)
        answers = [
            Item("accept", say("challenge.accept")),
            Item("decline", say("challenge.decline")),
        ]
        self.query_one(Menu).offer([Item("later", say("challenge.later")), *answers])

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self.finish(event.id)


class SessionBanners:
    """Keeps the banner up to date with a session. `menu` is the screen under all others."""

    def __init__(
        self, menu: BaseScreen[None], online: Online, show_room: Callable[[RoomClient], None]
    ) -> None:
        self._menu, self._lobby, self._show_room = menu, online.lobby, show_room
        self._banners = Banners(menu.app, self._challenge)

    async def follow(self) -> None:
        with closing(self._lobby.changes()) as changes, closing(self._banners):
            async for me in changes:
                self._banners.note(me)
                if not me.challenger and isinstance(top := self._menu.app.screen, ChallengeScreen):
                    top.finish(None)

    def _challenge(self, challenger: Challenger) -> Banner:
        key = "challenge.banner_tap" if self._menu.context.tapping else "challenge.banner"
        keys = {"+": lambda: self._answer("accept"), "-": lambda: self._answer("decline")}
        words = self._menu.say(key, **challenge_facts(self._menu.say, challenger))
        return Banner(words, "good", keys=keys, on_click=self._ask)

    def _ask(self) -> None:
        app, challenger = self._menu.app, self._lobby.me.challenger
        if challenger and not isinstance(app.screen, ChallengeScreen):
            app.push_screen(ChallengeScreen(challenger), self._answer)

    def _answer(self, answer: str | None) -> None:
        if answer == "accept" and self._shares_a_game():
            self._banners.tell(Problem("challenge.finish_first"))
        elif answer in ("accept", "decline"):
            self._menu.start(partial(self._send, accepted=answer == "accept"), group=REQUESTS)

    def _shares_a_game(self) -> bool:
        games = (each for each in self._menu.app.screen_stack if isinstance(each, GameScreen))
        return any(isinstance(g.policy, RoomPolicy) and g.policy.shares_a_game for g in games)

    async def _send(self, *, accepted: bool) -> None:
        try:
            if not accepted:
                await self._lobby.club.decline()
                return
            room = await self._lobby.club.accept()
        except ProblemError as error:
            self._banners.tell(error.problem)
        else:
            self._menu.close_those_above()
            self._show_room(room)
