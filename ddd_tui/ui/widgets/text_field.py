"""A one-line field to type in."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import AwaitMount, Widget
from textual.widgets import Input

from ddd_tui.ui.context import context_of

# The pen and the ground of each part. Without colour, the caret's and the selection's are reversed.
_INKS = {
    "input--cursor": ("on_metal", "gold"),
    "input--selection": ("text", "select"),
    "input--placeholder": ("dim", "page"),
}


class TextField(Input):
    """Textual's `Input`, in the player's look and with a steady caret.

    What does not fit in `longest` characters is cut off. The screen hands it the keys.
    Its parent opens it while there is something to type, and puts it in place with `cover`.
    """

    def __init__(self, text: str, longest: int, placeholder: str = "", name: str = "") -> None:
        super().__init__(
            text, placeholder, max_length=longest, select_on_focus=False, compact=True, name=name
        )
        self.cursor_blink = False  # so that an app that waits uses no CPU
        self.context = context_of(self)
        self._longest = longest
        self._covered = Region()
        self._mounting: AwaitMount | None = None

    def open_in(self, parent: Widget) -> None:
        self._mounting = parent.mount(self)
        parent.screen.set_focus(self, scroll_visible=False)

    def close(self) -> None:
        if self.is_attached:  # it is not once the app is closing
            self.blur()
            self.display = False
            self.remove()

    async def enter(self, text: str) -> None:
        """Once it is ready to take keys."""
        if mounting := self._mounting:
            self._mounting = None
            await mounting
        if text:
            self.replace(text, *self.selection)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enter is the screen's, and so are the keys that would scroll up and down."""
        return not action.startswith(("submit", "scroll_", "page_"))

    def cover(self, region: Region) -> None:
        """Lie over this part of the parent."""
        if region != self._covered:  # setting a style costs a layout, even to what it was
            self._covered = region
            self.styles.offset, self.styles.width = region.offset, region.width

    def replace(self, text: str, start: int, end: int) -> None:
        room = self._longest - len(self.value) + abs(end - start)
        super().replace(text[: max(room, 0)], start, end)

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
