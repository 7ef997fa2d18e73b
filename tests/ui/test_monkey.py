"""A seeded monkey: bursts of keys, clicks, pastes and resizes, under every setting.

For a long run: `pytest tests/ui/test_monkey.py --monkey-seeds 0:40 --monkey-steps 400`.
A failing test has its seed in its name. The seed fixes the input, though not its timing.
"""

import asyncio
import logging
from random import Random

import pytest
from textual import events
from textual.geometry import Size

from ddd_tui.pages.settings import CHOICES
from ddd_tui.ui.app import DerbyApp
from ddd_tui.ui.input.parser import InputParser
from ddd_tui.ui.look.terminal import Depth, Terminal
from tests.support import tour
from tests.support.lobby import eventually
from tests.support.screens import obeyed_by, opened
from tests.support.server import new_key, server

UP, DOWN, RIGHT, LEFT, ESC = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"
KEYS = [
    *"bcdfghilmnoprstuvwxy123456? é漢\t\x7f\x15\x17",
    *[UP, DOWN, RIGHT, LEFT, ESC] * 3,
    *["\x1b[H", "\x1b[F", "\x1b[3~", "\x1b[6~", "\x1bOP", "\x1b[1;2D"],
    *["\r"] * 12,
]
# Ways to the screens that single keys would seldom reach.
PHRASES = ["\r" * 25] * 4 + [
    ESC * 5 + keys
    for keys in (
        "g",
        "f\r",
        "f\r",
        "lo\r\r",
        f"l{UP}\r",
        "pv",
        "p\r\r",
        f"n{DOWN * 2}\r",
        f"n{UP * 3}{LEFT * 4}{DOWN * 3}\r",
        f"n{UP}{RIGHT}{DOWN}\r",
    )
]
PASTES = ["", "x" * 300, "[b]a\nb\x07", "👩‍👩‍👧 e\u0301"]
SIZES = [(1, 1), (39, 24), (80, 10), *[(40, 24), (43, 36), (80, 24), (97, 31), (201, 63)] * 3]


def pytest_generate_tests(metafunc):
    first, _, end = metafunc.config.getoption("monkey_seeds").partition(":")
    metafunc.parametrize("seed", range(int(first), int(end or int(first) + 1)), ids="seed{}".format)


@pytest.fixture(autouse=True)
def no_way_out(monkeypatch):
    """Quitting ends the app, and so does taking the line mode in a window that is too small."""
    monkeypatch.setattr("ddd_tui.pages.menu.Quit", lambda: None)
    monkeypatch.setattr(DerbyApp, "action_line_mode", lambda _: None)


def any_settings(rng):
    chosen = {name: rng.choice(values) for name, values in CHOICES.items()}
    return chosen | {"welcomed": rng.random() < 0.8, "muted": rng.random() < 0.2}


def any_input(rng, size):
    kind = rng.random()
    if kind < 0.7:
        return rng.choice(KEYS)
    if kind < 0.78:
        return rng.choice(PHRASES)
    if kind < 0.81:
        return f"\x1b[200~{rng.choice(PASTES)}\x1b[201~"
    at = f"{rng.randint(1, size[0] + 2)};{rng.randint(1, size[1] + 2)}"
    click = f"\x1b[<0;{at}M\x1b[<0;{at}m"
    return rng.choice([click, click, f"\x1b[<35;{at}M", f"\x1b[<64;{at}M", f"\x1b[<65;{at}M"])


async def monkey(rng, steps, app, write, resize):
    """Ends with a window that is large enough, and enough of Esc to reach the menu."""
    size = (80, 24)
    for _ in range(steps):
        if rng.random() < 0.1:
            resize(size := rng.choice(SIZES))
        write("".join(any_input(rng, size) for _ in range(rng.choice([1, 1, 2, 4, 8]))))
        await asyncio.sleep(rng.choice([0, 0.002, 0.02, 0.1]))
        if rng.random() < 0.5:  # or else it would get ever further ahead
            await asyncio.wait_for(obeyed_by(app), 20)
    resize((80, 24))
    await eventually(lambda: app.size == (80, 24))
    await asyncio.wait_for(obeyed_by(app), 20)
    await asyncio.sleep(0.2)
    write(ESC * 8 + "r")


def assert_no_stray_errors(caplog):
    bad = [r for r in caplog.records if r.levelno >= logging.ERROR or r.msg.startswith("crash")]
    assert [record.getMessage() for record in bad] == []


async def test_at_home(seed, pytestconfig, caplog):
    rng, parser = Random(seed), InputParser()
    tour.store_some_games()
    terminal = Terminal(rng.choice(list(Depth)), rng.random() < 0.7)
    async with opened(seed=f"monkey-{seed}", terminal=terminal, **any_settings(rng)) as you:

        def write(text):
            for event in parser.feed(text.encode()) + parser.pause():
                you.app.post_message(event)

        def resize(size):
            you.app.post_message(events.Resize(Size(*size), Size(*size)))

        await monkey(rng, pytestconfig.getoption("monkey_steps"), you.app, write, resize)
        await you.obeyed()
        assert (you.app.crash, you.at) == (None, "rules")
    assert_no_stray_errors(caplog)


async def test_three_on_a_server(seed, pytestconfig, caplog, home, served_apps):
    caplog.set_level(logging.INFO, "ddd_tui")
    rng, steps = Random(seed), pytestconfig.getoption("monkey_steps")
    limits = {"input_rate": 10_000, "turn_seconds": 2, "grace_seconds": 1, "seek_seconds": 2}
    async with server(home, busy=seed % 2 == 0, **limits) as host:
        keys = {"anna": new_key(), "bob": new_key(), "cleo": None}
        clients = [await host.open(name, key) for name, key in keys.items()]
        for app in served_apps:
            await app.navigator.user.change_settings(**any_settings(rng))

        def at(client, app):
            def resize(size):
                client.channel.change_terminal_size(*size)

            return monkey(Random(rng.random()), steps, app, client.type, resize)

        def screens():
            return [
                app.navigator.page.address if app.is_running else app.crash for app in served_apps
            ]

        await asyncio.gather(*map(at, clients, served_apps))
        await eventually(lambda: screens() == ["/rules"] * 3, screens)
    assert_no_stray_errors(caplog)
