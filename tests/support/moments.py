"""Moments of real games, for the snapshots and for `scripts/screenshots.py`."""

from dataclasses import replace
from datetime import date

from ai.levels import choose
from ddd_tui.bus.progress import DayRating, KindScore, Progress
from ddd_tui.config.setup import new_game
from ddd_tui.engine import Die, Phase, Place, Roll, apply, legal_moves
from ddd_tui.engine.outcomes import outcome
from ddd_tui.engine.seeds import Seed
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config


def game_until(wanted, players=2, colours=6, length=12, level="heuristic", player=None):
    """The first seeded game that reaches a wanted position, up to that position.

    Unless `player` is a level for the person's seat, all moves follow from the seed alone, so that
    tuning a bot does not change a snapshot.
    """
    config = simple_config(
        Translator(), players=players, colours=colours, length=length, level=level
    )
    for number in range(2000):
        record = new_game(config, Seed(f"moment-{number}"))
        position, steps = record.opening, []
        while not (wanted(position) or position.finished):
            steps.append(
                _step(record.seed, position, player and (level if position.mover else player))
            )
            position = apply(position, steps[-1])
        if wanted(position):
            return replace(record, steps=tuple(steps))
    raise AssertionError("no game reaches such a position")


def crowded(players, colours, length):
    """Two moments of a game with real dice, in which every lane shows a 1 and everybody passes.

    In the first, seat 0 picks from the fullest pool. In the second, two colours have rolled a 1,
    and match every lane either way round.
    """
    config = simple_config(Translator(), players=players, colours=colours, length=length)
    record = replace(new_game(config, Seed("crowded")), seed=None).with_extra("dice", "real")
    position, steps = record.opening, []
    while position.phase is not Phase.TAKE or position.mover != 0:
        number = min(position.round, 2)
        roll = Roll(tuple(Die(colour, number) for colour in position.hand))
        steps.append(roll if position.phase is Phase.ROLL else legal_moves(position)[0])
        position = apply(position, steps[-1])
    take = next(move for move in legal_moves(position) if len(set(move.colours)) == 2)
    ones = Roll(tuple(Die(colour, 1) for colour in take.colours))
    return replace(record, steps=tuple(steps)), replace(record, steps=(*steps, take, ones))


def _step(seed, position, player):
    if position.phase is Phase.ROLL:
        return seed.roll(position)
    if player:
        return choose(player, position)
    moves = legal_moves(position)
    return moves[seed.lot(range(len(moves)))[0] * position.turns % len(moves)]


def outcomes(position):
    return [outcome(position, move) for move in legal_moves(position)]


def near_lanes(position):
    return [lane for lane in position.lanes if lane.dice and position.to_go(lane) == 1]


def picking(position):
    """Seat 0 is to take two dice, with a lane one step from home."""
    open_race = position.phase is Phase.TAKE and not position.places
    return open_race and position.mover == 0 and bool(near_lanes(position))


def placing(position):
    """Seat 0 has a choice of lanes, and one of them would bring a rival home."""
    if position.mover != 0 or position.places or not position.roll or position.round < 3:
        return False
    gifts = [each.gift for each in outcomes(position) if isinstance(each.move, Place)]
    return any(gifts) and not all(gifts)


def about_to_win(position):
    """Seat 0 has a choice, and the placement that is offered first wins."""
    if position.mover != 0 or position.places or not position.roll:
        return False
    choices = outcomes(position)
    return len(choices) > 1 and choices[0].winner == 0


def won(position):
    return position.finished and position.winner == 0


def forced_gift(position):
    """Seat 0 has rolled, and can only bring a rival home in first place."""
    if position.mover != 0 or position.places or not position.roll:
        return False
    choices = outcomes(position)
    return len(choices) == 1 and choices[0].gift and choices[0].winner is not None


HARD_PLACEMENT = "RBGYPO.010101.12.4Y2R5-8B3G1-6P4O4-2G6Y3-8O1R6-4B5P2.x.R.G1O4"


def practised():
    """Four days of practice."""
    days = (DayRating(date(2026, 3, day), 8 * day, 1100 + 45 * day) for day in (1, 2, 4, 5))
    kinds = {"opening": KindScore(14, 6), "freeing": KindScore(26, 19)}
    return Progress(ratings=tuple(days), kinds=kinds)


NEW_IN_FORMAT_2 = {"format": 2, "ratings": [], "kinds": {}, "missed": {}}
"""Of progress that format 1 had stored."""
