"""The file of progress: its format, and several processes at once."""

import json
import os
import subprocess
import sys
import time
from datetime import date, datetime, timedelta

import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Grade, PracticeLevel, Progress, PuzzleAnswer, PuzzleDay
from ddd_tui.storage import progress_file
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.training import ladder
from tests.support.games import SHORT_GAME
from tests.support.moments import NEW_IN_FORMAT_2

FORMAT_1 = {
    "format": 1,
    "grades": [
        {
            "game": "a.ddd",
            "when": "2027-01-04T19:30:00",
            "players": 2,
            "length": 12,
            "rival": "ladder2",
            "given_away": 0.1,
            "at_stake": 0.5,
            "losses": {"opening": 0.1},
            "mistakes": [70],
        }
    ],
    "best": {"duel": 80.0},
    "beaten": ["ladder1"],
    "lessons": ["ladder2"],
    "days": [{"day": "2027-01-04", "answers": [["RB", True]], "late": False}],
    "practised": [["a.ddd", 70]],
    "practice": [4, 2.5],
}
WRITER = """
import sys
from pathlib import Path
from ddd_tui.bus.progress import Progress
from ddd_tui.storage import progress_file
from ddd_tui.storage.folders import Folders
for number in range(int(sys.argv[3])):
    news = Progress(lessons=frozenset([f"{sys.argv[2]}{number}"]))
    progress_file.add(Folders(*[Path(sys.argv[1]).parent] * 2), news)
    print(number, flush=True)
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_is_read_whole_and_written_with_all_that_it_had(tmp_path, encoding):
    path = tmp_path / "progress.json"
    path.write_text(json.dumps(FORMAT_1, indent=1), encoding)
    when = datetime(2027, 1, 4, 19, 30)
    assert progress_file.add(Folders(tmp_path, tmp_path), Progress()) == Progress(
        (Grade("a.ddd", when, 2, 12, "ladder2", 0.1, 0.5, {"opening": 0.1}, (70,)),),
        {"duel": 80.0},
        frozenset({"ladder1"}),
        frozenset({"ladder2"}),
        (PuzzleDay(date(2027, 1, 4), (PuzzleAnswer("RB", True),)),),
        frozenset({("a.ddd", 70)}),
        PracticeLevel(4, 2.5),
    )
    assert json.loads(path.read_text()) == FORMAT_1 | NEW_IN_FORMAT_2


@pytest.mark.parametrize(
    "text",
    [
        *("", "[]", '{"format": 3}', '{"grades": [{}]}', '{"best": 3}'),
        *(
            json.dumps(FORMAT_1).replace(figure, no_figure)
            for figure in ("0.5", "80.0", "2.5", "0.1")
            for no_figure in ("NaN", "-Infinity", "1e999", "1e300", '"nan"')
        ),
        json.dumps(FORMAT_1).replace("[4,", "[Infinity,"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, text):
    path = tmp_path / "progress.json"
    path.write_text(text)
    with pytest.raises(ProblemError, match="bad_progress"):
        progress_file.add(Folders(tmp_path, tmp_path), Progress(beaten=frozenset({"ladder1"})))
    assert path.read_text() == text


def test_two_copies_lose_nothing_though_one_is_killed(tmp_path):
    path = tmp_path / "progress.json"

    def writer(name, count):
        command = [sys.executable, "-c", WRITER, path, name, str(count)]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    with writer("a", 10_000) as killed, writer("b", 20) as other:
        told = [killed.stdout.readline().strip() for _ in range(20)]
        killed.kill()
        assert other.wait() == 0
    expected = {f"a{number}" for number in told} | {f"b{number}" for number in range(20)}
    assert progress_file.load(Folders(tmp_path, tmp_path)).lessons >= expected


def duel(game, when, given_away):
    return Grade(game, when, 2, 12, "ladder1", given_away, 1.0)


def test_games_from_a_clock_that_was_ahead_are_not_the_latest(tmp_path):
    now = datetime.now()
    ahead = tuple(duel(f"ahead{n}", now + timedelta(days=365 + n), 0.9) for n in range(3))
    progress_file.add(Folders(tmp_path, tmp_path), Progress(ahead))
    progress = progress_file.add(
        Folders(tmp_path, tmp_path), Progress(tuple(duel(f"now{n}", now, 0.25) for n in range(3)))
    )
    assert ladder.latest_duels(progress, "ladder1") == [75.0] * 3
    assert len(progress.grades) == 6


async def test_a_file_from_a_clock_that_was_ahead_is_listed_last(home):
    (home / "games").mkdir(parents=True)
    for name, days in (("ahead.ddd", 365), ("new.ddd", 0), ("old.ddd", -1)):
        (home / "games" / name).write_text(SHORT_GAME)
        os.utime(home / "games" / name, (time.time() + days * 86_400,) * 2)
    games = (await HomeLibrary(Folders.of_user()).games()).games
    assert [game.id for game in games] == ["new.ddd", "old.ddd", "ahead.ddd"]


@pytest.mark.parametrize("by_hand", [False, True])
async def test_a_deleted_game_leaves_the_accuracy_and_the_best(home, by_hand):
    (home / "games").mkdir(parents=True)
    for name in ("b.ddd", "a.ddd"):
        (path := home / "games" / name).write_text(SHORT_GAME)
    library, now = HomeLibrary(Folders.of_user()), datetime.now()
    other = duel("b.ddd", now, 0.5)
    await library.add_progress(Progress((duel("a.ddd", now, 0.25), other), {"duel": 75.0}))
    path.unlink() if by_hand else await library.delete(str(path))
    assert await library.progress() == Progress((other,), {"duel": 50.0})
