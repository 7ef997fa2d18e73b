"""A walk through every screen of the app, which stops at each for a look."""

import os
from dataclasses import replace
from datetime import date

from ddd_tui.bus.night_view import NightActivity, NightStage
from ddd_tui.bus.progress import Progress, PuzzleAnswer, PuzzleDay
from ddd_tui.engine import write_record
from ddd_tui.pages.board.lessons import STEPS
from ddd_tui.pages.page import Open, Restart
from ddd_tui.pages.rules import RULES
from ddd_tui.storage.folders import Folders
from ddd_tui.text.lineup import named
from ddd_tui.ui.model.cursors import Asking, Ranked
from tests.support import moments
from tests.support.pages import NOON, saved

TUTORIAL_KEYS = {
    "lane": ("down", "enter"),
    "leader": ("right", "enter"),
    "pick": ("3",),
}


async def sit(you, record):
    """Go on with this record, with the user's `names`, or those that the app's language gives."""
    seats = record.seating.players
    unnamed = [
        player._replace(name=name)
        for player, name in zip(record.players[:seats], you.names, strict=False)
    ]
    record = replace(
        record, players=(*named(you.app.context.say, unnamed), *record.players[seats:])
    )
    await you.app.navigator.go(Restart(Open("/table", saved(record))))
    await you.obeyed()
    await you.rest()


async def debriefed(you):
    """Wait until the podium has all that the coach has to say."""
    await you.until(lambda: you.at == "podium" and not you.app.screen.view.loading)
    await you.pilot.pause(0)


async def game_screens(you, players=2, length=12, player=None):
    """Yields the name of each screen while it is shown."""

    def until(wanted):
        return moments.game_until(wanted, players=players, length=length, player=player)

    await sit(you, until(moments.picking))
    yield "quick_picks"
    await you.press("enter")
    yield "picking"
    await sit(you, until(moments.placing))
    yield "placing"
    await you.press("h")
    await you.until(lambda: isinstance(you.scene.cursor, Ranked))
    yield "hint"
    await you.press("i")
    yield "details"
    await you.press("escape", "x")
    await you.until(lambda: isinstance(you.scene.cursor, Asking))
    yield "resign"
    await sit(you, until(moments.forced_gift).with_extra("helped", "yes"))  # so it is not graded
    yield "gift"
    await sit(you, until(moments.won))
    await debriefed(you)
    yield "podium"
    await you.choose("rolls")
    yield "dice"
    await you.press("escape")
    await you.choose("review")
    await you.until(lambda: you.menu)
    yield "review"
    await you.press("enter")
    await you.until(lambda: you.at == "game" and you.scene)
    if not you.scene.cursor:  # nobody made a mistake
        await you.press("m")
    yield "second_look"
    await you.press("h")
    await you.until(lambda: isinstance(you.scene.cursor, Ranked))
    yield "answer"


async def menu_screens(you):
    """Likewise. It begins and ends at the main menu."""
    yield "menu"
    await you.choose("new")
    await you.move_to("players")
    await you.press("right", "right")
    yield "new_game"
    await you.choose("seat:0")
    yield "seat"
    await you.press("escape", "escape")
    await you.choose("settings")
    yield "settings"
    await you.press("escape", "r")
    book = you.app.screen.query_one("RuleSheet")
    for number, title in enumerate((*(rule.name for rule in RULES), "keys")):
        yield f"rules_{title}"
        while you.at == "rules" and book.chapter == number:
            await you.press("enter")

    store_some_games()
    await you.choose("past")
    yield "past_games"
    await you.press("enter")
    await you.until(lambda: you.at == "game" and you.scene)
    await you.press(*["down"] * 4)
    await you.until(lambda: len(you.scene.view.turns) == 24)
    yield "replay"
    await you.press("escape", "up", "enter")
    await you.until(lambda: not you.app.screen.view.loading)
    yield "progress"
    await you.press("escape", "escape")


async def tutorial_screens(you):
    await you.choose("learn")
    for step in STEPS:
        await you.until(lambda step=step: you.app.screen.query_one("LessonCard").state.step == step)
        await you.rest()
        yield f"tutorial_{step}"
        if step != STEPS[-1]:
            await you.press(*TUTORIAL_KEYS.get(step, ("enter",)))


async def crowded_screens(you, players=2, colours=6, length=24):
    """The moments that need the most room, and those of real dice."""
    full_pool, many_placements = moments.crowded(players, colours, length)
    await sit(you, full_pool)
    yield "full_pool"
    await you.press("enter", "enter")
    yield "hand_full"
    await you.play("enter")
    yield "real_dice"
    await you.press("3", "5")
    yield "real_roll"
    await sit(you, many_placements)
    yield "many_placements"


async def lobby_screens(you):
    """From `online.busy_lobby`."""
    yield "lobby"
    await you.press("w")
    yield "people"
    await you.choose("member:bence")
    yield "member_page"
    await you.press("c")
    yield "challenge_sent"
    await you.press("escape", "escape", "escape", "c")
    yield "club_chat"
    await you.press("escape", "r")
    yield "results"
    await you.press("escape", "l")
    yield "leaderboard"
    await you.press("escape", "o")
    yield "open_table"
    await you.press("escape", "escape")
    yield "online_menu"


async def table_screens(you):
    """From `online.shared_table`."""
    yield "shared_table"
    await you.press("i")
    yield "table_details"
    await you.press("escape", "t", *"hello")
    yield "chat"
    await you.press("escape")


async def member_screens(you):
    """From `online.invited`."""
    yield "welcome"
    await you.press("B", "enter", "enter")
    yield "waiting_room"
    await you.choose("qr")
    yield "qr_code"
    await you.press("escape", "escape", "s")
    yield "online_settings"
    await you.choose("membership")
    yield "devices"
    await you.choose("add")
    yield "link_code"
    await you.press("escape")
    await you.choose("erase")
    yield "delete"


async def night_screens(you):
    """From `online.at_night` or `online.on_the_wall`."""
    yield "night"
    for name, *moment in (
        ("timed_out", NightStage.ENDING, NightActivity.PAUSED),
        ("night_over", NightStage.OVER),
        ("night_planned", NightStage.PLANNED, NightActivity.WAITING, 6),
        ("no_night", None),
    ):
        you.night.set(*moment)
        await you.pilot.pause(0.02)
        yield name


async def training_screens(you):
    """It begins and ends at the main menu."""
    await you.press("h")
    yield "ladder"
    for number in "24":  # the longest lesson, and the longest habit
        await you.press(number)
        yield f"lesson_{number}"
        await you.press("escape")
    await you.press("escape", "d")
    for number in (1, 2):
        await you.until(lambda: you.scene and you.scene.cursor)
        while not isinstance(you.scene.cursor, Asking):
            await you.play("enter")
        if number == 1:
            yield "puzzle_sure"
        await you.press("down", "enter")
        await you.until(lambda: isinstance(you.scene.cursor, Ranked))
        yield f"verdict_{number}"
        if number == 2:  # another window answers the rest
            day = PuzzleDay(date.today(), (PuzzleAnswer("RR", False),) * 5)
            await you.user.library.add_progress(Progress(days=(day,)))
        await you.press("enter")
    await you.until(lambda: not you.on_board)
    yield "five_answered"
    await you.press("escape")


async def analysis_screens(you):
    """It begins at the main menu."""
    await you.press("a")
    yield "setup"
    await you.press("3")
    yield "setup_lane"
    await you.press("escape")
    await you.choose("id")
    await you.press(*moments.HARD_PLACEMENT, "enter")
    yield "analysis"
    await you.press("r")
    yield "table"
    await you.press("escape", "down", "r")
    yield "compared"
    await you.press("escape", "up", "enter")
    yield "analysis_pick"
    await you.press("enter")
    yield "to_roll"
    await you.user.library.add_progress(moments.practised())
    await you.press("escape", "escape", "y")
    await you.until(lambda: not you.app.screen.view.loading)
    yield "rating"
    await you.press("k")
    yield "kinds"


def store_some_games():
    folder = Folders.of_user().games
    folder.mkdir(parents=True, exist_ok=True)
    games = [
        moments.game_until(moments.won),
        moments.game_until(lambda position: position.finished and position.winner == 1),
        moments.game_until(moments.won, players=4, level="beginner"),
        moments.game_until(moments.picking, players=3, level="expert"),
    ]
    for age, record in enumerate(games):
        path = folder / f"{age}.ddd"
        path.write_text(write_record(record), encoding="utf-8")
        os.utime(path, (NOON.timestamp() - age * 4000,) * 2)


async def slow_screens(you):
    yield "news"
    await you.press("escape")
    yield "menu_with_moves"
    await you.press("m")
    await you.rest()
    yield "slow_move"
    while not you.app.navigator.page.view().offer("next_turn"):
        await you.press(*["1"] * (not you.scene.view.position.roll), "enter")
        await you.until(lambda: you.scene.cursor or you.app.screen.view.offer("next_turn"))
    yield "slow_moved"
    pages = ("slow", f"slow/{you.code}", "challenge/bence", "host/slow", "members", "member/hana")
    for page in (*pages, "member/hana/games", "leaders/recent", "chat", "lobby"):
        await you.app.navigator.go(Restart(Open(f"/{page}")))
        await you.obeyed()
        yield page.replace("/", "_").replace(you.code, "offer")
