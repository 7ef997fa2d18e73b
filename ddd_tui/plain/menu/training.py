"""The menu's way to puzzles, the ladder, practice, progress and past games."""

from functools import partial

from ddd_tui.config.game import GameConfig
from ddd_tui.plain.asking import Action, offer
from ddd_tui.plain.menu.games import play
from ddd_tui.plain.menu.past_games import past_games
from ddd_tui.plain.online import OnlineLines
from ddd_tui.plain.training.progress import ladder, report
from ddd_tui.plain.training.puzzles import practice, todays_five
from ddd_tui.plain.training.trainee import Trainee


async def training(online: OnlineLines) -> None:
    say, player = online.say, trainee(online)
    actions: list[tuple[str, Action]] = [
        (say("menu.puzzles"), partial(todays_five, player)),
        (say("menu.ladder"), partial(ladder, player)),
        (say("menu.practice"), partial(practice, player)),
        (say("record.title"), partial(report, player)),
        (say("menu.past"), partial(past_games, online)),
    ]
    while await offer(online, say("progress.training"), actions):
        continue


def trainee(online: OnlineLines) -> Trainee:
    lobby = online.lobby

    async def race(config: GameConfig) -> None:
        await play(online, await lobby.open(config))

    services = lobby, online.coach, online.study, race, lobby.puzzle_scores
    return Trainee(online.lines, online.say, online.unicode, *services)
