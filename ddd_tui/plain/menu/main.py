"""The first menu, to which everything leads back."""

from contextlib import suppress
from functools import partial

from ddd_tui.plain.asking import Action, Quit, ToMainMenu, offer
from ddd_tui.plain.menu.games import continue_game, find_opponent, quick_game, set_up_game
from ddd_tui.plain.menu.lobby import leaderboard, lobby
from ddd_tui.plain.menu.settings import settings
from ddd_tui.plain.menu.training import training
from ddd_tui.plain.online import OnlineLines


async def use_menu(online: OnlineLines) -> None:
    """Until the player quits."""
    await online.tell(online.say("line.menu_help"))
    with suppress(Quit):
        while True:
            with suppress(ToMainMenu):
                title = online.say("line.menu_title", name=online.lobby.me.name)
                await offer(online, title, _actions(online))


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
