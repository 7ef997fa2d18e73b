"""The base of the game screen's policies: what differs from one way of playing to the next."""

from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from textual.app import ComposeResult

from ddd_tui.bus.commands import PlayOut
from ddd_tui.bus.updates import Updated
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Roll
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.text import Line
from ddd_tui.ui.game.controller import GameController
from ddd_tui.ui.model.prompts import Prompt, Prompter
from ddd_tui.ui.model.scene import Note, Scene
from ddd_tui.ui.screens.base import BaseScreen
from ddd_tui.ui.screens.game.key_hints import buttons_for, hints_for
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.board import Board

if TYPE_CHECKING:
    from ddd_tui.ui.widgets.details_sheet import Section

Result = TypeVar("Result")

ASKING = "asking"
"""The group of workers whose question gives way to the next move."""


class GamePolicy(Generic[Result]):
    """Says where a game comes from, what is shown beside it, and what its end leads to.

    A subclass writes `run`, and overrides whatever differs from an ordinary game. `Result` is what
    it dismisses the screen with. It is also the controller's `GameFlow`.
    """

    PLAYS: ClassVar[bool] = True
    """Whether the player makes moves, with the keys and aids for that. If not, they only look."""
    MAY_RESIGN: ClassVar[bool] = True
    CLASSES: ClassVar[str] = ""
    """CSS classes for the screen."""

    screen: BaseScreen[Result]
    game: GameController

    def attach(self, screen: BaseScreen[Result], game: GameController) -> None:
        """Called by the screen, before anything else."""
        self.screen, self.game = screen, game

    @property
    def say(self) -> Translator:
        return self.screen.say

    async def run(self) -> None:
        """Give the controller a link to follow, or a scene. Cancelled when the screen closes."""
        raise NotImplementedError

    # The course of the game

    async def show(self, update: Updated) -> None:
        await self.game.play_through(update)

    async def is_passing(self, view: View) -> bool:
        return self.game.playback.behind

    async def decided(self, scene: Scene) -> None:
        """Name the winner, and go to the podium unless the player wants the other places too."""
        options = ("won.play_on",) if scene.view.real_dice else ("won.skip", "won.play_on")
        if await self.game.ask(scene, scene.narrator(self.say).verdict(), *options) == "won.skip":
            self.game.skip_to_end()
            if self.game.seats:
                self.game.send(PlayOut())

    def finished(self, scene: Scene) -> None:
        """The game is over. The final position stays on the screen."""

    def heard(self, update: Updated) -> None:
        """An update has come, and waits for its turn to be shown."""

    def covered(self) -> None:
        """Another screen has opened over this one."""

    # The player's input

    def takes_key(self, key: str) -> bool:
        """Obey a key of the policy's own, and say whether it was one. Asked before the screen's."""
        return False

    def takes_pointer(self, target: object, clicked: bool) -> bool:
        """The same for the mouse, on one of the board's targets."""
        return False

    def accepts(self, step: Move | Roll) -> bool:
        """Whether a step that the player has chosen goes to the table."""
        return True

    def leave(self) -> None:
        """The player pressed Esc."""
        self.screen.finish(None)

    # What is shown

    def body(self, board: Board) -> ComposeResult:
        """The screen's widgets: the board, and any above or below it."""
        yield board

    def as_shown(self, scene: Scene) -> Scene:
        """The scene with anything that the table itself does not know."""
        return scene

    def draw(self, board: Board, scene: Scene) -> None:
        """Give those widgets their state."""
        prompter = Prompter(self.say, scene, small=self.screen.context.small)
        board.show(scene, self.prompt(prompter), self.commentary(prompter))

    def prompt(self, prompter: Prompter) -> Prompt:
        return prompter.prompt()

    def commentary(self, prompter: Prompter) -> Note:
        return prompter.commentary()

    def heading(self, scene: Scene, usual: Line) -> Line:
        """For the title bar. `usual` has the round and the turn, after the seal or the chances."""
        return usual

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        return hints_for(scene, self.game.playback.playing)

    def buttons(self, scene: Scene) -> tuple[KeyHint, ...]:
        """In place of the hints, for a player who taps. The last is the way out."""
        return buttons_for(scene)

    def sections(self, scene: Scene) -> "tuple[Section, ...]":
        """For the screen of details, beside what every game has."""
        return ()
