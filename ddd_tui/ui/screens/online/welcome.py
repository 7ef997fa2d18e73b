"""A browser's first screen: give a name, and then sit down, or learn the game first."""

from collections.abc import Sequence
from functools import partial

from textual import work
from textual.app import ComposeResult

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.config.address import code_in
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, REQUESTS, BaseScreen
from ddd_tui.ui.screens.coach.tutorial import TutorialPolicy
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.online.linking import offer_link
from ddd_tui.ui.screens.online.member import code_item
from ddd_tui.ui.services import Arrival, Online
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.logo import Logo
from ddd_tui.ui.widgets.menu import Item, Menu


class WelcomeScreen(BaseScreen[None]):
    """Dismissed once the player has a name, and wants to go on."""

    def __init__(self, online: Online, warnings: Sequence[Problem], arrival: Arrival) -> None:
        super().__init__(classes="-title")
        self._lobby = online.lobby
        self._invited = bool(arrival.table or arrival.night)
        self._purpose, self._go = "menu.tagline", "welcome.play"
        if arrival.table:
            self._purpose, self._go = "welcome.invited", "welcome.sit"
        elif arrival.night:
            self._purpose, self._go = "welcome.night", "welcome.join_night"
        self._typed = ""
        self._going_on = False
        self._menu = Menu(width=56, longest_text=LONGEST_NAME)
        self._tell(*warnings)

    def body(self) -> ComposeResult:
        yield Logo()
        yield DiceBanner(ALL_SIX)
        yield self._menu

    def fill(self, at: str | None = None) -> None:
        say = self.say
        self.frame("", CHOOSE, CONFIRM)
        self.query_one(Logo).show(say(self._purpose))
        items = [
            Item("name", say("lobby.name"), say("welcome.name_about"), text="", opens=True),
            Item("go", say(self._go)),
            Item("learn", say("menu.learn"), say("menu.learn_about")),
            code_item(say),
        ]
        self._menu.offer(items, at)

    def action_leave(self) -> None:
        """There is nowhere to go back to."""

    def on_menu_typed(self, event: Menu.Typed) -> None:
        if event.id == "name":
            self._typed = event.text

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "code":
            job = partial(offer_link, self, self._lobby, code_in(event.text), self._tell)
            self.start(job, group=REQUESTS)
        elif event.id == "learn":
            self.fill(at="go")
            self.app.push_screen(GameScreen(TutorialPolicy(offers_game=not self._invited)))
        else:
            self._going_on |= event.id == "go"
            self._take_name()

    @work(group=REQUESTS)
    async def _take_name(self) -> None:
        """Somebody who chose to go on before giving one goes on as soon as they have."""
        problem = None
        if self._typed.strip():
            try:
                await self._lobby.rename(self._typed)
            except ProblemError as error:
                problem = error.problem
        if problem or not self._typed.strip():
            self.fill(at="name")
            self._menu.begin_typing()
            self._tell(problem)
        elif self._going_on:
            self.finish(None)
        else:
            self.fill(at="go")

    def _tell(self, *problems: Problem | None) -> None:
        self._menu.add_problem(self.context.describe(*problems))
