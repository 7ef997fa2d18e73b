"""A game being played: keys and clicks move a cursor, and its answers go up the link."""

from dataclasses import replace
from typing import ClassVar

from textual import events, work
from textual.binding import Binding, BindingType

from ddd_tui.bus.commands import EnterRoll, Play, Undo
from ddd_tui.bus.link import Link
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Position, Roll
from ddd_tui.ui.coach.advisor import Advisor
from ddd_tui.ui.drawing.chances import chance_bar
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.in_order import run_own_binding
from ddd_tui.ui.play.cursors import Answer, Asking, Cursor
from ddd_tui.ui.play.key_hints import hints_for
from ddd_tui.ui.play.scene import Scene
from ddd_tui.ui.screens.following import FollowingScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.painted import Pointed

# These work during an animation too. Any other key skips it, and does nothing else.
_ALWAYS = ("escape", "question_mark", "f1")
_SEAL_SHOWN = 12


class GameScreen(FollowingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(0, -1)", id="game.up"),
        Binding("down", "step(0, 1)", id="game.down"),
        Binding("left", "step(-1, 0)", id="game.left"),
        Binding("right", "step(1, 0)", id="game.right"),
        Binding("enter,space", "confirm", id="game.confirm"),
        Binding("backspace,delete", "back", id="game.back"),
        Binding("u", "undo", id="game.undo"),
        Binding("h", "hint", id="game.hint"),
    ]

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._advisor = Advisor(self)

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        return hints_for(scene, self.playback.playing)

    def heading(self, scene: Scene) -> Line:
        view, heading = scene.view, super().heading(scene)
        if self._weighing(view) and self._advisor.chances:
            width = min(self.size.width - 56, 60)
            bar = chance_bar(view.position.seating, self._advisor.chances, width)
            return (*bar, Span(" " * max(34 - width_of(heading), 1)), *heading)
        if view.seal and view.position.round <= 2:
            seal = self.say("dice.seal", seal=view.seal[:_SEAL_SHOWN])
            return (Span(f"{seal} · ", "dim"), *heading)
        return heading

    def _weighing(self, view: View) -> bool:
        return view.aids and self.app.settings.chances

    def after_showing(self, view: View) -> None:
        if self._weighing(view):
            self._weigh(view.position)

    async def on_key(self, event: events.Key) -> None:
        if self.playback.playing and event.key not in _ALWAYS:
            event.stop()
            self.playback.skip()
            return
        if event.character and self.scene and self.scene.cursor:
            self._follow_cursor(self.scene.cursor.type(event.character))
        if event.key not in _ALWAYS:  # those change screens, which is the app's business
            await run_own_binding(self, event)

    def on_pointed(self, event: Pointed) -> None:
        if self.playback.playing:
            if event.clicked:
                self.playback.skip()
        elif self.scene and self.scene.cursor:
            self._follow_cursor(self.scene.cursor.point(event.target, event.clicked))

    def on_mouse_scroll_up(self) -> None:
        self.action_step(0, -1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(0, 1)

    def action_step(self, across: int, down: int) -> None:
        if self.scene and self.scene.cursor:
            self._follow_cursor(self.scene.cursor.step(across, down))

    def action_confirm(self) -> None:
        if self.scene and self.scene.cursor:
            self._follow_cursor(self.scene.cursor.confirm())

    def action_back(self) -> None:
        if self.scene and self.scene.cursor:
            self._follow_cursor(self.scene.cursor.back())

    def action_undo(self) -> None:
        if self.scene and not isinstance(self.scene.cursor, Asking):
            self.link.send(Undo(self.revision))

    def action_hint(self) -> None:
        self._toggle_hint()

    @work(group="hint", exclusive=True)
    async def _toggle_hint(self) -> None:
        await self._advisor.toggle_hint()

    @work(group="chances", exclusive=True)
    async def _weigh(self, position: Position) -> None:
        await self._advisor.weigh(position)

    @work(group="tutor", exclusive=True)
    async def _answer_if_allowed(self, move: Move) -> None:
        if await self._advisor.allows(move):
            self.answer(move)

    def answer(self, step: Move | Roll) -> None:
        assert self.scene
        seat = self.scene.view.position.mover
        if isinstance(step, Roll):
            self.link.send(EnterRoll(step, self.revision))
        elif seat is not None:
            self.link.send(Play(seat, step, self.revision))
        # The picture stays until the table answers, but further keys find nothing to confirm.
        self.scene = replace(self.scene, cursor=None)

    def _follow_cursor(self, result: Cursor | Answer) -> None:
        assert self.scene
        if not isinstance(result, Answer):
            if result != self.scene.cursor:
                self.present(replace(self.scene, cursor=result, note=None))
        elif isinstance(value := result.value, str):
            self.reply(value)
        elif self.scene.view.aids and self.app.settings.tutor and not isinstance(value, Roll):
            self._answer_if_allowed(value)
        else:
            self.answer(value)
