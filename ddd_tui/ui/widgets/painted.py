"""The base of every widget here: paint a state on a canvas, and refresh the rows that changed."""

from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual import events, getters
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ddd_tui.text import Translator
from ddd_tui.ui.base import PlayerApp
from ddd_tui.ui.drawing.canvas import Canvas

State = TypeVar("State")


@dataclass
class Pointed(Message):
    """The mouse moved onto one of a canvas's targets, or clicked somewhere."""

    target: object
    clicked: bool


class Painted(Widget, Generic[State]):
    GROUND: ClassVar[str] = "page"

    app = getters.app(PlayerApp)

    def __init__(self, id: str | None = None) -> None:  # noqa: A002 - Textual's own name for it
        super().__init__(id=id)
        self.state: State | None = None
        self._canvas: Canvas | None = None
        self._hovered: object = None

    @property
    def say(self) -> Translator:
        return self.app.say

    def paint(self, canvas: Canvas, state: State) -> None:
        raise NotImplementedError

    def show(self, state: State) -> None:
        old = self._canvas
        if state == self.state and (old is None or old.look is self.app.look):
            return
        self.state = state
        if old is None or old.look is not self.app.look:
            self.forget()
            self.refresh()
            return
        new = self._canvas = self._painted(old.width, old.height)
        if changed := new.changes_from(old):
            self.app.repaint(self, old, new, changed)

    def forget(self) -> None:
        """Paint afresh when next shown, as after a change of theme or language."""
        self._canvas = None

    def render_lines(self, crop: Region) -> list[Strip]:
        # Past Textual's own cache of lines: there are no borders or padding for it to add.
        canvas = self.canvas
        return [canvas.strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if target != self._hovered:
            self._hovered = target
            if target is not None:
                self.point(target, clicked=False)

    def on_leave(self) -> None:
        self._hovered = None

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            self.point(self.canvas.target_at(event.x, event.y), clicked=True)

    def point(self, target: object, clicked: bool) -> None:
        self.post_message(Pointed(target, clicked))

    @property
    def canvas(self) -> Canvas:
        """The picture at the widget's present size."""
        size = self.outer_size
        if self._canvas is None or self._canvas.region.size != size:
            self._canvas = self._painted(*size)
        return self._canvas

    def _painted(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, self.app.look, self.GROUND)
        if self.state is not None and width and height:
            self.paint(canvas, self.state)
        return canvas
