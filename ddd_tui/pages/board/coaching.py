"""The player's moves, and the aids for them: the hint, the tutor and the chances."""

from contextlib import suppress

from ddd_tui.bus.commands import MarkHelped
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Position, Roll
from ddd_tui.pages.blocks.captions import ranked_moves
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import Ask, Board, Choose, RankedMoves
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import Part, offering
from ddd_tui.pages.page import Go
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text import advice
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import percent

COSTLY = 0.03  # the chance of winning that a move must give away for the tutor to speak


class Coaching(Part):
    """Any help marks the game as helped. An answer is dropped if the game has moved on."""

    def __init__(self, game: ShownGame) -> None:
        super().__init__(game)
        self._chances: tuple[float, ...] = ()
        self._queried: tuple[Position, Move] | None = None
        self._thinking = False

    async def run(self) -> Go:
        game, seen = self.game, None
        while self.user.settings.chances and not self.user.scripted:
            view = await game.moved_from(seen)
            seen = view.position
            if view.aids:
                self._mark_helped()
                with suppress(ProblemError):
                    self._chances = await self.user.coach.chances(view.position)
                game.changed()
        return await super().run()

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say, aids = self.say, board.moment.view.aids
        if not isinstance(board.asked, Ask):
            label = say("do.close_hint" if isinstance(board.asked, RankedMoves) else "do.hint")
            view = offering(view, Offer("hint", label if aids else ""))
        note = Phrase(say("hint.thinking"), "dim") if self._thinking else board.note
        return view, board._replace(chances=self._chances if aids else (), note=note)

    async def act(self, action: Action) -> Go:
        game = self.game
        if not game.moment:
            return None
        view = game.moment.view
        match action.id:
            case "hint" if isinstance(game.asked, RankedMoves) and not self.user.in_lines:
                game.ask_aside(None)
            case "hint" if not view.aids:
                raise ProblemError("hint.not_here")
            case "hint" | "tutor_hint" if game.asked and view.choices:
                await self._hint(view)
            case "move" if action.move and await self._allows(view, action.move):
                await game.answer(action.move)
            case "anyway" if self._queried:
                await game.answer(self._queried[1])
        return None

    async def _hint(self, view: View) -> None:
        say, game = self.say, self.game
        self._thinking = True
        game.changed()
        try:
            hint = await self.user.coach.hint(view.position)
        finally:
            self._thinking = False
        if self._still_at(view):
            self._mark_helped()
            assert game.moment
            game.ask_aside(ranked_moves(game.moment.narrator(say), hint)._replace(playable=True))

    async def _allows(self, view: View, move: Move | Roll) -> bool:
        """Whether to play a move. The tutor first asks the player about a costly one, once."""
        game, say, user, position = self.game, self.say, self.user, view.position
        tutors = view.aids and user.settings.tutor and not user.scripted
        about = next((choice for choice in view.choices if choice.move == move), None)
        if not (tutors and about and isinstance(game.asked, Choose)):
            return True
        if self._queried == (position, about.move):
            return True
        self._mark_helped()
        try:
            hint = await user.coach.hint(position)
        except ProblemError:
            return True
        loss = hint.chance(hint.best) - hint.chance(about.move)
        if hint.for_place is not None or loss < COSTLY or not self._still_at(view):
            return self._still_at(view)
        self._queried = (position, about.move)
        options = (
            Offer("no", say("tutor.again")),
            Offer("tutor_hint", say("tutor.hint")),
            Offer("anyway", say("tutor.anyway")),
        )
        reason = advice.reason(Narrator(say, view, game.seats), hint, about.move)
        game.ask_aside(Ask(say("tutor.costly", loss=percent(say, loss)), options, about, reason))
        return False

    def _still_at(self, view: View) -> bool:
        return self.game.moment is not None and self.game.moment.view.position == view.position

    def _mark_helped(self) -> None:
        game = self.game
        if game.moment and game.seats and not game.moment.view.helped:
            game.submit(MarkHelped())
