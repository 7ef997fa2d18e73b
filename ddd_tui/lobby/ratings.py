"""What a rated game does to its people's ratings. Bots in the other seats are left out."""

from collections.abc import Mapping

from openskill.models import PlackettLuce

from ddd_tui.engine import Position
from ddd_tui.engine.position import PLACES
from ddd_tui.storage.server.members import Rating

_MODEL = PlackettLuce()
_UNPLACED, _FORFEIT = PLACES, PLACES + 1


def rated(
    before: Mapping[int, Rating], position: Position, forfeits: frozenset[int]
) -> dict[int, Rating]:
    """By seat. People rank by their best place; those with none tie, and forfeits come last.

    A forfeit never gains points.
    """
    places = [position.seating.owner(colour) for colour in position.places]
    ranks = [
        _FORFEIT if seat in forfeits else places.index(seat) if seat in places else _UNPLACED
        for seat in before
    ]
    teams = [[_MODEL.rating(old.mu, old.sigma)] for old in before.values()]
    results = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])
    sole_best = min(ranks) if ranks.count(min(ranks)) == 1 else None
    after = {}
    for (seat, old), (result,), rank in zip(before.items(), results, ranks, strict=True):
        new = Rating(result.mu, result.sigma)
        if rank == _FORFEIT and new.points > old.points:  # as when everybody forfeits, and ties
            new = old
        won = rank == sole_best and rank != _FORFEIT
        after[seat] = new._replace(games=old.games + 1, wins=old.wins + won)
    return after
