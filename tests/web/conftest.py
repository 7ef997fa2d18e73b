import os

import pytest

from tests.support.web import StandInGame, web_server


@pytest.fixture
def games(monkeypatch):
    """Puts a `StandInGame` behind every WebSocket, and lists them, the latest last."""
    started = []

    async def run_session(server, terminal, command):
        started.append(StandInGame(terminal, command))
        return await started[-1].run()

    monkeypatch.setattr("ddd_tui.web.websocket.run_session", run_session)
    return started


@pytest.fixture
async def site(home):
    async with web_server(home) as callers:
        yield callers


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("DDD_TUI_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"DDD_TUI_NO_SKIPS is set. {report.longrepr[2]}"
    return report
