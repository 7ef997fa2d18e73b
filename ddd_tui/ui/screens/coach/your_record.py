"""Your record: wins by opponent and number of players, and your mistakes over time."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import PastGame
from ddd_tui.ui.model.tally import played_out, tally
from ddd_tui.ui.screens.base import GO_BACK, BaseScreen
from ddd_tui.ui.widgets.record_sheet import CHARTED_GAMES, RecordFigures, RecordSheet


class RecordScreen(BaseScreen[None]):
    """Counts all the games once they are read, and has the coach review the latest one by one."""

    def __init__(self, games: Callable[[], Awaitable[list[PastGame]]]) -> None:
        super().__init__()
        self._games = games
        self._figures = RecordFigures(tally([]), status=self.say("record.counting"))

    def body(self) -> ComposeResult:
        yield RecordSheet()

    def on_mount(self) -> None:
        self.start(self._review_games)

    def fill(self) -> None:
        self.frame(self.say("record.title"), GO_BACK)
        self.query_one(RecordSheet).show(self._figures)

    async def _review_games(self) -> None:
        games = await self._games()
        self._figures = RecordFigures(tally(games), status=self.say("record.no_games"))
        self.fill()
        charted = played_out(games)[:CHARTED_GAMES]
        losses: tuple[float, ...] = ()
        for number, game in enumerate(charted, start=1):
            assert game.seat is not None
            self._update(losses, self.say("record.working", number=number, total=len(charted)))
            try:
                saved = await self.context.library.game(game.key)
                review = await self.context.coach.review(saved.record, lambda share: None)
            except ProblemError as error:
                self._update(losses, self.say.problem(error.problem))
                return
            losses = (review.seats[game.seat].loss, *losses)
        if losses:
            self._update(losses, "")

    def _update(self, losses: tuple[float, ...], status: str) -> None:
        self._figures = self._figures._replace(losses=losses, status=status)
        self.fill()
