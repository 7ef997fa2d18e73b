import json
import os
import signal
import sys

import psutil
import pytest

from ai import levels
from tests.support.program import python_bot, run, started

DUEL = ("arena", "--bots", "heuristic,random", "--length", 4, "--seed", "a")


def test_the_same_seed_gives_the_same_games_whatever_the_jobs(tmp_path):
    games = []
    for jobs in (1, 2):
        folder = tmp_path / str(jobs)
        ran = run(*DUEL, "--games", 5, "--jobs", jobs, "--save", folder, "--json")
        games.append({path.name: path.read_text() for path in folder.iterdir()})
    assert games[0] == games[1]
    facts = json.loads(ran.out)
    assert (ran.status, ran.err, facts["games"], len(games[0])) == (0, "", 5, 5)
    assert [seat["bot"] for seat in facts["seats"]] == ["heuristic", "random"]
    assert sum(seat["wins"] for seat in facts["seats"]) == 5
    assert set(facts["seats"][0]) >= {"share", "low", "high", "ms_median", "ms_max"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_beside_the_table(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    with started(*DUEL, "--games", 2, stderr=terminal) as process:
        assert "2 games took" in process.stdout.read()
    assert b"Playing" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)


def test_a_faulty_bot_stops_every_job_with_one_message():
    bot = "exec:" + python_bot("input(); print('hello')")
    status, out, err = run("arena", "--bots", f"random,{bot}", "--jobs", 2, "--json")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert bot in err


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    status, _, err = run(*DUEL, "--save", tmp_path / "file")
    assert status == 1
    assert err.startswith(f"Cannot save in {tmp_path / 'file'}")


def test_missing_expert_data_is_named_once(monkeypatch, tmp_path):
    monkeypatch.setattr(levels, "data_problem", lambda: tmp_path / "duel.data")
    absent = f"exec:{tmp_path / 'absent'}"  # ends the arena before the expert has to think
    ran = run("arena", "--bots", f"{absent},random,random,random", "--phantoms", "expert")
    assert ran.err.count("duel.data") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_process_outlives_the_arena(stop, status):
    stubborn = python_bot(
        "import os, time; input(); os.fork() or os.write(2, b'ready\\n'); time.sleep(60)"
    )
    with started("arena", "--bots", f"random,exec:{stubborn}") as process:
        assert process.stderr.readline() == "ready\n"
        assert len(psutil.Process(process.pid).children(recursive=True)) >= 3
        process.send_signal(stop)
        # They all hold standard error, so it ends only when the last of them has.
        assert process.communicate(timeout=20) == ("", "")
    assert process.returncode == status
