"""The settings. A change takes effect, and is stored, as it is made."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ai.levels import LEVELS
from ddd_tui.config.settings import THEMES, Characters, Speed
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, group, with_options
from ddd_tui.pages.page import Back, Go, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text import LANGUAGES

if TYPE_CHECKING:
    from ddd_tui.pages.club.devices import Membership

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
        items = (
            *map(item, ("speed", "level", "language", "theme")),
            group("coach", say("setting.coach"), *map(item, ("chances", "tutor"))),
            group("terminal", say("setting.terminal"), *map(item, ("characters", "mouse", "bell"))),
            *([self._membership.group()] if self._membership else ()),
            Item("done", say("seat.done")),
        )
        return PageView(say("menu.settings"), (Lineup(), Choices(items)))

    async def act(self, action: Action) -> Go:
        if action.id in CHOICES:
            await self.user.change_settings(**{action.id: action.pick(CHOICES[action.id])})
            return None
        if self._membership and action.id != "done":
            return await self._membership.act(action)
        return Back()

    def _item(self, name: str) -> Item:
        say, current = self.say, getattr(self.user.settings, name)
        current = current if current in CHOICES[name] else CHOICES[name][0]
        if CHOICES[name] is _SWITCH:
            labels: dict[object, str] = {False: say("setting.off"), True: say("setting.on")}
        else:
            labels = {value: say(f"{name}.{value}") for value in CHOICES[name]}
        about = say(f"expect.{current}" if name == "level" else f"setting.{name}_about")
        return with_options(Item(name, say(f"setting.{name}"), about), labels, current)
