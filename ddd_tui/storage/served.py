"""The settings and past games of somebody who plays on a server."""

import asyncio
from collections.abc import Callable

from ddd_tui.bus.ledger import Person
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.protocols import Saved
from ddd_tui.config.settings import Settings
from ddd_tui.storage.games import StoredGames
from ddd_tui.storage.people import StoredPeople
from ddd_tui.storage.settings import read_settings, write_settings

MOST_GAMES = 200


class ServedLibrary:
    """`owner` is asked each time, since a guest's return code changes who they are."""

    def __init__(
        self, people: StoredPeople, games: StoredGames, owner: Callable[[], Person]
    ) -> None:
        self._people = people
        self._games = games
        self._owner = owner
        self._problems: list[Problem] = []
        self.settings = Settings()
        try:
            self.settings = self._stored_settings()[0]
        except ProblemError as error:
            self._problems.append(error.problem)

    async def keep_settings(self, settings: Settings) -> None:
        self.settings = settings
        if not (owner := self._owner()).guest:
            _, old = self._stored_settings()  # raises if unusable, so it is never written over
            self._people.keep_settings(owner.id, write_settings(settings, old))

    async def unfinished(self) -> Saved | None:
        return next(iter(await self._latest(finished=False, most=1)), None)

    async def games(self) -> list[Saved]:
        return await self._latest(finished=True, most=MOST_GAMES)

    def take_problems(self) -> list[Problem]:
        problems, self._problems = self._problems, []
        return problems

    def _stored_settings(self) -> tuple[Settings, str | None]:
        text = self._people.settings(self._owner().id)
        try:
            return (read_settings(text) if text else Settings()), text
        except ProblemError as error:
            raise ProblemError("store.bad_settings", cause=error.problem) from None

    async def _latest(self, *, finished: bool, most: int) -> list[Saved]:
        person, games = self._owner().id, []
        try:
            listed = self._games.listed(person, finished=finished, most=most)
        except ProblemError as error:
            self._problems.append(error.problem)
            return []
        for game, changed in listed:
            try:
                games.append(self._games.saved(game, person, changed))
            except ProblemError as error:
                self._problems.append(error.problem)
            await asyncio.sleep(0)  # a long history must not hold up the other players
        return games
