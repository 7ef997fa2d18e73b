"""The base of every widget here: paint a state on a canvas, and refresh the rows that changed."""

from typing import ClassVar, Generic, TypeVar

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ddd_tui.pages.view import Action
from ddd_tui.text import Translator
from ddd_tui.ui.context import context_of
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.keys import KeyHint

State = TypeVar("State")


class Painted(Widget, Generic[State]):
    """A widget that is a picture of one value, its state.

    A subclass writes `paint`. A click on a target that is an `Action` goes to the page.
    What has no room is drawn by `drawing/pages.py`, at the widget's `page`.
    """

    GROUND: ClassVar[str] = "page"
    KEEPS_PAGE: ClassVar[bool] = False
    """Whether its state changes by itself, so that a new one must not turn the page back."""

    def __init__(self, state: State | None = None) -> None:
        super().__init__()
        self.context = context_of(self)
        self.state = state
        self.page = 0
        self._canvas: Canvas | None = None

    @property
    def say(self) -> Translator:
        return self.context.say

    def paint(self, canvas: Canvas, state: State) -> None:
        """Draw the state on a blank canvas, which may be of any size."""
        raise NotImplementedError

    def show(self, state: State) -> None:
        """Take a new state, and send the terminal the rows that it changes."""
        old = self._canvas
        if state == self.state and (old is None or old.look is self.context.look):
            return
        self.state, self.page = state, self.page * self.KEEPS_PAGE
        self.repaint()

    def reset(self) -> None:
        """Its page has gone."""
        self.state, self.page = None, 0

    def turn_page(self, step: int) -> None:
        self.page += step
        self.repaint()

    def repaint(self) -> None:
        """Paint the state again, and send the terminal the rows that have changed."""
        old = self._canvas
        if old is None or old.look is not self.context.look:
            self.forget()
            if self.outer_size and self.screen.is_current:  # or else a layout will draw it
                self.refresh()
            return
        new = self._canvas = self._painted(old.width, old.height)
        if changed := new.changes_from(old):
            self.context.display.repaint(self, old, new, changed)

    def forget(self) -> None:
        """Paint afresh when next shown, as after a change of theme or language."""
        self._canvas = None

    def render_lines(self, crop: Region) -> list[Strip]:
        # Past Textual's own cache of lines: there are no borders or padding for it to add.
        canvas = self.canvas
        if crop.bottom > canvas.height:  # it has been laid out anew, and is yet to hear its size
            return [Strip.blank(crop.width)] * crop.height
        return [canvas.strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def point(self, target: object, clicked: bool) -> Action | None:
        """The mouse is on one of the widget's own targets."""
        return None

    def press(self, key: str) -> Action | bool:
        """Obey a key of the widget's own, and say whether it was one."""
        return False

    def hints(self) -> tuple[KeyHint, ...]:
        """For those keys."""
        return ()

    @property
    def canvas(self) -> Canvas:
        """The picture at the widget's present size."""
        size = self.outer_size
        if self._canvas is None or self._canvas.region.size != size:
            self._canvas = self._painted(*size)
        return self._canvas

    def _painted(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, self.context.look, self.GROUND)
        if self.state is not None and width and height:
            self.paint(canvas, self.state)
        return canvas
