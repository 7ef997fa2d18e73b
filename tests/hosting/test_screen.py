"""The app as a server runs it for a remote terminal."""

import asyncio
import gc
import re
import sys
import weakref
from unittest.mock import patch

import pytest
from textual.css import stylesheet
from textual.screen import Screen

from ddd_tui.bus.problems import ProblemError
from ddd_tui.hosting.screen.driver import MOUSE_OFF
from ddd_tui.ui.drawing.row import Row
from tests.support.lobby import eventually
from tests.support.server import MENU, press_enter_until, server


@pytest.fixture
async def host(home, served_apps):
    async with server(home) as callers:
        yield callers


async def assert_drawn_as_textual_would(client, app):
    def cells():
        return [[client.screen.buffer[y][x] for x in range(80)] for y in range(24)]

    await asyncio.sleep(0.2)
    shown, sent = cells(), len(client.raw)
    app.screen.refresh()
    await eventually(lambda: b"DICE DOMINO" in client.raw[sent:], lambda: client.text)
    await asyncio.sleep(0.05)
    assert cells() == shown


async def test_closed_pages_and_apps_are_freed(host, served_apps, monkeypatch):
    # asyncio may keep a cancelled sleep, and the app in its context, until the sleep is due.
    monkeypatch.setattr("ddd_tui.runtime.timers.DATE_CHECK_SECONDS", 0.1)

    def is_freed(reference):
        gc.collect()
        return reference() is None

    anna = await host.open()
    await anna.press("g", "FINISH")
    app, game = weakref.ref(served_apps[0]), weakref.ref(served_apps.pop().navigator.page)
    await anna.press("\x1bl", "WHO IS HERE")
    await anna.press("\x1b[B\x1b[Bxyz", "xyz")
    await eventually(lambda: is_freed(game))
    anna.connection.abort()
    await eventually(lambda: is_freed(app))


async def test_an_app_leaves_the_processs_streams_alone(host):
    streams = (sys.stdout, sys.stderr)
    await host.open()
    assert (sys.stdout, sys.stderr) == streams


async def test_a_second_app_parses_no_css(host):
    await host.open()
    with patch.object(stylesheet, "parse") as parse:
        await host.open()
    assert parse.call_count == 0


@pytest.mark.parametrize(("keys", "shown"), [("g", "h hint"), ("l\x1b[B\x1b[Bxyz", "xyz")])
async def test_a_game_or_a_text_field_that_waits_for_its_player_does_nothing(host, keys, shown):
    anna = await host.open()
    await anna.press(keys, shown)
    await asyncio.sleep(0.6)
    with patch.object(Screen, "_on_idle", autospec=True) as woken:
        sent = len(anna.raw)
        await asyncio.sleep(0.6)
    assert (woken.call_count, len(anna.raw)) == (0, sent)


@pytest.mark.parametrize("name", ["anna", "安娜"])
async def test_changed_cells_leave_the_terminal_as_textual_would_draw_it(host, served_apps, name):
    anna = await host.open(name)
    await anna.press("g", "FINISH")
    with patch.object(Row, "changed_from", autospec=True, side_effect=Row.changed_from) as changed:
        await press_enter_until(lambda: "Round 4" in anna.text, [anna])
    assert changed.called
    await assert_drawn_as_textual_would(anna, served_apps[0])


async def test_changed_cells_leave_a_text_field_alone(host, served_apps):
    anna = await host.open()
    await anna.press("l\x1b[B\x1b[Bxyz\x1b[D", "xyz")
    await assert_drawn_as_textual_would(anna, served_apps[0])
    await anna.press("\x1b[B", "▶ Slow games")
    await assert_drawn_as_textual_would(anna, served_apps[0])


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("pv", "No games yet"),
        ("lo\r", "Check the dice"),
        ("r\x1bg", "FINISH"),
        ("r\r\x1b\x1bs", "Theme"),
    ],
)
async def test_keys_in_one_packet_are_obeyed_in_order(host, keys, shown):
    anna = await host.open()
    await anna.press(keys, shown)
    await anna.press("\x1b" * 3, MENU)


async def test_an_app_cannot_write_a_file_or_open_a_browser(
    host, served_apps, tmp_path, monkeypatch
):
    monkeypatch.setattr("webbrowser.open", pytest.fail)
    await host.open()
    app, folder = served_apps[0], tmp_path / "out"
    folder.mkdir()
    app.open_url("about:blank")
    with app._context():
        app.deliver_screenshot(path=str(folder))
    with pytest.raises(ProblemError):
        app.save_screenshot(path=str(folder))
    await asyncio.sleep(0.1)
    assert list(folder.iterdir()) == []


async def test_switching_the_mouse_off_gives_it_back_to_the_terminal(host):
    anna = await host.open()
    anna.type("s" + "\x1b[B" * 5 + "\r\x1b[B\r")
    await anna.until_sent(MOUSE_OFF)


async def test_an_app_leaves_the_loops_tasks_to_start_as_usual(host, monkeypatch):
    def marked(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", marked, raising=False)
    await host.open()
    assert asyncio.get_running_loop().get_task_factory() is None


async def test_a_line_of_chat_in_hindi_is_wiped_by_the_next(host):
    anna, bob = await host.open("anna"), await host.open("bob")
    await anna.press("f", "Looking for an opponent")
    await bob.press("f", "t talk")
    await bob.press("tकिताबें सारी यहाँ किसी की\r", "t talk")
    await anna.until("bob: क")
    sent = len(anna.raw)
    await bob.press("tok\r", "bob: ok")
    await anna.until("bob: ok")
    # Terminals differ on how far the Hindi reached, so only the whole row will do.
    assert re.search(rb"ok(\x1b\[[0-9;]*m| ){70}", anna.raw[sent:])
