"""The game screen's policy for a review's costly decisions."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ai.findings import Decision
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine.outcomes import outcome
from ddd_tui.text.advice import reason
from ddd_tui.text.summary import percent
from ddd_tui.ui.drawing.text import Line, Span, pad, width_of
from ddd_tui.ui.model.cursors import Ranked, Rated
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.screens.base import GO_BACK, NEXT, PREVIOUS
from ddd_tui.ui.screens.game.policy import GamePolicy
from ddd_tui.ui.widgets.bars import KeyHint


class Mistake(NamedTuple):
    """A costly decision, and the game as it stood at the beginning of that turn."""

    decision: Decision
    view: View


class DecisionPolicy(GamePolicy[None]):
    """Shows one mistake at a time on the board, with the move played beside the best."""

    PLAYS = False

    def __init__(self, mistakes: list[Mistake], index: int, seats: frozenset[int]) -> None:
        self._mistakes = mistakes
        self._index = index
        self._seats = seats

    async def run(self) -> None:
        self._go_by(0)

    def takes_key(self, key: str) -> bool:
        if key in ("left", "right"):
            self._go_by(1 if key == "right" else -1)
        elif key in ("up", "down", "space", "enter"):
            self.game.steer(lambda cursor: cursor.step(0, 1))
        else:
            return False
        return True

    def takes_pointer(self, target: object, clicked: bool) -> bool:
        self.game.steer(lambda cursor: cursor.point(target, clicked=False))
        return True

    def heading(self, scene: Scene, usual: Line) -> Line:
        number, total = self._index + 1, len(self._mistakes)
        return (Span(self.say("review.decision", number=number, total=total)),)

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        compare = KeyHint("up_down", "compare", "down")
        return (compare, KeyHint("left_right", "next", "right"), GO_BACK)

    def buttons(self, scene: Scene) -> tuple[KeyHint, ...]:
        return (PREVIOUS, NEXT, GO_BACK)

    def _go_by(self, step: int) -> None:
        self._index = (self._index + step) % len(self._mistakes)
        decision, view = self._mistakes[self._index]
        position, say = decision.position, self.say
        labels = say("review.best"), say("review.played")
        width = max(width_of([Span(label)]) for label in labels)
        rows = tuple(
            Rated(outcome(position, move), pad(label, width))
            for move, label in zip((decision.best, decision.played), labels, strict=True)
        )
        title = say("review.cost", number=decision.turn, loss=percent(say, decision.loss))
        seats = self._seats or frozenset(range(position.seating.players))
        self.game.present(
            Scene(replace(view, position=position), seats, cursor=Ranked(title, rows))
        )
        self.screen.start(self._explain, group="explain", exclusive=True)

    async def _explain(self) -> None:
        position = self._mistakes[self._index].decision.position
        with suppress(ProblemError):
            hint = await self.screen.context.coach.hint(position)
            if (scene := self.game.scene) and isinstance(scene.cursor, Ranked):
                explained = replace(scene.cursor, reason=reason(self.say, position, hint))
                self.game.present(replace(scene, cursor=explained))
