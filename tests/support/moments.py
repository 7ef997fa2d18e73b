"""Moments of real games, for the snapshots and for `scripts/screenshots.py`."""

from dataclasses import replace

from ai.levels import choose
from ddd_tui.engine import Phase, Place, apply, legal_moves
from ddd_tui.engine.outcomes import outcome
from ddd_tui.engine.seeds import Seed
from ddd_tui.table.setup import new_game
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


def full_pool(position):
    """Seat 0 is to take two dice from a pool of ten or more, which has every colour."""
    picks = position.phase is Phase.TAKE and position.mover == 0
    return picks and len(position.pool) >= 10 and len(set(position.pool)) == 6


def many_placements(position):
    """Seat 0 has a choice of eight placements or more."""
    rolled = position.mover == 0 and position.round > 1 and position.roll
    return bool(rolled) and len(legal_moves(position)) >= 8


def rolling(position):
    """Seat 0 is to roll in round 2."""
    return position.round == 2 and position.phase is Phase.ROLL and position.mover == 0
