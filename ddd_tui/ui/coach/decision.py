"""A costly decision on the board, with the move played beside the best."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar, NamedTuple

from textual import work
from textual.binding import Binding, BindingType

from ai.findings import Decision
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine.outcomes import outcome
from ddd_tui.text.advice import reason
from ddd_tui.text.summary import percent
from ddd_tui.ui.drawing.text import Line, Span, pad, width_of
from ddd_tui.ui.play.cursors import Ranked, Rated
from ddd_tui.ui.play.scene import Scene
from ddd_tui.ui.screens.board import BoardScreen
from ddd_tui.ui.screens.page import GO_BACK
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.painted import Pointed


class Mistake(NamedTuple):
    decision: Decision
    view: View
    """At the beginning of the decision's turn."""


class DecisionScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,down,space,enter", "compare", id="decision.compare"),
        Binding("left", "other(-1)", id="decision.previous"),
        Binding("right", "other(1)", id="decision.next"),
    ]

    def __init__(self, mistakes: list[Mistake], index: int, seats: frozenset[int]) -> None:
        super().__init__()
        self._mistakes = mistakes
        self._index = index
        self._seats = seats

    def on_mount(self) -> None:
        self.action_other(0)

    def heading(self, scene: Scene) -> Line:
        number, total = self._index + 1, len(self._mistakes)
        return (Span(self.say("review.decision", number=number, total=total)),)

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        return (
            KeyHint("up_down", "compare", "down"),
            KeyHint("left_right", "next", "right"),
            GO_BACK,
        )

    def action_other(self, step: int) -> None:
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
        self.present(Scene(replace(view, position=position), seats, cursor=Ranked(title, rows)))
        self._explain()

    def action_compare(self) -> None:
        if self.scene and self.scene.cursor:
            self.present(replace(self.scene, cursor=self.scene.cursor.step(0, 1)))

    def on_pointed(self, event: Pointed) -> None:
        if self.scene and self.scene.cursor:
            pointed = self.scene.cursor.point(event.target, clicked=False)
            if isinstance(pointed, Ranked):
                self.present(replace(self.scene, cursor=pointed))

    @work(exclusive=True)
    async def _explain(self) -> None:
        with suppress(ProblemError):
            hint = await self.app.coach.hint(self._mistakes[self._index].decision.position)
            if self.scene and isinstance(cursor := self.scene.cursor, Ranked):
                told = replace(cursor, reason=reason(self.say, hint))
                self.present(replace(self.scene, cursor=told))
