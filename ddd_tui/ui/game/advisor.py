"""The aids of a game in progress: the hint, the tutor and the bar of chances."""

from contextlib import suppress
from dataclasses import replace

from ai.findings import Hint
from ddd_tui.bus.commands import MarkHelped
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Position
from ddd_tui.text import Translator, advice
from ddd_tui.text.summary import percent
from ddd_tui.ui.context import AppContext
from ddd_tui.ui.game.controller import GameController
from ddd_tui.ui.model.cursors import Picking, Placing, Ranked, Rated
from ddd_tui.ui.model.scene import Note

COSTLY = 0.03  # the chance of winning that a move must give away for the tutor to speak


class Advisor:
    """Asks the coach about the game on the screen, and marks that game as helped.

    Each answer takes a moment to come, and is dropped if the game has moved on meanwhile.
    """

    def __init__(self, context: AppContext, game: GameController) -> None:
        self.chances: tuple[float, ...] = ()
        """Each seat's chance of winning, as last worked out by `update_chances`."""
        self._context = context
        self._game = game
        self._queried: tuple[Position, Move] | None = None

    def shows_chances(self, view: View) -> bool:
        return view.aids and self._context.settings.chances

    def tutors(self, view: View) -> bool:
        return view.aids and self._context.settings.tutor

    async def toggle_hint(self) -> None:
        """Rank the choices in place of the prompt, or put the prompt back."""
        game, scene, say = self._game, self._game.scene, self._context.say
        if scene is None or not isinstance(scene.cursor, Picking | Placing | Ranked):
            return
        if isinstance(scene.cursor, Ranked):
            game.present(replace(scene, cursor=game.cursor_for(scene.view)))
        elif not scene.view.aids:
            game.present(replace(scene, note=Note(say("hint.not_here"))))
        else:
            game.present(replace(scene, note=Note(say("hint.thinking"), "dim")))
            await self._show_hint(scene.view.position)

    async def allows(self, move: Move) -> bool:
        """Whether to play a move. The tutor first asks the player about a costly one, once."""
        game, scene, say = self._game, self._game.scene, self._context.say
        assert scene
        position = scene.view.position
        if isinstance(scene.cursor, Ranked) or self._queried == (position, move):
            return True
        self._mark_helped()
        game.suspend_cursor()
        try:
            hint = await self._context.coach.hint(position, about=move)
        except ProblemError:
            return True
        loss = hint.chance(hint.best) - hint.chance(move)
        if hint.for_place is not None or loss < COSTLY or not self._still_at(position):
            return self._still_at(position)
        self._queried = (position, move)
        title = say("tutor.costly", loss=percent(say, loss))
        about = next(choice for choice in scene.view.choices if choice.move == move)
        options = ("tutor.again", "tutor.hint", "tutor.anyway")
        reason = advice.reason(say, position, hint, played=move)
        reply = await game.ask(scene, title, *options, about=about, reason=reason)
        game.present(scene)
        if reply == "tutor.hint":
            await self._show_hint(position)
        return reply == "tutor.anyway"

    async def update_chances(self, position: Position) -> None:
        self._mark_helped()
        with suppress(ProblemError):
            self.chances = await self._context.coach.chances(position)

    async def _show_hint(self, position: Position) -> None:
        game, context = self._game, self._context
        try:
            hint = await context.coach.hint(position)
        except ProblemError as error:
            if game.scene:
                game.present(replace(game.scene, note=Note(context.describe(error.problem))))
            return
        scene = game.scene
        if scene and isinstance(scene.cursor, Picking | Placing) and self._still_at(position):
            self._mark_helped()
            game.present(replace(scene, cursor=_ranked(context.say, scene.view, hint), note=None))

    def _still_at(self, position: Position) -> bool:
        scene = self._game.scene
        return scene is not None and scene.view.position == position

    def _mark_helped(self) -> None:
        game = self._game
        if game.scene and game.seats and not game.scene.view.helped:
            game.send(MarkHelped())


def _ranked(say: Translator, view: View, hint: Hint) -> Ranked:
    outcomes = {choice.move: choice for choice in view.choices}
    ranking = advice.ranking(say, view.position.seating, hint)
    rows = tuple(Rated(outcomes[move], chance) for move, chance in ranking)
    return Ranked(advice.heading(say, hint), rows, advice.reason(say, view.position, hint))
