"""Nothing is cut off, at any size, in any language. Every widget marks a cut with an ellipsis."""

from itertools import product

import pytest
from rich.cells import cell_len

from ddd_tui.text import LANGUAGES
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.look.terminal import Depth, Terminal
from ddd_tui.ui.widgets.painted import Painted
from tests.support import online, tour
from tests.support.screens import opened

SIZES = [(80, 24), (120, 40), (200, 60)]


@pytest.fixture
def lost(monkeypatch):
    """Words that were drawn outside their widget."""
    found, draw = [], Canvas.text

    def text(canvas, x, y, text, *style, **named):
        outside = not 0 <= y < canvas.height or x < 0 or x + cell_len(text) > canvas.width
        if outside and sum(map(str.isalpha, text)) > 1:
            found.append(text)
        return draw(canvas, x, y, text, *style, **named)

    monkeypatch.setattr(Canvas, "text", text)
    return found


async def assert_all_fits(you, walk, lost):
    found = []
    async for name in walk:
        for size in (*SIZES[1:], SIZES[0]):
            await you.resize(*size)
            lost.clear()
            you.app.screen.redraw()
            lines = you.lines
            assert {cell_len(line) for line in lines} == {size[0]}
            found += [(name, size, line.strip()) for line in lines if "…" in line]
            found += [(name, size, text) for text in lost]
    assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("players", "length"), list(product((2, 6), (4, 12, 24))))
async def test_a_games_screens_fit(lost, language, players, length):
    async with opened(language=language) as you:
        await assert_all_fits(you, tour.game_screens(you, players, length), lost)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("walk", [tour.menu_screens, tour.tutorial_screens])
async def test_the_other_screens_fit(lost, language, walk):
    async with opened(language=language) as you:
        await assert_all_fits(you, walk(you), lost)


async def test_the_ascii_look_has_a_sign_for_everything_that_is_drawn():
    async with opened(terminal=Terminal(Depth.TRUE, False, LANGUAGES[-1])) as you:
        for walk in (tour.menu_screens, tour.game_screens):
            async for name in walk(you):
                assert you.text.isascii(), name
                assert "??" not in you.text, name


async def test_no_widget_fails_in_a_space_that_is_too_small():
    """A window that is being dragged passes through such sizes."""
    async with opened() as you:
        for walk in (tour.menu_screens, tour.game_screens):
            async for _ in walk(you):
                for widget in you.app.screen.query(Painted):
                    for width, height in product((1, 4, 9, 30, 90), (1, 2, 3, 5, 8)):
                        canvas = widget._painted(width, height)
                        assert {len(row.characters) for row in canvas.rows} == {width}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_online_screens_fit(lost, language):
    async def lobby_screens(you):
        yield "lobby"
        await you.choose("leaders")
        yield "leaderboard"
        await you.press("escape", "o")
        yield "open_table"
        await you.press("enter")
        await you.until(lambda: you.screen == "WaitingRoomScreen")
        yield "waiting_room"

    async def table_screen():
        yield "shared_table"

    async with online.busy_lobby((80, 24), language=language) as you:
        await assert_all_fits(you, lobby_screens(you), lost)
    async with online.shared_table((80, 24), language=language) as you:
        await assert_all_fits(you, table_screen(), lost)
