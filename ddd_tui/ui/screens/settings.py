"""The settings."""

from collections.abc import Sequence

from textual import work
from textual.app import ComposeResult

from ai.levels import LEVELS
from ddd_tui.config.settings import Characters, Speed
from ddd_tui.text import LANGUAGES
from ddd_tui.ui.look.palette import THEMES
from ddd_tui.ui.screens.base import GO_BACK, REQUESTS, BaseScreen, stepped
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu

_SWITCH = (False, True)
CHOICES: dict[str, Sequence[object]] = {
    "speed": tuple(Speed),
    "level": LEVELS,
    "language": ("auto", *LANGUAGES),
    "theme": THEMES,
    "characters": tuple(Characters),
    "mouse": _SWITCH,
    "bell": _SWITCH,
    "chances": _SWITCH,
    "tutor": _SWITCH,
}


class SettingsScreen(BaseScreen[None]):
    """A row for each of `CHOICES`. A change takes effect, and is stored, as it is made."""

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield Menu(width=60)

    def fill(self) -> None:
        hints = (KeyHint("up_down", "choose"), KeyHint("left_right", "change"), GO_BACK)
        self.frame(self.say("menu.settings"), *hints)
        items = [*map(self._item, CHOICES), Item("done", self.say("seat.done"))]
        self.query_one(Menu).offer(items)

    def on_menu_stepped(self, event: Menu.Stepped) -> None:
        self._change(event.id, event.step)

    @work(group=REQUESTS)
    async def _change(self, name: str, step: int) -> None:
        value = stepped(CHOICES[name], getattr(self.context.settings, name), step)
        problem = await self.context.change_settings(**{name: value})
        self.query_one(Menu).add_problem(self.context.describe(problem))
        self.redraw()

    def on_menu_chosen(self) -> None:
        self.action_leave()

    def _item(self, name: str) -> Item:
        say = self.say
        value = stepped(CHOICES[name], getattr(self.context.settings, name), 0)
        if isinstance(value, bool):
            shown = say("setting.on" if value else "setting.off")
        else:
            shown = say(f"{name}.{value}")
        about = say(f"expect.{value}" if name == "level" else f"setting.{name}_about")
        return Item(name, say(f"setting.{name}"), about, shown)
