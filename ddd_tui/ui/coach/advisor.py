"""The aids of a game in progress: the hint, the tutor and the bar of chances."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ai.findings import Hint
from ddd_tui.bus.commands import MarkHelped
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Position
from ddd_tui.text import Translator, advice
from ddd_tui.text.summary import percent
from ddd_tui.ui.play.cursors import Picking, Placing, Ranked, Rated
from ddd_tui.ui.play.scene import Note

if TYPE_CHECKING:
    from ddd_tui.ui.screens.game import GameScreen

COSTLY = 0.03  # the chance of winning that a move must give away for the tutor to speak


class Advisor:
    """Each answer takes a moment to come, and is dropped if the game has moved on meanwhile."""

    def __init__(self, screen: "GameScreen") -> None:
        self._screen = screen
        self._queried: tuple[Position, Move] | None = None
        self.chances: tuple[float, ...] = ()

    async def toggle_hint(self) -> None:
        screen, scene = self._screen, self._screen.scene
        if scene is None or not isinstance(scene.cursor, Picking | Placing | Ranked):
            return
        if isinstance(scene.cursor, Ranked):
            screen.present(replace(scene, cursor=screen.cursor_for(scene.view)))
        elif not scene.view.aids:
            screen.present(replace(scene, note=Note(screen.say("hint.not_here"))))
        else:
            screen.present(replace(scene, note=Note(screen.say("hint.thinking"), "dim")))
            await self._show_hint(scene.view.position)

    async def allows(self, move: Move) -> bool:
        """The tutor's question before a costly move. It asks about each move once."""
        screen, scene = self._screen, self._screen.scene
        assert scene
        position = scene.view.position
        if isinstance(scene.cursor, Ranked) or self._queried == (position, move):
            return True
        self._mark_helped()
        screen.scene = replace(scene, cursor=None)  # no second answer while the tutor thinks
        try:
            hint = await screen.app.coach.hint(position)
        except ProblemError:
            return True
        loss = hint.choices[0].chance - dict(hint.choices)[move]
        if hint.for_place is not None or loss < COSTLY or not self._still_at(position):
            return self._still_at(position)
        self._queried = (position, move)
        title = screen.say("tutor.costly", loss=percent(screen.say, loss))
        about = next(choice for choice in scene.view.choices if choice.move == move)
        options = ("tutor.again", "tutor.hint", "tutor.anyway")
        reply = await screen.ask(scene, title, *options, about=about)
        screen.present(scene)
        if reply == "tutor.hint":
            await self._show_hint(position)
        return reply == "tutor.anyway"

    async def weigh(self, position: Position) -> None:
        """Bring the bar of chances up to date."""
        self._mark_helped()
        with suppress(ProblemError):
            self.chances = await self._screen.app.coach.chances(position)
            self._screen.retitle()

    async def _show_hint(self, position: Position) -> None:
        screen = self._screen
        try:
            hint = await screen.app.coach.hint(position)
        except ProblemError as error:
            if screen.scene:
                screen.present(replace(screen.scene, note=Note(screen.say.problem(error.problem))))
            return
        if (scene := screen.scene) and scene.cursor and self._still_at(position):
            self._mark_helped()
            screen.present(replace(scene, cursor=_ranked(screen.say, scene.view, hint), note=None))

    def _still_at(self, position: Position) -> bool:
        scene = self._screen.scene
        return scene is not None and scene.view.position == position

    def _mark_helped(self) -> None:
        screen = self._screen
        if screen.scene and screen.link.seats and not screen.scene.view.helped:
            screen.link.send(MarkHelped())


def _ranked(say: Translator, view: View, hint: Hint) -> Ranked:
    outcomes = {choice.move: choice for choice in view.choices}
    ranking = advice.ranking(say, view.position.seating, hint)
    rows = tuple(Rated(outcomes[move], chance) for move, chance in ranking)
    return Ranked(advice.heading(say, hint), rows, advice.reason(say, hint))
