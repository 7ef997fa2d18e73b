"""The settings."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from textual import work
from textual.app import ComposeResult

from ai.levels import LEVELS
from ddd_tui.config.settings import Characters, Speed
from ddd_tui.text import LANGUAGES, Translator
from ddd_tui.ui.look.palette import THEMES
from ddd_tui.ui.screens.base import GO_BACK, REQUESTS, BaseScreen, stepped
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu, group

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


class SettingsEntry(NamedTuple):
    """A further row of the settings, in the language of the moment, and the screen it opens."""

    item: Callable[[Translator], Item]
    screen: Callable[[], BaseScreen[Any]]


class SettingsScreen(BaseScreen[None]):
    """A row for each of `CHOICES`. A change takes effect, and is stored, as it is made."""

    def __init__(self, *entries: SettingsEntry) -> None:
        super().__init__()
        self._entries = entries

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield Menu(width=60)

    def fill(self) -> None:
        hints = (KeyHint("up_down", "choose"), KeyHint("left_right", "change"), GO_BACK)
        self.frame(self.say("menu.settings"), *hints)
        say, item = self.say, self._item
        items = [
            *map(item, ("speed", "level", "language", "theme")),
            group("coach", say("setting.coach"), *map(item, ("chances", "tutor"))),
            group("terminal", say("setting.terminal"), *map(item, ("characters", "mouse", "bell"))),
            *(entry.item(say) for entry in self._entries),
            Item("done", say("seat.done")),
        ]
        self.query_one(Menu).offer(items)

    def on_menu_stepped(self, event: Menu.Stepped) -> None:
        if event.id == "mouse" and self.context.touch and self.context.settings.mouse:
            self.query_one(Menu).add_problem(self.say("setting.mouse_needed"))
        else:
            self._change(event.id, event.step)

    @work(group=REQUESTS)
    async def _change(self, name: str, step: int) -> None:
        value = stepped(CHOICES[name], getattr(self.context.settings, name), step)
        problem = await self.context.change_settings(**{name: value})
        self.query_one(Menu).add_problem(self.context.describe(problem))
        self.redraw()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        screens = {entry.item(self.say).id: entry.screen for entry in self._entries}
        if event.id in screens:
            self.app.push_screen(screens[event.id]())
        else:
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
