"""The menu that most screens are built round: its items, its behaviour, and its two pictures."""

from ddd_tui.ui.widgets.menu.items import Item, group
from ddd_tui.ui.widgets.menu.widget import Menu

__all__ = ["Item", "Menu", "group"]
