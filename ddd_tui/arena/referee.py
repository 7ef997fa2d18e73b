"""Plays games one after another, each at a table of its own, and times the bots."""

import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from typing import NamedTuple

from ai import levels
from ddd_tui.arena import grading, skill
from ddd_tui.arena.contest import Contest
from ddd_tui.bots.outside import OutsideBot
from ddd_tui.bus.interfaces import Decide
from ddd_tui.bus.link import Link
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Player, Position, Record, write_record
from ddd_tui.engine.record import OUTSIDE_BOT
from ddd_tui.runtime.tasks import first_of
from ddd_tui.storage.files import write_whole
from ddd_tui.table.runner import run_table
from ddd_tui.table.table import Table

Chooser = Callable[[Position], Awaitable[Move]]


class GameResult(NamedTuple):
    game: int
    winner: int | None
    seconds: list[list[float]]
    """How long each decision took, by seat."""
    score: skill.Score = ()
    """Empty unless the contest subtracts luck."""
    grades: tuple[grading.BotGrade, ...] = ()


async def play_games(contest: Contest, games: Iterable[int]) -> AsyncGenerator[GameResult, None]:
    """Play these games of the contest. The outside bots end when the generator ends or closes."""
    async with AsyncExitStack() as running:
        choosers = [await _chooser(player, running) for player in contest.players]
        for game in games:
            seconds: list[list[float]] = [[] for _ in choosers]
            record = await _play(contest.opening(game), _timed(choosers, seconds))
            if contest.folder:
                write_whole(contest.folder / contest.file_name(game), write_record(record))
            score = skill.score(record) if contest.subtract_luck else ()
            grades = grading.grades(record) if contest.grade else ()
            yield GameResult(game, record.position.winner, seconds, score, grades)


async def _chooser(player: Player, running: AsyncExitStack) -> Chooser:
    if player.kind == OUTSIDE_BOT:
        bot = await OutsideBot.start(player.name)
        running.push_async_callback(bot.close)
        return bot.choose

    async def choose(position: Position) -> Move:
        return levels.choose(player.kind, position)  # no screen waits here, so no worker either

    return choose


def _timed(choosers: Sequence[Chooser], seconds: Sequence[list[float]]) -> Decide:
    async def decide(view: View) -> Move:
        seat = view.position.mover
        assert seat is not None
        began = time.perf_counter()
        move = await choosers[seat](view.position)
        seconds[seat].append(time.perf_counter() - began)
        return move

    return decide


async def _play(opening: Record, decide: Decide) -> Record:
    table = Table(opening)
    await first_of(run_table(table, decide), _until_finished(table.join()))
    return table.record


async def _until_finished(watcher: Link) -> None:
    async for update in watcher:
        if update.view.position.finished:
            return
