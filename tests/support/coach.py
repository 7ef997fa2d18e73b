"""The coach without its workers, for tests of whatever asks it."""

from ddd_tui.bots.coach import WorkerCoach


class _InThisProcess:
    async def run(self, function, *args):
        return function(*args)


def direct_coach():
    return WorkerCoach(_InThisProcess())
