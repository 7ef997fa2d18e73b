"""Puzzles on the board: answering them, and looking back at a day's."""

import asyncio
from contextlib import closing

from ddd_tui.bus.commands import Play
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine import Roll
from ddd_tui.engine.outcomes import outcome
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import Board, Choose, Moment, RankedMoves, Rated
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import BoardPage, Part, offering
from ddd_tui.pages.page import Back, Go, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text import Translator
from ddd_tui.text import quiz as words
from ddd_tui.training.daily import DailyQuiz
from ddd_tui.training.quiz import Quiz, Verdict


def quiz_page(user: User, address: str, quiz: Quiz) -> Page:
    game = ShownGame(user)
    return BoardPage(address, game, Quizzing(game, quiz))


class Quizzing(Part):
    """Poses one position after another, takes one answer to each, and says why."""

    def __init__(self, game: ShownGame, quiz: Quiz) -> None:
        super().__init__(game)
        self._quiz = quiz
        self._title = ""
        self._understood = asyncio.Event()

    async def run(self) -> Go:
        game = self.game
        while record := await self._quiz.next():
            self._title = words.title(self.say, self._quiz)
            with closing(self.user.study.pose(record)) as link:
                game.submit = link.send
                self._understood.clear()
                game.present(Moment((await anext(link)).view, link.seats), Choose(one_try=True))
                game.rest()
                await self._understood.wait()
        game.busy = True
        return self.back()

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say, quiz = self.say, self._quiz
        offer = (
            Offer("next", say("do.next")) if isinstance(board.asked, RankedMoves) else Offer("hint")
        )
        parting = words.day_result(say, quiz.answers) if isinstance(quiz, DailyQuiz) else ""
        note = Phrase(say.problem(quiz.unsaved), "danger") if quiz.unsaved else None
        board = board._replace(heading=(Phrase(self._title, "accent", strong=True),))
        if isinstance(board.asked, Choose):
            board = board._replace(note=note)
        return offering(view, offer)._replace(parting=parting), board

    async def act(self, action: Action) -> Go:
        game, move = self.game, action.move
        if action.id == "hint":
            raise ProblemError("puzzle.no_hint")
        if move and not isinstance(move, Roll) and (moment := game.moment):
            await game.check(Play(min(moment.seats), move, 0))
            game.present(moment, verdict_of(self.say, moment.view, await self._quiz.answer(move)))
        if action.id == "next" or (move and self.user.in_lines):
            game.busy = True
            self._understood.set()
        return None

    def back(self) -> Go:
        return Back(self._quiz.unsaved)


class LookingBack(Part):
    """Goes round the puzzles of a day that have been answered."""

    def __init__(self, game: ShownGame, quiz: DailyQuiz, number: int) -> None:
        super().__init__(game)
        self._quiz, self._number = quiz, number

    async def run(self) -> Go:
        await self._show(self._number)
        return await super().run()

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say = self.say
        title = Phrase(words.puzzle_title(say, self._number), "accent", strong=True)
        offers = (Offer("previous", say("do.previous")), Offer("following", say("do.next")))
        return offering(view, *offers), board._replace(heading=(title,))

    async def act(self, action: Action) -> Go:
        if step := {"previous": -1, "following": 1}.get(action.id):
            await self._show((self._number - 1 + step) % len(self._quiz.answers.answers) + 1)
        return None

    async def _show(self, number: int) -> None:
        record, verdict = await self._quiz.look_back(number)
        with closing(self.user.study.pose(record)) as link:
            view, self._number = (await anext(link)).view, number
        self.game.present(Moment(view, link.seats), verdict_of(self.say, view, verdict))
        self.game.rest()


def verdict_of(say: Translator, view: View, verdict: Verdict) -> RankedMoves:
    """The answer beside the best move."""
    position, compared = view.position, words.compared(say, verdict)
    rows = tuple(Rated(outcome(position, move), chance, label) for move, label, chance in compared)
    return RankedMoves(words.verdict_title(say, verdict), rows, words.why(say, position, verdict))
