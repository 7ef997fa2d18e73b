"""The planned length of animations. Nothing here is timed."""

from dataclasses import replace
from statistics import mean

from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.config.settings import Speed
from ddd_tui.engine import Roll, Take
from ddd_tui.table.game import Game
from ddd_tui.ui.game.pacing import beats
from tests.support.moments import game_until, near_lanes

YOU = frozenset({0})


def turns(speed=Speed.NORMAL):
    """Each turn of a six-player game, with the position before it and its beats."""
    record = game_until(lambda position: position.finished, players=6)
    game, played = Game(replace(record, steps=())), []
    for before, step in record.history():
        game.step(step)
        if not isinstance(step, Take):
            happened = Happened.ROLLED if isinstance(step, Roll) else Happened.MOVED
            played += beats(Updated(0, happened, game.view()), None, YOU, speed)
            if happened is Happened.MOVED:
                yield before, game.view().turns[-1], played
                played = []


def seconds(played):
    return sum(beat.seconds for beat in played)


def bots_turns(for_the_finish):
    return [
        seconds(played)
        for before, turn, played in turns()
        if turn.seat != 0 and before.round > 1 and not turn.outcome.home
        if bool(near_lanes(before)) == for_the_finish
    ]


def test_a_bots_turn_takes_about_half_a_second_and_longer_for_the_finish():
    assert 0.4 <= mean(bots_turns(False)) <= 0.65
    assert min(bots_turns(True)) > max(bots_turns(False))


def test_round_one_is_one_short_animation():
    assert 0 < sum(seconds(played) for before, _, played in turns() if before.round == 1) < 1


def test_with_animation_off_nothing_moves():
    assert not [beat for *_, played in turns(Speed.OFF) for beat in played if beat.motion]
