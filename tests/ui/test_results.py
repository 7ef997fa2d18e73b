"""What the screens say of results: matches, forfeits, past games, and saves that fail."""

from ddd_tui.storage.folders import Folders
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from tests.support.games import HEADER, short_game
from tests.support.screens import opened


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
    await you.until(lambda: you.at == "podium")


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
        row = you.find("1st")[1]
        assert "Heuristic" in you.lines[row + 1]
        await you.press("escape")
        await you.until(lambda: you.at == "")
        await you.press("p")
        assert "forfeited" in you.text


async def test_a_game_is_deleted_only_when_that_is_confirmed():
    folder = store(old=finished("date: 2020-01-01"), new=finished("date: 2021-01-01"))
    async with opened() as you:
        await you.press("p", "x", "enter", "x", "escape")
        assert len(list(folder.iterdir())) == 2
        await you.press("x", "down", "enter")
        assert [path.stem for path in folder.iterdir()] == ["old"]
        assert ("2020-01-01" in you.text, "2021-01-01" in you.text) == (True, False)
