"""Shares a contest's games out among worker processes. A job is one worker's share."""

import asyncio
from collections.abc import Callable

from ddd_tui.arena.contest import Contest
from ddd_tui.arena.job import next_result
from ddd_tui.arena.referee import GameResult
from ddd_tui.bots.workers import WorkerError, Workers
from ddd_tui.bus.problems import Problem, ProblemError


async def play_in_jobs(contest: Contest, jobs: int, report: Callable[[GameResult], None]) -> None:
    """Report each game as it ends. The first fault stops every job, and no process is left."""
    shares = (range(job, contest.games, jobs) for job in range(min(jobs, contest.games)))
    try:
        async with asyncio.TaskGroup() as tasks:
            for games in shares:
                tasks.create_task(_play_job(contest, games, report))
    except ExceptionGroup as faults:
        raise faults.exceptions[0] from None


async def _play_job(contest: Contest, games: range, report: Callable[[GameResult], None]) -> None:
    # A worker of its own, so that an outside bot with a memory sees the same games in every run.
    workers = Workers(1, keep_stderr=True)
    try:
        while result := await workers.run(next_result, contest, games):
            if isinstance(result, Problem):
                raise ProblemError(result.key, **result.facts)
            report(result)
    except WorkerError:
        raise ProblemError("error.job_died") from None
    finally:
        await workers.close()
