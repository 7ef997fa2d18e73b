import gc
import os
import sqlite3
from random import Random

import pytest

from ddd_tui.engine.seeds import Seed


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test stores its files in a folder of its own, and reads English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DDD_TUI_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    return folder


@pytest.fixture(autouse=True)
def same_dice_every_time(request, monkeypatch):
    """On a short track, a few seeds in a hundred decide a game before anybody has had a choice."""
    if request.path.name != "test_seeds.py":
        random = Random(1)
        monkeypatch.setattr(
            Seed, "draw", lambda first_turn=1: Seed(random.randbytes(16).hex(), first_turn)
        )


@pytest.fixture
def served_apps(monkeypatch):
    """The apps that a server in this process has started, the latest last."""
    from ddd_tui.hosting import showing

    apps, build = [], showing.DerbyApp
    monkeypatch.setattr(showing, "DerbyApp", lambda *args: apps.append(build(*args)) or apps[-1])
    return apps


@pytest.fixture
def no_workers(monkeypatch):
    """At home, the coach thinks in this process, which saves starting another."""
    from tests.support.coach import direct_coach

    monkeypatch.setattr("ddd_tui.cli.home.WorkerCoach", lambda workers: direct_coach())


@pytest.fixture
def clock(monkeypatch):
    import ddd_tui.lobby.service  # noqa: F401 - its modules must be there to be given the clock
    from tests.support.clock import MovableClock

    return MovableClock(monkeypatch)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a screen or a process."""
    return min(os.cpu_count() or 1, 7) + 1


def pytest_collection_finish():
    """Modules and tests live to the end, so the collector need not look through them."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def pytest_ignore_collect(collection_path, config):
    is_long = collection_path.name == "test_long_run.py"
    return True if is_long and not config.getoption("--fault-seconds") else None


def pytest_addoption(parser):
    parser.addoption("--fault-seconds", type=int, default=0, help="also kill a cluster for so long")
    parser.addoption("--monkey-seeds", default="0", help="one seed, or a range such as 0:40")
    parser.addoption("--monkey-steps", type=int, default=40, help="bursts of input for each seed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("DDD_TUI_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"DDD_TUI_NO_SKIPS is set. {report.longrepr[2]}"
    return report


@pytest.fixture
def keeping_deleted_bytes(monkeypatch):
    """SQLite as most systems build it. Debian's overwrites what is deleted without being asked."""
    connect = sqlite3.connect

    def connect_plainly(*args, **options):
        sql = connect(*args, **options)
        sql.execute("PRAGMA secure_delete = OFF")
        return sql

    monkeypatch.setattr(sqlite3, "connect", connect_plainly)
