"""The tutorial: a scripted game with a lesson above the board."""

from dataclasses import replace

from ddd_tui.bus.commands import Play
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.engine import Player, Roll, read_record
from ddd_tui.engine.outcomes import outcome
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import Ask, Board, Lesson, Moment
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.lessons import CLOSING, SCRIPT, STEPS, When, lesson_at
from ddd_tui.pages.board.page import BoardPage, Part, offering
from ddd_tui.pages.page import Back, Go, Open, Page, Restart
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text.lineup import named, simple_config


def tutorial(user: User, step: str = "1", given: bool = True) -> Page:
    """It begins at a step, counted from 1. With `given` False, it offers no game at its end."""
    game = ShownGame(user)
    return BoardPage("/tutorial", game, Teaching(game, int(step), offers_game=given))


class Teaching(Part):
    """Accepts only the script's moves, and stores nothing."""

    def __init__(self, game: ShownGame, first: int, *, offers_game: bool) -> None:
        super().__init__(game)
        self._first, self._offers_game = min(first, len(STEPS)), offers_game
        self._script = read_record(SCRIPT)
        self._moves = dict(self._script.history())
        self._lesson = Lesson()
        self._number = 1

    async def run(self) -> Go:
        you, rival = self._script.players
        players = named(self.say, (you, Player(rival.kind, self.say("lesson.rival"))))
        link = self.user.study.practise(replace(self._script, players=players), seat=0)
        await self.user.note_game()
        return await first_of(self.game.listen(link), self._teach())

    def address(self) -> str:
        return f"/tutorial/{self._number}"

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say = self.say
        heading = (Phrase(self._title()),)
        view = offering(view, *[Offer("skip")] * bool(board.beat))
        board = board._replace(heading=heading, lesson=self._lesson)
        return view._replace(back=say("do.skip_tutorial")), board

    async def act(self, action: Action) -> Go:
        moment = self.game.moment
        if action.move and moment and action.move == self._moves.get(moment.view.position):
            await self.game.answer(action.move)
        elif action.move:
            self._lesson = self._lesson._replace(again=True)
        return None

    async def _teach(self) -> Go:
        game = self.game
        while True:
            update = await game.next()
            if update.happened is Happened.MOVED and update.view.position.round > 1:
                self._lesson = Lesson()
            game.skipping |= self._number < self._first
            moment = await game.animate(update, game.seats)
            if update.view.winner is not None:
                return await self._close(moment)
            await self._explain(update, moment)

    async def _explain(self, update: Updated, moment: Moment) -> None:
        game, position = self.game, update.view.position
        move = self._moves[position]
        if update.view.asks(game.seats) and not isinstance(move, Roll):
            step = lesson_at(position.turns + 1, When.PLACING if position.roll else When.PICKING)
            if not step or self._reach(step, asks=True):
                game.present_update(update)
            else:
                await game.send(Play(0, move, update.revision))
        elif not isinstance(move, Roll) and (step := lesson_at(position.turns + 1, When.ROLLED)):
            place = (Offer("go_on", self.say("lesson.place")),)
            if self._reach(step):
                await game.ask(
                    moment, Ask(self.say("lesson.forced"), place, outcome(position, move))
                )
        elif moment.recent and (step := lesson_at(position.turns, When.MOVED)):
            await self._read(step, moment)
        elif not game.behind:
            game.present_update(update)

    async def _close(self, moment: Moment) -> Go:
        say = self.say
        for step in CLOSING[:-1]:
            await self._read(step, moment)
        self._reach(CLOSING[-1])
        options = (Offer("play", say("lesson.play")), Offer("done", say("podium.menu")))
        only = (Offer("done", say("lesson.next")),)
        reply = await self.game.ask(
            moment, Ask(say("lesson.done"), options if self._offers_game else only)
        )
        if reply == "play":
            return Restart(Open("/table", simple_config(say, level="beginner")))
        return Back()

    async def _read(self, step: str, moment: Moment) -> None:
        if self._reach(step):
            go_on = (Offer("go_on", self.say("lesson.next")),)
            await self.game.ask(
                moment,
                Ask(self._title() if self.user.in_lines else self.say("lesson.ready"), go_on),
            )

    def _reach(self, step: str, *, asks: bool = False) -> bool:
        """Whether to stop at it, which is not so on the way back to where the player was."""
        self._lesson, self._number = Lesson(step, asks=asks), STEPS.index(step) + 1
        return self._number >= self._first

    def _title(self) -> str:
        return self.say("lesson.progress", number=self._number, total=len(STEPS))
