"""The menu's ways into a game, and what follows one."""

from dataclasses import replace
from typing import NoReturn

from ai.levels import LEVELS
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import CLOCKS, ClosedView, FinishedView, RoomOptions
from ddd_tui.client.room import RoomClient
from ddd_tui.config.game import MATCH_TARGETS, GameConfig
from ddd_tui.engine.position import LENGTHS, STANDARD_LENGTH
from ddd_tui.engine.seating import SHAPES
from ddd_tui.plain.asking import Quit, ToMainMenu, ask_text, choose
from ddd_tui.plain.night import NightEnd, play_night
from ddd_tui.plain.online import OnlineLines
from ddd_tui.plain.room import play_in_room
from ddd_tui.text.club import clock_words
from ddd_tui.text.lineup import simple_config


async def quick_game(online: OnlineLines) -> None:
    config = simple_config(online.say, level=online.settings.level)
    await play(online, await online.lobby.open(config))


async def continue_game(online: OnlineLines) -> None:
    if not (saved := (await online.lobby.unfinished()).latest):
        raise ProblemError("menu.continue_none")
    await play(online, await online.lobby.resume(saved))


async def find_opponent(online: OnlineLines) -> None:
    await play(online, await online.lobby.find_opponent())


async def set_up_game(online: OnlineLines) -> None:
    await play(online, await online.lobby.open(await _ask_config(online)))


async def open_table(online: OnlineLines) -> None:
    say, config = online.say, await _ask_config(online)
    access = [(say("host.public"), False), (say("host.private"), True)]
    rating = [(say("host.friendly"), False), (say("host.rated"), True)]
    clocks = [(clock_words(say, seconds), seconds) for seconds in (None, *CLOCKS)]
    seats = [(say("open_table.sit"), False), (say("open_table.watch"), True)]
    options = RoomOptions(
        private=bool(await choose(online, say("host.access"), access)),
        rated=bool(await choose(online, say("host.rating"), rating)),
        turn_seconds=await choose(online, say("open_table.clock"), clocks),
        opener_sits=not await choose(online, say("open_table.you"), seats),
    )
    await play(online, await online.lobby.open_table(config, options))


async def play(online: OnlineLines, room: RoomClient) -> None:
    """Game after game, for as long as the player wants another. It ends at the main menu."""
    if room.view.plays_for_night:
        _leave_night(await play_night(online, room))
    try:
        while not await play_in_room(room, online):
            if isinstance(stage := room.view.stage, ClosedView) and stage.reason:
                await online.tell(online.say.problem(stage.reason))
            elif not isinstance(stage, FinishedView):
                raise Quit
            if not (isinstance(stage, FinishedView) and await _another_game(online, room, stage)):
                break
    finally:
        room.leave()
    raise ToMainMenu


async def accept_challenge(online: OnlineLines) -> None:
    await online.lobby.club.pause_night()  # or they would be seated while they are at the menu
    await play(online, await online.lobby.club.accept())


async def join_table(online: OnlineLines, code: str) -> None:
    await play(online, await online.lobby.join(code))


async def club_night(online: OnlineLines) -> None:
    await online.lobby.club.join_night()
    _leave_night(await play_night(online))


def _leave_night(end: NightEnd) -> NoReturn:
    raise Quit if end is NightEnd.QUIT else ToMainMenu


async def _another_game(online: OnlineLines, room: RoomClient, over: FinishedView) -> bool:
    say = online.say
    if not (room.view.role.seats or over.waits_for_others):
        return False
    again = say("line.next_game" if over.update.view.match.goes_on else "room.rematch")
    if not await choose(online, say("plain.over"), [(again, True)]):
        return False
    if refusal := await room.rematch():
        await online.tell(say.problem(refusal))
        return False
    while isinstance(room.view.stage, FinishedView):
        await room.read()
    return True


async def _ask_config(online: OnlineLines) -> GameConfig:
    """Enter alone leaves each choice as it is in a quick game."""
    say = online.say
    await online.tell(say("line.defaults"))
    shapes = [
        (
            f"{say('record.players', count=players)}. {say(f'new.shape_{players}_{colours}')}",
            (players, colours),
        )
        for players, colours in SHAPES
    ]
    players, colours = await choose(online, say("new.players"), shapes) or shapes[0][1]
    level = await choose_level(online, say("host.bots")) or online.settings.level
    targets = [
        (say("match.target", count=target) if target > 1 else say("new.one_game"), target)
        for target in MATCH_TARGETS
    ]
    target = await choose(online, say("new.match"), targets) or 1
    length = await _ask_length(online)
    config = simple_config(say, players=players, colours=colours, level=level, length=length)
    return replace(config, target=target)


async def choose_level(online: OnlineLines, title: str) -> str | None:
    return await choose(online, title, [(online.say(f"level.{level}"), level) for level in LEVELS])


async def _ask_length(online: OnlineLines) -> int:
    lengths = {str(length): length for length in LENGTHS} | {"": STANDARD_LENGTH}
    prompt = online.say(
        "line.ask_length", least=LENGTHS[0], most=LENGTHS[-1], usual=STANDARD_LENGTH
    )
    while (answer := await ask_text(online, prompt)) not in lengths:
        continue
    return lengths[answer]
