"""The club's life in lines of text: its chat, its members, recent results and past nights."""

from functools import partial

from ddd_tui.bus.club_view import ClubNews
from ddd_tui.engine import write_record
from ddd_tui.plain.asking import Action, ask_text, carry_out, choose, offer
from ddd_tui.plain.menu.games import play
from ddd_tui.plain.online import OnlineLines
from ddd_tui.plain.story import retold
from ddd_tui.runtime.streams import current
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import club, night
from ddd_tui.text.lineup import translated_bot_name
from ddd_tui.text.summary import report


async def chat(online: OnlineLines) -> None:
    """Its lines are told as they come, until the player only presses Enter."""
    say, heard = online.say, 0

    async def tell(news: ClubNews) -> None:
        nonlocal heard
        for message in (each for each in news.chat if each.number > heard):
            heard = message.number
            await online.tell(say("line.said", name=message.name, text=message.text))

    async def listen() -> None:
        async for news in online.lobby.club.news():
            await tell(news)

    async def talk() -> None:
        while text := await ask_text(online, say("lobby.chat_ask")):
            await carry_out(online, partial(online.lobby.club.say, text))

    await tell(await current(online.lobby.club.news()))
    await first_of(talk(), listen())


async def member_page(online: OnlineLines) -> None:
    say, lobby = online.say, online.lobby
    if not (name := await ask_text(online, say("member_page.ask_name"))):
        return
    page = await lobby.club.member_page(name)
    own = page.name == lobby.me.name
    await online.tell(page.name, *club.member_lines(say, page, own=own))
    challenge = [(say("challenge.title"), True)]
    if page.seconds_away is None and not own and await choose(online, page.name, challenge):
        await play(online, await lobby.club.challenge(page.name))


async def recent_results(online: OnlineLines) -> None:
    say, choices = online.say, []
    for result in (await current(online.lobby.club.news())).results:
        names = ", ".join(translated_bot_name(say, name) for name in result.names)
        choices.append((f"{names}: {club.result_words(say, result)}", result.record_id))
    if not choices:
        await online.tell(say("lobby.no_watch"))
    elif record_id := await choose(online, say("lobby.results"), choices):
        await _go_through(online, record_id)


async def past_nights(online: OnlineLines) -> None:
    say = online.say
    choices = [
        (f"{each.starts}, {night.title(say, each)}: {club.past_night_words(say, each)}", each)
        for each in await online.lobby.club.past_nights()
    ]
    if not choices:
        await online.tell(say("lobby.no_watch"))
    elif chosen := await choose(online, say("lobby.past_nights"), choices):
        await online.tell(*night.standings_lines(say, await online.lobby.club.standings(chosen.id)))


async def _go_through(online: OnlineLines, record_id: str) -> None:
    say, record = online.say, await online.lobby.club.record(record_id)

    async def review() -> None:
        await online.tell(say("review.working"))
        await online.tell(*report(say, record, await online.coach.review(record, lambda _: None)))

    async def replay() -> None:
        await online.tell(*await retold(say, online.study, record))

    actions: list[tuple[str, Action]] = [
        (say("lobby.replay"), replay),
        (say("line.review"), review),
        (say("line.read_record"), partial(online.tell, *write_record(record).splitlines())),
    ]
    await offer(online, say("lobby.results"), actions)
