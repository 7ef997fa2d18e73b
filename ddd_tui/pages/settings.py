"""The settings. A change takes effect, and is stored, as it is made."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ai.ladder import RUNGS
from ddd_tui.config.settings import THEMES, Characters, Speed
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, group, with_options
from ddd_tui.pages.draft import horses
from ddd_tui.pages.page import Back, Go, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text import LANGUAGES

if TYPE_CHECKING:
    from ddd_tui.pages.club.devices import Membership

_SWITCH = (False, True)
_OF_A_TERMINAL = ("characters", "mouse", "bell")
CHOICES: dict[str, Sequence[object]] = {
    "speed": tuple(Speed),
    "level": RUNGS,
    "language": ("auto", *LANGUAGES),
    "theme": THEMES,
    "characters": tuple(Characters),
    "mouse": _SWITCH,
    "bell": _SWITCH,
    "chances": _SWITCH,
    "tutor": _SWITCH,
}


class SettingsPage(Page):
    address = "/settings"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._membership: Membership | None = None
        if user.online:
            from ddd_tui.pages.club import devices

            self._membership = devices.Membership(user)

    async def load(self) -> None:
        if self._membership:
            await self._membership.load()

    def view(self) -> PageView:
        say, item = self.say, self._item
        in_browser = self.user.in_browser
        terminal = group("terminal", say("setting.terminal"), *map(item, _OF_A_TERMINAL))
        items = (
            *map(item, ("speed", "level", "language", "theme", *["bell"] * in_browser)),
            group("coach", say("setting.coach"), *map(item, ("chances", "tutor"))),
            *[terminal] * (not in_browser),
            *([self._membership.group()] if self._membership else ()),
            Item("done", say("seat.done")),
        )
        return PageView(say("menu.settings"), (Lineup(), Choices(items)))

    async def act(self, action: Action) -> Go:
        if action.id in CHOICES:
            await self.user.change_settings(**{action.id: action.pick(self._values(action.id))})
            return None
        if self._membership and action.id != "done":
            return await self._membership.act(action)
        return Back()

    def _values(self, name: str) -> Sequence[object]:
        """Only a browser can tell whether its system is light or dark."""
        if name == "level":
            return horses(self.user.settings.level)
        return ("auto", *THEMES) if name == "theme" and self.user.in_browser else CHOICES[name]

    def _item(self, name: str) -> Item:
        say, current, values = self.say, getattr(self.user.settings, name), self._values(name)
        current = current if current in values else values[0]
        if values is _SWITCH:
            labels: dict[object, str] = {False: say("setting.off"), True: say("setting.on")}
        else:
            labels = {value: say(f"{name}.{value}") for value in values}
        about = say(f"expect.{current}" if name == "level" else f"setting.{name}_about")
        return with_options(Item(name, say(f"setting.{name}"), about), labels, current)
