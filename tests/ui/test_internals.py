"""These fail when a new Textual moves the private parts that `ui.internals` relies on."""

import pytest
from rich.color import ColorSystem
from textual.app import App
from textual.css.query import NoMatches
from textual.worker import WorkerFailed

from ddd_tui.ui import internals
from ddd_tui.ui.look.terminal import Depth, Terminal
from tests.support.screens import opened, strips


def test_textual_still_has_the_parts():
    app = App()
    assert isinstance(app._filters, list)
    assert hasattr(app.console, "_color_system")
    internals.pass_colours_through(app)
    assert app.console.color_system == ColorSystem.TRUECOLOR.name.lower()


async def test_each_app_sends_its_own_terminals_colours_whatever_the_process_has(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    sent = {}
    for depth in (Depth.TRUE, Depth.BASIC, Depth.EXTENDED):
        async with opened(terminal=Terminal(depth)) as you:
            sent[depth] = "".join(strip.render(you.app.console) for strip in strips(you.app))
    assert [";48;2;" in text for text in sent.values()] == [True, False, False]
    assert [";48;5;" in text for text in sent.values()] == [False, False, True]


async def test_a_worker_that_misses_its_widget_while_the_app_closes_is_no_crash():
    async with opened() as you:
        pass
    you.app._handle_exception(WorkerFailed(NoMatches("Menu")))
    assert you.app.crash is None


async def test_a_workers_crash_is_kept_unwrapped_and_not_printed(capsys):
    async def fail():
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):  # noqa: PT012 - it is raised as the app closes
        async with opened() as you:
            you.app.run_worker(fail)
            await you.until(lambda: you.app.crash)
    assert isinstance(you.app.crash, ZeroDivisionError)
    assert "Traceback" not in "".join(capsys.readouterr())
