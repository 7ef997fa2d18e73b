"""A seeded monkey that hands pages whatever they offer, with any text.

For a long run: `pytest tests/pages/test_monkey.py --monkey-seeds 0:40 --monkey-steps 400`.
"""

import asyncio
from contextlib import AsyncExitStack
from random import Random

from ddd_tui.pages.blocks.common import Choices
from ddd_tui.pages.blocks.game import Board
from ddd_tui.pages.page import Restart
from ddd_tui.pages.view import BACK, Action
from tests.support.lobby import lobby_in
from tests.support.night import start_night
from tests.support.pages import at_home, on_server
from tests.support.tour import store_some_games

TEXTS = ["", " ", "0", "3", "-1", "9" * 30, "²", "bob", "BCDFG", "[b]a\x07", "../x", "x" * 300]
FASTER = 6  # than the monkey at a terminal
_WOULD_END = ("quit", "erase", "yes")


def pytest_generate_tests(metafunc):
    first, _, end = metafunc.config.getoption("monkey_seeds").partition(":")
    metafunc.parametrize("seed", range(int(first), int(end or int(first) + 1)), ids="seed{}".format)


def any_action(rng, view):
    choices, board = view.block(Choices), view.block(Board)
    actions = [Action(offer.id, rng.choice(TEXTS)) for offer in view.offers]
    for item in choices.every() if choices else ():
        text = str(rng.randrange(len(item.options))) if item.options else rng.choice(TEXTS)
        actions += [Action(each.id, item.id) for each in item.also] or [Action(item.id, text)]
    if board and board.moment.view.choices:
        actions += [Action("move", move=rng.choice(board.moment.view.choices).move)] * 30
    actions += [Action(BACK)] * (1 + len(actions) // 12) + [Action("accept")]
    return rng.choice([action for action in actions if action.id not in _WOULD_END])


async def monkey(rng, steps, you):
    for _ in range(steps * FASTER):
        await asyncio.wait_for(you.navigator.act(any_action(rng, you.view)), 20)
        assert you.text is not None
        await asyncio.sleep(rng.choice([0, 0, 0.002]))
        if you.navigator.ended:
            await you.navigator.until_ended()
    await you.navigator.go(Restart())
    assert you.stack == ["/"]


async def test_at_home(seed, pytestconfig, no_workers):
    store_some_games()
    async with at_home(seed=f"monkey-{seed}") as you:
        await monkey(Random(seed), pytestconfig.getoption("monkey_steps"), you)


async def test_three_at_a_club_night(seed, pytestconfig, tmp_path):
    steps = pytestconfig.getoption("monkey_steps")
    async with (
        lobby_in(tmp_path, turn_seconds=1, seek_seconds=1) as lobby,
        AsyncExitStack() as stack,
    ):
        await start_night(lobby)
        clients = [*await lobby.members("anna", "bob"), await lobby.guest("cleo")]
        players = [await stack.enter_async_context(on_server(lobby, each)) for each in clients]
        await asyncio.gather(
            *(monkey(Random(f"{seed}{n}"), steps, you) for n, you in enumerate(players))
        )
