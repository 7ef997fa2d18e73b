"""A one-line field to type in."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widgets import Input

from ddd_tui.engine.notation import printable
from ddd_tui.ui.context import context_of

# The pen and the ground of each part. Without colour, the caret's and the selection's are reversed.
_INKS = {
    "input--cursor": ("on_metal", "gold"),
    "input--selection": ("text", "select"),
    "input--placeholder": ("dim", "page"),
}


class TextField(Input):
    """Textual's `Input`, in the player's look and with a steady caret.

    What does not fit in `longest` characters is cut off, and a paste loses its control characters.
    Its parent mounts it while there is something to type, and puts it in place with `cover`.
    """

    class Clicked(Message):
        """The player has clicked or tapped in it."""

    def __init__(self, text: str, longest: int, placeholder: str = "", name: str = "") -> None:
        super().__init__(
            text, placeholder, max_length=longest, select_on_focus=False, compact=True, name=name
        )
        self.cursor_blink = False  # so that an app that waits uses no CPU
        self.context = context_of(self)
        self._longest = longest
        self._covered = Region()

    def cover(self, region: Region) -> None:
        """Lie over this part of the parent."""
        if region != self._covered:  # setting a style costs a layout, even to what it was
            self._covered = region
            self.styles.offset, self.styles.width = region.offset, region.width

    def ask_for_keyboard(self) -> None:
        """Have a phone show its keyboard, until `release_keyboard` or until the field goes."""
        self.context.type_in(self)

    def release_keyboard(self) -> None:
        if self.context.typing_in is self:
            self.context.type_in(None)

    def on_unmount(self) -> None:
        self.release_keyboard()

    def replace(self, text: str, start: int, end: int) -> None:
        room = self._longest - len(self.value) + abs(end - start)
        super().replace(text[: max(room, 0)], start, end)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        self.replace(printable(event.text), *self.selection)

    def on_click(self, event: events.Click) -> None:
        event.stop()  # the parent would take the field's coordinates for its own
        self.ask_for_keyboard()  # again, for it may have been put away
        self.post_message(self.Clicked())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()

    @property
    def rich_style(self) -> Style:
        return self.context.look.style("text", "page")

    def get_component_rich_style(
        self, *names: str, partial: bool = False, default: Style | None = None
    ) -> Style:
        return self.context.look.style(*_INKS.get(names[0], ("text", "page")))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Past Textual's cache of lines, which would add the colours of Textual's own theme.
        characters = self.context.look.characters
        line = Strip(Segment(characters(text), style) for text, style, _ in self.render_line(0))
        return [line.crop_extend(crop.x, crop.right, self.rich_style)] * crop.height
