"""The planned length of animations. Nothing here is timed."""

from dataclasses import replace
from itertools import pairwise

import pytest

from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.config.settings import Speed
from ddd_tui.engine import Roll, Take
from ddd_tui.engine.seating import SHAPES
from ddd_tui.pages.board.pacing import beats, rolls_for_the_finish
from ddd_tui.table.game import Game
from tests.support.moments import game_until

YOU = frozenset({0})


def turns(speed=Speed.NORMAL, shape=(6, 6), seats=YOU):
    """Each turn of a game, with the position after its roll and its beats."""
    record = game_until(lambda position: position.finished, *shape, length=24)
    game, played = Game(replace(record, steps=())), []
    for before, step in record.history():
        game.step(step)
        if not isinstance(step, Take):
            happened = Happened.ROLLED if isinstance(step, Roll) else Happened.MOVED
            played += beats(Updated(0, happened, game.view()), None, seats, speed)
            if happened is Happened.MOVED:
                yield before, game.view().turns[-1], played
                played = []


def seconds(played):
    return sum(beat.seconds for beat in played)


def is_for_the_finish(rolled, turn):
    return rolls_for_the_finish(rolled) or turn.outcome.home is not None


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_two_seconds_at_most_pass_from_the_start_of_one_own_turn_to_the_next(shape):
    every = [*turns(shape=shape)]
    own = [index for index, (_, turn, _) in enumerate(every) if turn.seat == 0]
    waits = [
        sum(seconds(played) for *_, played in every[start:end])
        for start, end in pairwise(own)
        if not any(is_for_the_finish(rolled, turn) for rolled, turn, _ in every[start:end])
    ]
    assert len(waits) > 5
    assert max(waits) <= 2


def others_turns(for_the_finish, **how):
    return [
        seconds(played)
        for rolled, turn, played in turns(**how)
        if turn.seat != 0 and rolled.round > 1
        if is_for_the_finish(rolled, turn) == for_the_finish
    ]


def test_a_roll_for_the_finish_takes_longer_and_an_onlooker_is_not_hurried():
    assert min(others_turns(True)) > 2 * max(others_turns(False))
    assert min(others_turns(False, seats=frozenset())) > 0.5


def test_round_one_is_one_short_animation():
    assert 0 < sum(seconds(played) for before, _, played in turns() if before.round == 1) < 1


def test_with_animation_off_nothing_moves():
    assert not [beat for *_, played in turns(Speed.OFF) for beat in played if beat.kind]
