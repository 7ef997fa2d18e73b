"""What the screens say of results: matches, forfeits, past games, and saves that fail."""

import errno
from dataclasses import replace

import pytest

from ddd_tui.bus.commands import Seek
from ddd_tui.bus.view import View
from ddd_tui.engine import read_record
from ddd_tui.storage.folders import Folders
from ddd_tui.table.study import StudyTables
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from ddd_tui.ui.model.scene import Scene
from tests.support.games import HEADER, SHORT_GAME, short_game
from tests.support.screens import opened, saved


def store(**games):
    folder = Folders.of_user().games
    folder.mkdir(parents=True)
    for name, text in games.items():
        (folder / f"{name}.ddd").write_text(text)
    return folder


def finished(*lines):
    return short_game(15, "result: RBR\n", HEADER + "".join(f"{line}\n" for line in lines))


async def resign(you):
    await you.play("x", "down")
    await you.press("enter")
    await you.until(lambda: you.screen == "PodiumScreen")


async def test_resigning_asks_first_and_then_loses_the_game():
    async with opened(simple_config(Translator())) as you:
        await you.rest()
        cursor = you.scene.cursor
        await you.press("x")
        assert "Do you resign?" in you.text
        await you.play("enter")
        assert (you.scene.cursor, you.scene.view.forfeits) == (cursor, set())
        await resign(you)
        await you.until("You forfeited. Heuristic wins!")
        await you.press("escape")
        await you.until(lambda: you.screen == "HomeMenuScreen")
        await you.press("p")
        assert "forfeited" in you.text


async def test_a_match_goes_on_from_the_menu_and_is_listed_as_one():
    async with opened(replace(simple_config(Translator()), target=2)) as you:
        await resign(you)
        await you.press("escape")
        await you.until("The next game of the match, at 0-1")
        await you.press("enter")
        await resign(you)
        assert you.scene.view.match.wins == (0, 2)
        await you.press("escape")
        await you.until(lambda: you.screen == "HomeMenuScreen")
        await you.press("p")
        assert (you.text.count("match 0-2"), you.text.count("forfeited")) == (1, 0)
        await you.press("enter")
        assert you.text.count(" forfeited ") == 2


async def test_a_game_with_a_winner_counts_and_one_that_was_forfeited_is_lost():
    store(won=short_game(13), lost=finished("forfeit: 0 after 7, absent"), unbegun=short_game(6))
    async with opened() as you:
        await you.press("p")
        assert (you.text.count("you won"), you.text.count("Anna, Bot")) == (1, 3)  # one is below
        assert "unfinished" not in you.text
        await you.choose("record")
        await you.until("1 of 2")


async def test_your_record_counts_every_game():
    store(**{f"game{number}": SHORT_GAME for number in range(520)})
    async with opened() as you:
        await you.press("p", "up", "enter")
        await you.until("520 of 520")


async def test_a_game_is_deleted_only_when_that_is_confirmed():
    folder = store(old=finished("date: 2020-01-01"), new=finished("date: 2021-01-01"))
    async with opened() as you:
        await you.press("p", "x", "enter", "x", "escape")
        assert len(list(folder.iterdir())) == 2
        await you.press("x", "down", "enter")
        assert [path.stem for path in folder.iterdir()] == ["old"]
        assert ("2020-01-01" in you.text, "2021-01-01" in you.text) == (True, False)


@pytest.mark.parametrize("leaves", [False, True])
async def test_the_podium_warns_of_a_full_disk_and_the_game_is_saved_later(monkeypatch, leaves):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "full")

    folder = Folders.of_user().games
    with monkeypatch.context() as disk:
        disk.setattr("os.fsync", full)
        async with opened(saved(short_game(6))) as you:
            await resign(you)
            await you.until("not saved yet")
            if leaves:
                await you.press("escape")
                await you.until("tried again until you quit")
            disk.undo()
            if not leaves:
                await you.until(lambda: "not saved yet" not in you.text)
    (path,) = folder.iterdir()
    assert "result:" in path.read_text()


async def test_the_tutorial_cannot_be_resigned():
    async with opened() as you:
        await you.press("t")
        await you.play("enter", "x")
        assert "resign" not in you.text


async def test_a_replay_shows_a_forfeit_from_its_turn_on():
    link = StudyTables().replay(read_record(finished("forfeit: 0 after 12, resigned")))
    for turns in (11, 12):
        link.send(Seek(turns))
    link.close()
    assert [update.view.forfeits async for update in link] == [set(), set(), {0}]


async def test_a_match_left_when_the_winner_was_named_offers_the_podium_again():
    game = short_game(13, header=f"{HEADER}match: to 2, score 0-0\nmatch-id: m\n")
    async with opened(saved(game)) as you:
        await you.until("Skip to the podium")
        await you.press("enter")
        await you.until("Next game")


def test_confetti_is_for_the_winner_and_for_onlookers():
    view = View.of(read_record(finished()))
    winner, loser, onlooker = (Scene(view, frozenset(seats)) for seats in ([0], [1], []))
    assert winner.is_cause_to_cheer(view.winner)
    assert onlooker.is_cause_to_cheer(view.winner)
    assert not loser.is_cause_to_cheer(view.winner)
