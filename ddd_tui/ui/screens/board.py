"""The widgets of a game, laid out. Playing, replaying and the tutorial all build on this."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal, Vertical

from ddd_tui.config.settings import Speed
from ddd_tui.ui.drawing.text import Line
from ddd_tui.ui.play.cursors import Picking, Placing
from ddd_tui.ui.play.prompts import Prompt, Prompter
from ddd_tui.ui.play.scene import Scene
from ddd_tui.ui.screens.page import Page
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.last_turns import LastTurns
from ddd_tui.ui.widgets.pool import Pool
from ddd_tui.ui.widgets.prompt import Commentary, PromptPanel
from ddd_tui.ui.widgets.roll import RollPanel
from ddd_tui.ui.widgets.scoreboard import Scoreboard
from ddd_tui.ui.widgets.tracks import Tracks


class BoardScreen(Page[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "rules", id="board.rules"),
        Binding("d", "dice", id="board.dice"),
    ]

    scene: Scene | None = None

    def __init__(self) -> None:
        super().__init__()
        self.tracks = Tracks()
        self.scoreboard = Scoreboard()
        self.last_turns = LastTurns()
        self.pool = Pool()
        self.roll = RollPanel()
        self.prompt = PromptPanel()
        self.commentary = Commentary()

    @property
    def speed(self) -> Speed:
        return Speed.OFF if self.app.hurried else self.app.settings.speed

    def body(self) -> ComposeResult:
        with Horizontal(id="race"):
            yield self.tracks
            with Vertical(id="side"):
                yield self.scoreboard
                yield self.last_turns
        with Grid(id="hand"):
            yield self.pool
            yield self.roll
            yield self.prompt
        yield self.commentary

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        raise NotImplementedError

    def heading(self, scene: Scene) -> Line:
        return Prompter(self.say, scene).heading()

    def prompt_for(self, prompter: Prompter) -> Prompt:
        return prompter.prompt()

    def retitle(self) -> None:
        if self.scene:
            self.title_bar.show(self.heading(self.scene))

    def fill(self) -> None:
        if self.scene:
            self.present(self.scene)

    def present(self, scene: Scene) -> None:
        """Each widget is given only what it draws, so that it can tell when nothing has changed."""
        self.scene = scene
        prompter = Prompter(self.say, scene)
        moving = replace(scene, note=None) if scene.note else scene
        still = replace(moving, motion=None) if scene.motion else moving
        bare = replace(still, cursor=None)
        self.retitle()
        if isinstance(cursor := scene.cursor, Picking):  # the lanes look the same all through it
            self.tracks.show(replace(moving, cursor=Picking(cursor.pool, cursor.pool[0])))
        else:
            self.tracks.show(moving)
        self.scoreboard.show(bare)
        self.last_turns.show(bare)
        placing = isinstance(scene.cursor, Placing)
        self.pool.show(bare if placing else still)
        self.roll.show(bare if placing else moving)
        self.prompt.show(self.prompt_for(prompter))
        self.commentary.show(prompter.commentary())
        self.key_hints.show(self.hints(scene))

    def action_rules(self) -> None:
        from ddd_tui.ui.screens.rules import RulesScreen

        self.app.push_screen(RulesScreen())

    def action_dice(self) -> None:
        from ddd_tui.ui.screens.dice import DiceScreen

        if self.scene:
            self.app.push_screen(DiceScreen(self.scene))
