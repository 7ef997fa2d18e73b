"""The settings. Each takes effect, and is stored, as it is changed."""

from collections.abc import Sequence

from textual.app import ComposeResult

from ai.levels import LEVELS
from ddd_tui.config.settings import Characters, Speed
from ddd_tui.text import LANGUAGES
from ddd_tui.ui.look.palette import THEMES
from ddd_tui.ui.screens.page import GO_BACK, Page, stepped
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.parade import ALL_SIX, Parade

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


class SettingsScreen(Page[None]):
    def body(self) -> ComposeResult:
        yield Parade()
        yield Menu(width=60)

    def fill(self) -> None:
        hints = (KeyHint("up_down", "choose"), KeyHint("left_right", "change"), GO_BACK)
        self.frame(self.say("menu.settings"), *hints)
        self.query_one(Parade).show(ALL_SIX)
        items = [*map(self._item, CHOICES), Item("done", self.say("seat.done"))]
        self.query_one(Menu).offer(items, problem=self.app.take_problems())

    async def on_menu_stepped(self, event: Menu.Stepped) -> None:
        value = stepped(CHOICES[event.id], getattr(self.app.settings, event.id), event.step)
        await self.app.change_settings(**{event.id: value})
        self.redraw()

    def on_menu_chosen(self) -> None:
        self.action_leave()

    def _item(self, name: str) -> Item:
        say = self.say
        value = stepped(CHOICES[name], getattr(self.app.settings, name), 0)
        if isinstance(value, bool):
            shown = say("setting.on" if value else "setting.off")
        else:
            shown = say(f"{name}.{value}")
        about = say(f"expect.{value}" if name == "level" else f"setting.{name}_about")
        return Item(name, say(f"setting.{name}"), about, shown)
