"""A night, or somebody who waits, is a word away. So a menu's numbers never change."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ddd_tui.bus.night_view import NightStage, NightSummary
from ddd_tui.bus.problems import ProblemError
from ddd_tui.plain.asking import Action, carry_out, choose
from ddd_tui.plain.menu.games import club_night, join_table
from ddd_tui.plain.online import OnlineLines
from ddd_tui.runtime.streams import current
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text.club import night_about, waiting_words


async def offer_with_notices(
    online: OnlineLines, title: str, actions: Sequence[tuple[str, Action]]
) -> bool:
    """As `offer`. A night that is planned or begins while they choose is told at once."""
    say, club = online.say, await current(online.lobby.club.views())
    words: dict[str, Action] = {"night": partial(club_night, online)}
    if club.night:
        await _tell_of_night(online, club.night)
    for table in club.waiting[:1]:
        words["join"] = partial(join_table, online, table.code)
        await online.tell(f"{waiting_words(say, table)} {say('noticeboard.type_join')}")
    choosing = choose(online, title, actions, words)
    return await carry_out(online, await first_of(choosing, _follow_night(online, club.night)))


async def _follow_night(online: OnlineLines, before: NightSummary | None) -> None:
    with suppress(ProblemError):  # the session has ended, and says why itself
        async for club in online.lobby.club.views():
            if (night := club.night) and night.stage is not NightStage.ENDING:
                known = before and (before.starts, before.stage) == (night.starts, night.stage)
                if not known:
                    await _tell_of_night(online, night)
            before = night
    await asyncio.Future()


async def _tell_of_night(online: OnlineLines, night: NightSummary) -> None:
    await online.tell(f"{night_about(online.say, night)} {online.say('night.type_night')}")
