"""What a rated game does to its people's ratings. Bots in the other seats are left out."""

from collections.abc import Mapping

from openskill.models import PlackettLuce

from ddd_tui.engine import Record
from ddd_tui.engine.forfeits import forfeits, is_called_off, played_out
from ddd_tui.engine.position import PLACES
from ddd_tui.storage.server.members import POINTS_A_UNIT, Rating

_MODEL = PlackettLuce()
_UNPLACED, _FORFEIT = PLACES, PLACES + 1


def rated(before: Mapping[int, Rating], record: Record) -> dict[int, Rating]:
    """By seat, for those whose rating changes.

    People rank by their best place; those with none tie, and forfeits come last. A forfeit always
    costs. Since anybody can make new members, nobody gains from the forfeit of one who has never
    played a rated game out: the others are rated as if that seat were a bot's.
    """
    if is_called_off(record) or len(before) < 2:
        return {}
    forfeited = forfeits(record) & before.keys()
    places = [record.seating.owner(colour) for colour in record.position.places]
    ranks = {
        seat: _FORFEIT if seat in forfeited else places.index(seat) if seat in places else _UNPLACED
        for seat in before
    }
    old = {
        seat: rating._replace(played_out=rating.played_out or played_out(record, seat, before))
        for seat, rating in before.items()
    }
    counted = {seat: ranks[seat] for seat in old if seat not in forfeited or old[seat].played_out}
    after = _after(old, counted) if len(counted) > 1 else {}
    for seat in forfeited:
        after[seat] = _lowered(old[seat], _after(old, ranks | {seat: _FORFEIT + 1})[seat])
    return after


def _after(before: Mapping[int, Rating], ranks: Mapping[int, int]) -> dict[int, Rating]:
    teams = [[_MODEL.rating(before[seat].mu, before[seat].sigma)] for seat in ranks]
    results = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks.values()])
    best, second = sorted(ranks.values())[:2]
    after = {}
    for (seat, rank), (result,) in zip(ranks.items(), results, strict=True):
        old, won = before[seat], rank == best < second
        after[seat] = Rating(result.mu, result.sigma, old.games + 1, old.wins + won, old.played_out)
    return after


def _lowered(old: Rating, new: Rating) -> Rating:
    """An expected loss makes a rating surer, which alone could raise its points."""
    if new.points < old.points:
        return new
    return new._replace(mu=min(new.mu, old.mu - 1 / POINTS_A_UNIT), sigma=old.sigma)
