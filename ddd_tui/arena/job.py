"""The worker's side of a job: plays one game a call, and keeps the outside bots between calls."""

import asyncio
import threading
import traceback
from functools import cache

from ddd_tui.arena.contest import Contest
from ddd_tui.arena.referee import GameResult, play_games
from ddd_tui.bots.worker import before_exit
from ddd_tui.bus.problems import Problem, ProblemError


def next_result(contest: Contest, games: range) -> GameResult | Problem | None:
    """Play the next of these games. After the last, close the outside bots and give `None`."""
    return _job(contest, games).next_result()


class _Job:
    """Its event loop has a thread of its own, so that `stop` works during a game and between."""

    def __init__(self, contest: Contest, games: range) -> None:
        self._results = play_games(contest, games)
        self._playing: asyncio.Task[object] | None = None
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        before_exit.callback(self.stop)

    def next_result(self) -> GameResult | Problem | None:
        return asyncio.run_coroutine_threadsafe(self._play(), self._loop).result()

    def stop(self) -> None:
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()

    async def _play(self) -> GameResult | Problem | None:
        self._playing = asyncio.current_task()
        try:
            return await anext(self._results, None)
        except ProblemError as error:
            return error.problem
        except Exception:
            traceback.print_exc()  # the parent says only that a job died
            raise

    async def _stop(self) -> None:
        if self._playing:
            self._playing.cancel()
            await asyncio.wait([self._playing])
        await self._results.aclose()


_job = cache(_Job)
