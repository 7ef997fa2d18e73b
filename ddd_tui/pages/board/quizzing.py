"""Puzzles on the board: answering them, and looking back at a day's."""

import asyncio

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine import Roll
from ddd_tui.engine.outcomes import outcome
from ddd_tui.engine.variation import Variation
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import Board, Choose, Moment, RankedMoves, Rated
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import BoardPage, Part, offering, played
from ddd_tui.pages.page import Back, Go, Open, Page, Replace
from ddd_tui.pages.roll_table import RollTablePage
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text import quiz as words
from ddd_tui.text.advice import reason
from ddd_tui.text.narrator import Narrator
from ddd_tui.training.daily import DailyQuiz
from ddd_tui.training.practice import PracticeQuiz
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
        self._posed: Variation | None = None
        self._answered: Variation | None = None
        self._answer = ""
        self._understood = asyncio.Event()

    async def run(self) -> Go:
        game = self.game
        while variation := await self._quiz.next():
            self._title, self._posed = words.title(self.say, self._quiz), variation
            self._understood.clear()
            game.present(_moment(variation), Choose(one_try=True))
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
        view = offering(view, offer)
        # The line mode goes straight on, so there it is the one before that can be analysed.
        if self._answered and (self._answered is self._posed or self.user.in_lines):
            view = offering(view, Offer("analyse", say("do.analyse"), say("analysis.open")))
            if not view.offer("table"):
                view = offering(view, Offer("table", say("do.table"), say("grid.title")))
        if isinstance(quiz, PracticeQuiz):
            view = offering(view, Offer("kinds", say("do.kinds"), say("practice.kinds")))
        return view._replace(parting=parting), board

    async def act(self, action: Action) -> Go:
        game, move = self.game, action.move
        if action.id == "hint":
            raise ProblemError("puzzle.no_hint")
        if action.id == "analyse":
            return Open("/position", self._answered)
        if action.id == "table" and self._answered and self.user.in_lines:
            return Open(RollTablePage(self.user, "", _moment(self._answered), self._answer))
        if action.id == "kinds":
            return Replace("/practice/kinds")
        if move and (moment := game.moment) and self._posed:
            played(self._posed, move)
            assert not isinstance(move, Roll)
            verdict = await self._quiz.answer(move)
            self._answered, self._answer = self._posed, str(move)
            self._title = words.rating_change(self.say, self._quiz) or self._title
            game.present(moment, verdict_of(moment.narrator(self.say), verdict))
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
        self._puzzle: Variation | None = None

    async def run(self) -> Go:
        await self._show(self._number)
        return await super().run()

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say = self.say
        title = Phrase(words.puzzle_title(say, self._number), "accent", strong=True)
        offers = (Offer("previous", say("do.previous")), Offer("following", say("do.next")))
        analyse = Offer("analyse", say("do.analyse"), say("analysis.open"))
        return offering(view, *offers, analyse), board._replace(heading=(title,))

    async def act(self, action: Action) -> Go:
        if step := {"previous": -1, "following": 1}.get(action.id):
            await self._show((self._number - 1 + step) % len(self._quiz.answers.answers) + 1)
        return Open("/position", self._puzzle) if action.id == "analyse" else None

    async def _show(self, number: int) -> None:
        self._puzzle, verdict = await self._quiz.look_back(number)
        moment, self._number = _moment(self._puzzle), number
        self.game.present(moment, verdict_of(moment.narrator(self.say), verdict))
        self.game.rest()


def verdict_of(narrator: Narrator, verdict: Verdict) -> RankedMoves:
    """The answer beside the best move. Both have the reason against the worse of them."""
    say, position = narrator.say, narrator.view.position
    compared = words.compared(say, verdict)
    worse = compared[-1][0]
    rows = (
        Rated(
            outcome(position, move),
            chance,
            reason(narrator, verdict.hint, worse, named=move != worse),
            label,
        )
        for move, label, chance in compared
    )
    return RankedMoves(words.verdict_title(say, verdict), tuple(rows))


def _moment(puzzle: Variation) -> Moment:
    return Moment(View.after(puzzle), frozenset({puzzle.position.mover or 0}))
