"""Each of these fails if Textual or asyncssh changes a private part that the server relies on."""

import asyncio
import gc
import sys
import weakref
from unittest.mock import patch

import pytest
from textual.css import stylesheet
from textual.screen import Screen

from ddd_tui.bus.problems import ProblemError
from ddd_tui.ssh import express, internals
from ddd_tui.ssh.collector import _freeze_survivors
from ddd_tui.ssh.driver import MOUSE_OFF
from ddd_tui.ui.drawing.row import Row
from ddd_tui.ui.widgets.painted import Painted
from tests.support.hall import eventually
from tests.support.server import MENU, press_enter_until, server


@pytest.fixture
async def host(home):
    async with server(home) as callers:
        yield callers


def session_of(host):
    return next(reversed(host.venue.connections))._session


def app_of(host):
    return session_of(host).listener._app


async def test_closed_screens_and_apps_are_freed_although_frozen(host, monkeypatch):
    def is_freed(reference):
        gc.collect(0)
        return reference() is None

    monkeypatch.setattr(internals, "_LAST_WORDS_SECONDS", 0.1)
    gc.disable()
    gc.callbacks.append(_freeze_survivors)
    try:
        anna = await host.open()
        await anna.press("g", "FINISH")
        app, game = weakref.ref(app_of(host)), weakref.ref(app_of(host).screen)
        gc.collect(0)
        await anna.press("\x1b", MENU)
        await anna.press("l", "WHO IS HERE")
        await eventually(lambda: is_freed(game))
        anna.connection.abort()
        await eventually(lambda: is_freed(app))
    finally:
        gc.callbacks.remove(_freeze_survivors)
        gc.unfreeze()
        gc.enable()


async def test_an_app_leaves_the_processs_streams_alone_and_adds_no_widgets(host):
    streams = (sys.stdout, sys.stderr)
    await host.open()
    assert (sys.stdout, sys.stderr) == streams
    assert all(isinstance(widget, Painted) for widget in app_of(host).screen.children)


async def test_a_second_app_parses_no_css_and_styles_and_draws_its_screen_once(host):
    await host.open()
    with (
        patch.object(stylesheet, "parse") as parse,
        patch.object(stylesheet.Stylesheet, "update_nodes") as restyle,
        patch.object(internals, "_SETTLING_SECONDS", 0.2),
        patch.object(
            Screen, "_compositor_refresh", autospec=True, side_effect=Screen._compositor_refresh
        ) as draw,
    ):
        await host.open()
    screen = app_of(host).screen
    assert (parse.call_count, screen.classes, screen.BLANK) == (0, {"-narrow", "-low"}, True)
    assert not [call for call in restyle.call_args_list if screen in call.args[0]]
    assert [call.args for call in draw.call_args_list].count((screen,)) == 1


async def test_a_game_that_waits_for_its_player_does_nothing(host):
    anna = await host.open()
    await anna.press("g", "enter")
    await anna.until("h hint")
    await asyncio.sleep(0.3)
    with patch.object(Screen, "_on_idle", autospec=True) as woken:
        sent = len(anna.raw)
        await asyncio.sleep(0.3)
    assert (woken.call_count, len(anna.raw)) == (0, sent)


async def test_a_write_is_one_packet_and_what_is_unsent_can_be_counted(host):
    await host.open()
    session = session_of(host)
    connection = session.channel.get_connection()
    before = connection._send_seq
    session.write(" ")
    assert connection._send_seq == before + 1
    assert not [name for name in connection._enc_algs if b"cbc" in name]
    with patch.object(connection._transport, "get_write_buffer_size", lambda: 7):
        assert internals.unsent_bytes(session.channel) == 7


@pytest.mark.parametrize("name", ["anna", "安娜"])
async def test_the_short_way_leaves_the_terminal_as_textual_would_draw_it(host, name):
    anna = await host.open(name)
    await anna.press("g", "FINISH")
    with patch.object(
        Row, "changed_from", autospec=True, side_effect=Row.changed_from
    ) as short_way:
        await press_enter_until(lambda: "Round 4" in anna.text, [anna])

    def cells():
        return [[anna.screen.buffer[y][x] for x in range(80)] for y in range(24)]

    await asyncio.sleep(0.2)
    shown, sent = cells(), len(anna.raw)
    with patch.object(express, "whole", return_value=None):
        app_of(host).screen.refresh()
        await eventually(lambda: b"FINISH" in anna.raw[sent:], lambda: "\n".join(anna.lines))
    assert short_way.called
    assert cells() == shown


async def test_an_app_cannot_write_a_file_or_open_a_browser(host, tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", pytest.fail)
    anna = await host.open()
    app, folder = app_of(host), tmp_path / "out"
    folder.mkdir()
    app.open_url("about:blank")
    with app._context():
        app.deliver_screenshot(path=str(folder))
    with pytest.raises(ProblemError):
        app.save_screenshot(path=str(folder))
    await app.change_settings(mouse=False)
    await anna.until_sent(MOUSE_OFF)
    assert list(folder.iterdir()) == []


async def test_an_app_leaves_the_loops_tasks_to_start_as_usual(host, monkeypatch):
    def marked(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", marked, raising=False)
    await host.open()
    assert asyncio.get_running_loop().get_task_factory() is None
