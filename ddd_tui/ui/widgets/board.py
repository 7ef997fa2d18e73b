"""The widgets of a game, laid out together."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.widget import AwaitMount, Widget

from ddd_tui.ui.model.cursors import Picking, Placing
from ddd_tui.ui.model.prompts import Prompt
from ddd_tui.ui.model.scene import Note, Scene
from ddd_tui.ui.widgets.group import Group
from ddd_tui.ui.widgets.last_turns import LastTurns
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.players_line import PlayersLine
from ddd_tui.ui.widgets.pool import Pool
from ddd_tui.ui.widgets.prompt import Commentary, PromptPanel
from ddd_tui.ui.widgets.roll import RollPanel
from ddd_tui.ui.widgets.scoreboard import Scoreboard
from ddd_tui.ui.widgets.tracks import Tracks
from ddd_tui.ui.widgets.tray import Tray


class BoardPanels(Group):
    """The lanes with the scoreboard beside them, the pool, the roll, the prompt and a commentary.

    It shows a scene, and `app.tcss` arranges them.
    On a small screen, a line of players and a tray of dice stand in for the panels.
    """

    def __init__(self) -> None:
        super().__init__()
        self.commentary = Commentary()
        self._tracks = Tracks()
        self._scoreboard = Scoreboard()
        self._last_turns = LastTurns()
        self._side = Group(self._scoreboard, self._last_turns, id="side")
        self._pool = Pool()
        self._roll = RollPanel()
        self._prompt = PromptPanel()
        self._players = PlayersLine()
        self._tray = Tray()

    def compose(self) -> ComposeResult:
        yield self._players
        yield Group(self._tracks, self._side, id="race")
        yield Group(self._tray, self._pool, self._roll, self._prompt, id="hand")
        yield self.commentary

    def add_panel(self, panel: Widget) -> AwaitMount:
        """Mount one more widget beside the lanes, under the last turns."""
        return self._side.mount(panel)

    def blank(self) -> None:
        for widget in self.walk_children(Painted):
            widget.reset()
            widget.repaint()

    def show(self, scene: Scene, prompt: Prompt, commentary: Note) -> None:
        # Each part is given only what it draws, so that it can tell when nothing has changed.
        moving = replace(scene, note=None) if scene.note else scene
        still = replace(moving, motion=None) if scene.motion else moving
        bare = replace(still, cursor=None)
        if isinstance(cursor := scene.cursor, Picking):  # the lanes look the same all through it
            self._tracks.show(replace(moving, cursor=Picking(cursor.pool, cursor.pool[0])))
        else:
            self._tracks.show(moving)
        self._scoreboard.show(bare)
        self._last_turns.show(bare)
        placing = isinstance(scene.cursor, Placing)
        self._pool.show(bare if placing else still)
        self._roll.show(bare if placing else moving)
        self._players.show(bare)
        self._tray.show(bare if placing else moving)
        self._prompt.show(prompt)
        self.commentary.show(commentary)
