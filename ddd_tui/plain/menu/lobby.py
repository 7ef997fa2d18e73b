"""The lobby and the leaderboard in lines of text."""

from functools import partial

from ddd_tui.bus.lobby_view import LeaderboardRow, LobbyView, RoomSummary
from ddd_tui.config.address import code_in
from ddd_tui.plain.asking import Action, ask_text, choose
from ddd_tui.plain.menu import club
from ddd_tui.plain.menu.games import club_night, join_table, open_table
from ddd_tui.plain.menu.notices import offer_with_notices
from ddd_tui.plain.online import OnlineLines
from ddd_tui.runtime.streams import current
from ddd_tui.text import Translator
from ddd_tui.text.lineup import translated_bot_name

ROWS_AT_A_TIME = 10
_MOST_TABLES = 40


async def lobby(online: OnlineLines) -> None:
    say = online.say
    while True:
        view = await current(online.lobby.lobby_views())
        tables = sorted(view.tables, key=lambda table: table.playing)[:_MOST_TABLES]
        actions: list[tuple[str, Action]] = [
            (say("line.who_is_here", count=view.online), partial(_who_is_here, online, view)),
            (say("lobby.host"), partial(open_table, online)),
            (say("lobby.code"), partial(_join_by_code, online)),
            (say("member_page.title"), partial(club.member_page, online)),
            (say("lobby.chat"), partial(club.chat, online)),
            (say("lobby.results"), partial(club.recent_results, online)),
            (say("night.title"), partial(club_night, online)),
            (say("lobby.past_nights"), partial(club.past_nights, online)),
            *((_table(say, each), partial(join_table, online, each.code)) for each in tables),
        ]
        if not await offer_with_notices(online, say("online.lobby"), actions):
            return


async def leaderboard(online: OnlineLines) -> None:
    say, skip = online.say, 0
    while True:
        page = await online.lobby.leaderboard(skip)
        if not page.total:
            await online.tell(say("leaders.empty"), say("leaders.how"))
            return
        if page.own and not skip:
            await online.tell(say("line.own_rank", rank=page.own.rank, total=page.total))
        await online.tell(*(_leader(say, row) for row in page.rows[:ROWS_AT_A_TIME]))
        skip += ROWS_AT_A_TIME
        more = [(say("line.more"), True)]
        if skip >= page.total or not await choose(online, say("lobby.leaders"), more):
            return


async def _who_is_here(online: OnlineLines, view: LobbyView) -> None:
    say = online.say
    await online.tell(*(f"{each.name}, {say(f'doing.{each.status}')}." for each in view.people))
    if unlisted := view.online - len(view.people):
        await online.tell(say("lobby.more", count=unlisted))


async def _join_by_code(online: OnlineLines) -> None:
    if code := code_in(await ask_text(online, online.say("lobby.code_about"))):
        await join_table(online, code)


def _table(say: Translator, table: RoomSummary) -> str:
    names = ", ".join(translated_bot_name(say, name) for name in table.names)
    names = names or say("lobby.empty_table")
    full = table.playing or len(table.names) == table.seats
    key = "line.table_to_watch" if full else "line.table_to_join"
    text = say(key, names=names, seats=table.seats, length=table.length)
    return f"{text} {say('room.rated')}." if table.rated else text


def _leader(say: Translator, row: LeaderboardRow) -> str:
    return say("line.leader_provisional" if row.provisional else "line.leader", **row._asdict())
