"""The page with the board on it, however a game is played or looked at."""

import asyncio

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.engine import RuleError, Step
from ddd_tui.engine.variation import Variation
from ddd_tui.pages.blocks.common import Offer
from ddd_tui.pages.blocks.game import Ask, Board, Choose, RankedMoves
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.page import Back, Go, Open, Page
from ddd_tui.pages.view import Action, Layout, Notice, PageView
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import Translator


class Part:
    """One thing that a board page does. A page has a few, and one of them drives the game."""

    def __init__(self, game: ShownGame) -> None:
        self.game, self.user = game, game.user

    @property
    def say(self) -> Translator:
        return self.user.say

    async def run(self) -> Go:
        """While the page is open. The first part to return says where the page goes."""
        return await asyncio.Future[Go]()

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        """Add to what the page shows and offers."""
        return view, board

    async def act(self, action: Action) -> Go:
        """Every part hears every action, and ignores those of others."""
        return None

    def back(self) -> Go:
        """Where leaving leads, if this part has a say in that."""
        return None

    def address(self) -> str:
        """If the page's address follows the game."""
        return ""

    def covered(self) -> None:
        """Another page has opened over this one."""

    def leave(self) -> None:
        """The player has left the page."""


STAY = Notice(())
"""For a part's `back`: the page is not left."""


def offering(view: PageView, *offers: Offer) -> PageView:
    return view._replace(offers=(*view.offers, *offers))


def played(variation: Variation, *steps: Step) -> Variation:
    """Away from any table. Raises `ProblemError` for an illegal step."""
    try:
        return variation.then(*steps)
    except RuleError as error:
        raise ProblemError("board.illegal", rule=Problem.of(error)) from None


class BoardPage(Page):
    def __init__(self, address: str, game: ShownGame, *parts: Part) -> None:
        super().__init__(game.user)
        self._address, self.game, self.parts = address, game, parts
        self.changed = game.changed

    @property
    def address(self) -> str:  # type: ignore[override]
        return next(filter(None, (part.address() for part in self.parts)), self._address)

    @property
    def calls(self) -> int:
        return self.game.calls

    @property
    def busy(self) -> bool:
        return self.game.busy

    @property
    def question(self) -> object:
        return self.game.question

    async def run(self) -> None:
        self.go(await first_of(*(part.run() for part in self.parts)))

    async def follow(self) -> None:
        self.game.in_sight.set()
        try:
            await asyncio.Future()
        finally:
            self.game.in_sight.clear()
            for part in self.parts:
                part.covered()

    def view(self) -> PageView:
        say, game, asked = self.say, self.game, self.game.asked
        if not game.moment:
            return PageView("", (), layout=Layout.BOARD, loading=True)
        offers = [Offer("rules", say("do.rules")), Offer("rolls", say("do.rolls"))]
        if isinstance(asked, Ask):
            offers += (Offer(option.id) for option in asked.options)
        elif isinstance(asked, Choose) or (asked and asked.playable):
            offers.append(Offer("move"))
        if isinstance(asked, RankedMoves) and game.moment.view.position.round > 1:
            offers.append(Offer("table", say("do.table"), say("grid.title")))
        view, board = (
            PageView("", (), tuple(offers), Layout.BOARD),
            Board(game.moment, asked, game.beat),
        )
        for part in self.parts:
            view, board = part.adorn(view, board)
        back = say("do.cancel") if game.asks_aside else view.back
        return view._replace(blocks=(board, *view.blocks), back=back)

    async def act(self, action: Action) -> Go:
        game, asked = self.game, self.game.asked
        is_reply = isinstance(asked, Ask) and action.id in (each.id for each in asked.options)
        if (is_reply and game.take_reply(action.id)) or (action.id == "move" and not action.move):
            return None
        match action.id:
            case "rules":
                return Open("/rules")
            case "rolls" if game.moment:
                from ddd_tui.pages.rolls import RollsPage

                return Open(RollsPage(self.user, self.address, game.moment))
            case "skip":
                game.skip()
        for part in self.parts:
            if (go := await part.act(action)) is not None:
                return go
        if action.id == "table" and game.moment:
            from ddd_tui.pages.roll_table import RollTablePage

            return Open(RollTablePage(self.user, self.address, game.moment, action.text))
        return None

    def back(self) -> Go:
        if self.game.asks_aside:
            self.game.ask_aside(None)
            return None
        for part in reversed(self.parts):
            if (go := part.back()) is not None:
                return None if go is STAY else go
        return Back()

    async def leave(self) -> None:
        for part in self.parts:
            part.leave()
