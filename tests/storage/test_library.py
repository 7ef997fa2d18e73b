import json
import os
import time
from datetime import datetime

import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import PastGame
from ddd_tui.config.settings import Settings, Speed
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.journal import FileJournal
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.storage.saves import open_saved
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from tests.support.games import HEADER, SHORT_GAME, short_game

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
    assert [game.turns for game in (await library.games()).games] == [15, 5, 3]


async def test_a_damaged_save_is_named_once_and_left_as_it_is(folders):
    store(folders, good=short_game(3), torn="order: RB")
    library = HomeLibrary(folders)
    unfinished, games = await library.unfinished(), await library.games()
    assert (unfinished.latest.key, games.problems) == (games.games[0].key, ())
    (problem,) = unfinished.problems
    assert "torn.ddd" in say.problem(problem)
    assert (folders.games / "torn.ddd").read_text() == "order: RB"


async def test_a_result_that_was_edited_is_named_and_not_counted(folders):
    store(folders, edited=SHORT_GAME.replace("result: RBR", "result: BRB"))
    page = await HomeLibrary(folders).games()
    assert (page.games, len(page.problems)) == ((), 1)


async def test_a_game_that_is_still_being_saved_cannot_be_deleted(folders):
    store(folders, game=short_game(3))
    saved = open_saved(folders.games / "game.ddd")
    journal = FileJournal(folders, saved)
    await journal.keep(saved.record)
    with pytest.raises(ProblemError, match="in_use"):
        await HomeLibrary(folders).delete(saved.key)
    journal.close()


async def test_a_macs_hidden_file_is_not_a_game(folders):
    store(folders, **{"._good": "\0\5\26\7Mac OS X", "good": short_game(3)})
    page = await HomeLibrary(folders).games()
    assert (len(page.games), page.problems) == (1, ())


async def test_every_game_is_on_some_page_and_is_listed_as_if_it_had_been_played_through(folders):
    store(folders, **{f"game{number}": SHORT_GAME for number in range(1100)})
    library, games, start = HomeLibrary(folders), [], 0
    while start is not None:
        page = await library.games(start)
        games, start = [*games, *page.games], page.next
    assert len({game.key for game in games}) == 1100
    assert games[-1] == PastGame.of(await library.game(games[-1].key))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("date: 2027-01-04T19:30:05", datetime(2027, 1, 4, 19, 30, 5)),
        ("DATE: 2027-01-04", datetime(2027, 1, 4)),
        ("date: 2027-01-04T18:30:05Z", datetime.fromtimestamp(1799087405)),
        ("date: last Tuesday", datetime.fromtimestamp(0)),
        ("date: 0001-01-01T00:00+12:00", datetime.fromtimestamp(0)),
    ],
)
def test_a_games_date_is_its_own_or_else_its_files(folders, line, expected):
    store(folders, game=short_game(3, header=f"{HEADER}{line}\n"))
    assert open_saved(folders.games / "game.ddd").when == expected


async def test_looking_at_a_game_leaves_its_file_alone_and_playing_on_keeps_its_date(folders):
    store(folders, other=SHORT_GAME, game=short_game(3))
    path = folders.games / "game.ddd"
    saved = open_saved(path)
    journal = FileJournal(folders, saved)
    await journal.keep(saved.record)
    assert path.stat().st_mtime == 1
    await journal.keep(saved.record.until(2))
    journal.close()
    assert (open_saved(path).when, open_saved(path).record.position.turns) == (saved.when, 2)


async def test_continue_opens_the_game_just_left_though_the_clock_was_ahead(folders):
    store(folders, left=short_game(3), future=short_game(5))
    os.utime(folders.games / "future.ddd", (time.time() + 86_400,) * 2)
    saved = open_saved(folders.games / "left.ddd")
    journal = FileJournal(folders, saved)
    await journal.keep(saved.record)
    journal.close()
    assert (await HomeLibrary(folders).unfinished()).latest.key == saved.key


def of_match(score, id_="match-id: m\n"):
    return short_game(15, "result: RBR\n", f"{HEADER}match: to 2, score {score}\n{id_}")


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ({"first": of_match("0-0"), "later": SHORT_GAME}, "first"),
        ({"first": of_match("0-0"), "second": of_match("1-0")}, None),
        ({"second": of_match("1-0"), "first": of_match("0-0")}, None),
        ({"released": of_match("0-0", id_="")}, "released"),
        ({"released": of_match("0-0", id_=""), "later": SHORT_GAME}, None),
    ],
)
async def test_a_match_can_be_continued_until_it_is_won(folders, games, expected):
    store(folders, **games)
    latest = (await HomeLibrary(folders).unfinished()).latest
    assert (latest and latest.key) == (expected and str(folders.games / f"{expected}.ddd"))


async def test_saving_settings_keeps_a_link_and_what_another_copy_has_changed(folders, tmp_path):
    target = tmp_path / "dotfiles.json"
    target.write_text("{}")
    folders.settings.symlink_to(target)
    await HomeLibrary(folders).save_settings(Settings(speed=Speed.SLOW), {"speed"})
    await HomeLibrary(folders).save_settings(Settings(bell=True), {"bell"})
    assert folders.settings.is_symlink()
    assert HomeLibrary(folders).load_settings() == Settings(speed=Speed.SLOW, bell=True)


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
