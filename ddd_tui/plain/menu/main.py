"""The first menu, to which everything leads back."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from ddd_tui.bus.problems import ProblemError
from ddd_tui.plain.asking import Action, Quit, ToMainMenu
from ddd_tui.plain.menu.games import (
    continue_game,
    find_opponent,
    quick_game,
    set_up_game,
)
from ddd_tui.plain.menu.lobby import leaderboard, lobby
from ddd_tui.plain.menu.notices import offer_with_notices
from ddd_tui.plain.menu.settings import settings
from ddd_tui.plain.menu.training import training
from ddd_tui.plain.online import OnlineLines
from ddd_tui.runtime.streams import current


async def use_menu(
    online: OnlineLines, first: Callable[[OnlineLines], Awaitable[None]] | None = None
) -> None:
    """Until the player quits. `first` is done as if they had chosen it."""
    with suppress(Quit):
        with suppress(ToMainMenu):
            try:
                if first:
                    await first(online)
            except ProblemError as error:
                await online.tell(online.say.problem(error.problem))
        club = await current(online.lobby.club.views())
        await online.tell(*filter(None, (club.name, *club.message)), online.say("line.menu_help"))
        while True:
            with suppress(ToMainMenu):
                title = online.say("line.menu_title", name=online.lobby.me.name)
                await offer_with_notices(online, title, _actions(online))


def _actions(online: OnlineLines) -> list[tuple[str, Action]]:
    entries = (
        ("menu.quick", quick_game),
        ("menu.continue", continue_game),
        ("online.find", find_opponent),
        ("online.lobby", lobby),
        ("lobby.leaders", leaderboard),
        ("menu.new", set_up_game),
        ("line.training", training),
        ("menu.settings", settings),
    )
    return [(online.say(key), partial(action, online)) for key, action in entries]
