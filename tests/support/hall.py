"""A server's hall on a real database, without sockets or screens."""

import asyncio
from contextlib import asynccontextmanager

from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.rooms import Terms
from ddd_tui.bus.updates import Updated
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.storage.database import Database
from ddd_tui.storage.games import StoredGames
from ddd_tui.storage.people import StoredPeople
from ddd_tui.storage.served import ServedLibrary
from ddd_tui.table.hall import Hall
from ddd_tui.table.house import House
from ddd_tui.table.member import Member
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from tests.support.tables import answer


def short_config(**options):
    return simple_config(Translator(), **{"length": 4} | options)


async def eventually(condition, explain=str):
    for _ in range(1200):
        if result := condition():
            return result
        await asyncio.sleep(0.005)
    raise AssertionError(f"waited in vain\n{explain()}")


class Clubhouse:
    def __init__(self, database, workers, limits):
        self.database, self.workers = database, workers
        self.people, self.games = StoredPeople(database), StoredGames(database)
        self.hall = Hall(House(self.people, self.games, Computer(workers), limits))

    def member(self, name):
        """With a key of their own, the same each time."""
        return Member(self.hall, f"SHA256:{name}", name, TokenBucket(0, 3))

    def guest(self, name):
        return Member(self.hall, None, name, TokenBucket(0, 3))

    def library(self, member):
        return ServedLibrary(self.people, self.games, lambda: member.person)

    def table(self, opener, *others, config=None, **terms):
        """A game that has started. Gives each person's visit."""
        first = opener.host(config or short_config(), Terms(**terms))
        visits = [first, *(other.join(first.room.value.code) for other in others)]
        first.ready()
        return visits


@asynccontextmanager
async def clubhouse(folder, **limits):
    database, workers = Database(folder / "server.sqlite3"), Workers()
    club = Clubhouse(database, workers, Limits(**limits))
    club.hall.reopen()
    try:
        yield club
    finally:
        club.hall.close()
        await workers.close()
        database.close()


async def play(link, until=lambda view: False):
    """Answer for the link's seats. Gives the update at which `until` holds, or the last."""
    async with asyncio.timeout(15):
        async for update in link:
            if isinstance(update, Updated) and not link.behind:
                if update.view.position.finished or until(update.view):
                    return update
                if update.view.asks(link.seats):
                    link.send(answer(update))
    raise AssertionError("the link closed")


async def play_together(visits, until=lambda view: False):
    return (await asyncio.gather(*(play(visit.link, until) for visit in visits)))[0]
