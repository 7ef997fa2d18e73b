"""A server table's journal: stores each step, and with the last one the new ratings."""

from collections.abc import Callable
from dataclasses import replace

from ddd_tui.bus.ledger import Entry, Rating
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.rooms import Result
from ddd_tui.engine import Position, Record
from ddd_tui.runtime.log import log
from ddd_tui.table import codes, ratings
from ddd_tui.table.house import House


class Scorer:
    """`standing` tells where the game stands, and which absent people the computer plays for."""

    def __init__(
        self, house: House, entry: Entry, standing: Callable[[], tuple[Position, frozenset[int]]]
    ) -> None:
        self.entry = entry
        self._house = house
        self._standing = standing
        self._placed = set(ratings.placed(entry.record.position))
        self._points: dict[str, tuple[int, int]] = {}
        self._closed = False
        self._failing = False

    def result(self, person: str) -> Result | None:
        stored = self.entry.finished and not self._failing
        return Result(self.entry.id, self._points.get(person)) if stored else None

    async def keep(self, record: Record) -> None:
        if self._closed:  # a rematch of a solo game
            self.entry, self._closed = replace(self.entry, id=codes.record_id()), False
            log("game-began", game=self.entry.id, people=1, rated=False)
        position, covered = self._standing()
        ends = position.finished and not self.entry.finished
        forfeits = self.entry.forfeits | (covered & self._settled(position))
        self.entry = replace(
            self.entry, record=record, forfeits=forfeits, finished=position.finished
        )
        try:
            new = self._ratings(position) if ends and self.entry.rated else {}
            self._house.games.keep(self.entry, new)
        except ProblemError as error:
            if not self._failing:
                log("game-unsaved", game=self.entry.id, **error.problem.facts)
            self._failing = True
            raise
        self._failing = False
        if ends:
            log("game-ended", game=self.entry.id, turns=position.turns, winner=position.winner)

    def close(self) -> None:
        self._closed = True

    def _settled(self, position: Position) -> set[int | None]:
        """The seats whose result this step decides: by their first place, or by the game's end."""
        done = set(self.entry.people.values() if position.finished else ratings.placed(position))
        settled, self._placed = done - self._placed, self._placed | done
        return settled

    def _ratings(self, position: Position) -> dict[str, Rating]:
        seated = {
            seat: person
            for person_id, seat in self.entry.people.items()
            if seat is not None and (person := self._house.people.find(person_id))
        }
        before = {seat: person.rating for seat, person in seated.items()}
        after = ratings.rated(before, position, self.entry.forfeits)
        self._points = {p.id: (p.rating.points, after[seat].points) for seat, p in seated.items()}
        return {person.id: after[seat] for seat, person in seated.items()}
