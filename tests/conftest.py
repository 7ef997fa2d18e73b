import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test stores its files in a folder of its own, and reads English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DDD_TUI_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    return folder
