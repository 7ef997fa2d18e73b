"""The screen of a game, however it is played or looked at."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar, TypeVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.commands import Resign, Undo
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Position, Roll
from ddd_tui.ui.drawing.chances import chance_bar
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.game.advisor import Advisor
from ddd_tui.ui.game.controller import GameController
from ddd_tui.ui.model.cursors import Answer, Asking, Cursor
from ddd_tui.ui.model.prompts import Prompter
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.screens.base import BaseScreen
from ddd_tui.ui.screens.game.key_hints import divided
from ddd_tui.ui.screens.game.policy import ASKING, GamePolicy
from ddd_tui.ui.screens.messages import GameBegan
from ddd_tui.ui.widgets.bars import KeyHints
from ddd_tui.ui.widgets.board import Board
from ddd_tui.ui.widgets.painted import Pointed

Result = TypeVar("Result")

# These work during an animation too. Any other key skips it, and does nothing else.
_ALWAYS = ("escape", "question_mark", "f1", "d", "i")
_SEAL_SHOWN = 12
_FIRST_SCENE_SECONDS = 0.05


class GameScreen(BaseScreen[Result]):
    """A `Board`, a `GameController` that follows a table, and a `GamePolicy` for all that varies.

    Keys and clicks steer the controller's cursor. The `warnings` are shown under the board.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(0, -1)", id="game.up"),
        Binding("down", "step(0, 1)", id="game.down"),
        Binding("left", "step(-1, 0)", id="game.left"),
        Binding("right", "step(1, 0)", id="game.right"),
        Binding("enter,space", "confirm", id="game.confirm"),
        Binding("backspace,delete", "back", id="game.back"),
        Binding("u", "undo", id="game.undo"),
        Binding("h", "hint", id="game.hint"),
        Binding("x", "resign", id="game.resign"),
        Binding("question_mark,f1", "rules", id="board.rules"),
        Binding("d", "dice", id="board.dice"),
        Binding("i", "details", id="board.details"),
    ]

    def __init__(self, policy: GamePolicy[Result], warnings: Sequence[Problem] = ()) -> None:
        super().__init__(policy.CLASSES)
        self.policy = policy
        self.board = Board()
        self.game = GameController(
            self.context, policy, self._draw, self._seen, lambda: self.app.bell(), warnings
        )
        self._advisor = Advisor(self.context, self.game)
        self._has_scene = asyncio.Event()
        self._asked: object = None
        policy.attach(self, self.game)

    @property
    def scene(self) -> Scene | None:
        return self.game.scene

    @property
    def busy(self) -> bool:
        return self.game.busy

    @property
    def question(self) -> object:
        cursor = self.scene.cursor if self.scene else None
        stage = (type(cursor), cursor.shown, cursor.ready) if cursor else None
        return (super().question, self.game.revision, stage)

    def body(self) -> ComposeResult:
        yield from self.policy.body(self.board)

    def fill(self) -> None:
        if self.scene:
            self._draw(self.scene)

    @on(events.Mount)
    async def _begin(self) -> None:
        self.start(self.policy.run)
        if self.policy.PLAYS:
            self.post_message(GameBegan())
        with suppress(TimeoutError):  # so that the first frame is not of an empty board
            await asyncio.wait_for(self._has_scene.wait(), _FIRST_SCENE_SECONDS)

    def on_screen_resume(self) -> None:
        self.game.in_view.set()

    def on_screen_suspend(self) -> None:
        self.game.in_view.clear()
        self.policy.covered()

    def on_key(self, event: events.Key) -> None:
        if self.chatting:
            return
        if self.policy.takes_key(event.key):
            event.stop()
        elif self._can_skip and event.key not in _ALWAYS:
            event.stop()
            self.game.playback.skip()
        elif character := event.character:
            self._steer(lambda cursor: cursor.type(character))

    def on_pointed(self, event: Pointed) -> None:
        if self.policy.takes_pointer(event.target, event.clicked):
            return
        if not self._can_skip:
            self._steer(lambda cursor: cursor.point(event.target, event.clicked))
        elif event.clicked:
            self.game.playback.skip()

    def on_mouse_scroll_up(self) -> None:
        self.action_step(0, -1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(0, 1)

    def action_step(self, across: int, down: int) -> None:
        self._steer(lambda cursor: cursor.step(across, down))

    def action_confirm(self) -> None:
        self._steer(lambda cursor: cursor.confirm())

    def action_back(self) -> None:
        self._steer(lambda cursor: cursor.back())

    def action_undo(self) -> None:
        cursor = self.scene.cursor if self.scene else None
        if cursor and cursor.back() != cursor:  # a die in hand is the latest thing to take back
            self.action_back()
        elif self.policy.PLAYS and self.scene and not isinstance(cursor, Asking):
            self.game.send(Undo(self.game.revision))

    def action_hint(self) -> None:
        if self.policy.PLAYS:
            self.start(self._advisor.toggle_hint, group="hint", exclusive=True)

    def action_resign(self) -> None:
        scene = self.scene
        allowed = self.policy.PLAYS and self.policy.MAY_RESIGN
        if allowed and scene and not isinstance(scene.cursor, Asking):
            mover = scene.view.position.mover
            seat = mover if mover in scene.seats else min(scene.seats, default=None)
            if seat is not None and scene.view.may_resign(seat):
                self._resign_if_sure(scene, seat)

    def action_rules(self) -> None:
        from ddd_tui.ui.screens.rules import RulesScreen

        self.app.push_screen(RulesScreen())

    def action_dice(self) -> None:
        from ddd_tui.ui.screens.dice import DiceScreen

        if self.scene:
            self.app.push_screen(DiceScreen(self.scene))

    def action_details(self) -> None:
        from ddd_tui.ui.screens.game.details import DetailsScreen
        from ddd_tui.ui.widgets.details_sheet import Details

        if scene := self.scene:
            _, buttons = divided(self.say, self.policy.buttons(scene), self.app.size.width)
            details = Details(self.policy.as_shown(scene), self.policy.sections(scene))
            self.app.push_screen(DetailsScreen(details, buttons), self._obey)

    def _obey(self, key: str | None) -> None:
        if key:
            if self._can_skip and key not in _ALWAYS:  # or else that is all the key would do
                self.game.playback.skip()
            self.post_message(KeyHints.Clicked(key))

    def action_leave(self) -> None:
        self.policy.leave()

    @property
    def _can_skip(self) -> bool:
        return self.policy.PLAYS and self.game.playback.playing

    def _steer(self, change: Callable[[Cursor], Cursor | Answer]) -> None:
        step = self.game.steer(change)
        if step is None or self.scene is None or not self.policy.accepts(step):
            return
        if self._advisor.tutors(self.scene.view) and not isinstance(step, Roll):
            self._answer_if_allowed(step)
        else:
            self.game.answer(step)

    @work(group="tutor", exclusive=True)
    async def _answer_if_allowed(self, move: Move) -> None:
        if await self._advisor.allows(move):
            self.game.answer(move)

    @work(group=ASKING, exclusive=True)
    async def _resign_if_sure(self, scene: Scene, seat: int) -> None:
        title = scene.narrator(self.say).about(seat, "resign.ask")
        yes = "resign.call_off" if scene.view.would_be_called_off else "resign.yes"
        answer = await self.game.ask(scene, title, "resign.no", yes)
        assert self.scene
        self.game.present(replace(self.scene, cursor=scene.cursor))
        if answer == yes:
            self.game.send(Resign(seat))

    def _seen(self, view: View) -> None:
        self.workers.cancel_group(self, ASKING)
        if self._advisor.shows_chances(view):
            self._update_chances(view.position)

    @work(group="chances", exclusive=True)
    async def _update_chances(self, position: Position) -> None:
        await self._advisor.update_chances(position)
        if self.scene:
            self._draw_heading(self.scene)

    def _draw(self, scene: Scene) -> None:
        self._has_scene.set()
        self._draw_heading(scene)
        self.policy.draw(self.board, self.policy.as_shown(scene))
        if self.context.tapping:
            self.show_hints(divided(self.say, self.policy.buttons(scene), self.app.size.width)[0])
        else:
            self.show_hints(self.policy.hints(scene))
        self._note_question(scene)

    def _note_question(self, scene: Scene) -> None:
        """A click that was meant for what came before must not answer it."""
        asked = (self.game.revision, type(scene.cursor))
        if asked != self._asked:
            at_one_click = scene.cursor is not None and scene.cursor.at_one_click
            now = events.Event().time  # by the clock that input is stamped with
            self._asked, self.asked_at = asked, now if at_one_click else None

    def _draw_heading(self, scene: Scene) -> None:
        turn, view = Prompter(self.say, scene).heading(), scene.view
        if self.context.small and self._advisor.shows_chances(view) and self._advisor.chances:
            # The prompt says whose turn it is too.
            usual = chance_bar(
                view.position.seating, self._advisor.chances, self.app.size.width - 2
            )
        else:
            usual = (*self._before(turn, view), *turn)
        self.title_bar.show(self.policy.heading(scene, usual))

    def _before(self, turn: Line, view: View) -> Line:
        """What stands before the turn in the title bar: the chances, or at first the seal."""
        if self._advisor.shows_chances(view) and self._advisor.chances:
            width = max(min(self.size.width - 56, 60), 0)
            bar = chance_bar(view.position.seating, self._advisor.chances, width)
            return (*bar, Span(" " * max(34 - width_of(turn), 1)))
        if self.policy.PLAYS and view.seal and view.position.round <= 2:
            return (Span(f"{self.say('dice.seal', seal=view.seal[:_SEAL_SHOWN])} · ", "dim"),)
        return ()
