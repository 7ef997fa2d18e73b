import json
import os

import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.settings import Settings, Speed
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from tests.support.games import SHORT_GAME, short_game

say = Translator()


@pytest.fixture
def folders():
    folders = Folders.of_user()
    folders.games.mkdir(parents=True)
    return folders


def store(folders, **games):
    """Saves, from the oldest to the newest."""
    for age, (name, text) in enumerate(games.items()):
        path = folders.games / f"{name}.ddd"
        path.write_text(text)
        os.utime(path, (age, age))


async def test_the_latest_unfinished_game_is_the_one_to_continue(folders):
    store(folders, old=short_game(3), new=short_game(5), over=SHORT_GAME)
    library = HomeLibrary(folders)
    assert (await library.unfinished()).latest.record.position.turns == 5
    assert [game.record.position.turns for game in (await library.games()).games] == [15, 5, 3]


async def test_a_damaged_save_is_named_once_and_left_as_it_is(folders):
    store(folders, good=short_game(3), torn="order: RB")
    library = HomeLibrary(folders)
    unfinished, games = await library.unfinished(), await library.games()
    assert (unfinished.games, games.problems) == (games.games, ())
    (problem,) = unfinished.problems
    assert "torn.ddd" in say.problem(problem)
    assert (folders.games / "torn.ddd").read_text() == "order: RB"


async def test_settings_round_trip_and_keep_keys_from_other_versions(folders):
    folders.settings.write_text('{"later": 7}')
    settings = Settings(speed=Speed.OFF, mouse=False, last_config=simple_config(say, players=4))
    await HomeLibrary(folders).save_settings(settings, {"speed", "mouse", "last_config"})
    assert HomeLibrary(folders).load_settings() == settings
    assert json.loads(folders.settings.read_text())["later"] == 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_saved_by_notepad_are_read(folders, encoding):
    folders.settings.write_text('{"speed": "slow"}\r\n', encoding)
    assert HomeLibrary(folders).load_settings().speed is Speed.SLOW


@pytest.mark.parametrize(
    "text",
    [
        b"{",
        b"\xff\0\1",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        b'{"format": 2}',
        b'{"speed": "warp"}',
        b'{"format": "1"}',
        b'{"level": "wizard"}',
        b'{"language": "xx"}',
        b'{"plan": {"target": 1, "real_dice": false, "header": "order: RBGYPO\\n'
        b'seat: RGP human\\nseat: BYO wizard"}}',
        b'{"mouse": "no"}',
        b'{"plan": 3}',
        b'{"plan": {"header": "order: R"}}',
    ],
)
async def test_damaged_settings_are_named_and_never_written_over(folders, text):
    folders.settings.write_bytes(text)
    library = HomeLibrary(folders)
    with pytest.raises(ProblemError) as caught:
        library.load_settings()
    assert str(folders.settings) in say.problem(caught.value.problem)
    with pytest.raises(ProblemError):
        await library.save_settings(Settings(bell=True), {"bell"})
    assert folders.settings.read_bytes() == text


def test_a_slip_in_the_settings_is_named_by_its_line(folders):
    folders.settings.write_text('{\n  "bell": true\n  "mouse": false\n}')
    with pytest.raises(ProblemError) as caught:
        HomeLibrary(folders).load_settings()
    assert "line 3, column 3" in say.problem(caught.value.problem)
