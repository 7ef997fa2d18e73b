import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test stores its files in a folder of its own, and reads English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DDD_TUI_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    return folder


@pytest.fixture
def served_apps(monkeypatch):
    """The apps that a server in this process has started, the latest last."""
    from ddd_tui.hosting.screen import run

    apps, build = [], run.DerbyApp
    monkeypatch.setattr(run, "DerbyApp", lambda *args: apps.append(build(*args)) or apps[-1])
    return apps


def pytest_addoption(parser):
    parser.addoption("--monkey-seeds", default="0:2", help="one seed, or a range such as 0:40")
    parser.addoption("--monkey-steps", type=int, default=40, help="bursts of input for each seed")
