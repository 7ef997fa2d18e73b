"""Nothing is cut off, at any size, in any language. Every widget marks a cut with an ellipsis."""

from itertools import product

import pytest
from rich.cells import cell_len

from ddd_tui.text import LANGUAGES
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.look.terminal import Depth, Terminal
from ddd_tui.ui.sizes import is_small
from ddd_tui.ui.widgets.menu.items import FIELD
from ddd_tui.ui.widgets.painted import Painted
from tests.support import online, tour
from tests.support.screens import opened

LARGE = [(120, 40), (200, 60), (80, 24)]
PHONES = [(40, 24), (43, 36)]
BETWEEN = [(48, 50), (60, 24), (79, 30), (40, 33)]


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


async def assert_all_fits(you, walk, lost, sizes=(*PHONES, *LARGE)):
    found = []
    async for name in walk:
        for size in sizes:
            await you.resize(*size)
            lost.clear()
            you.app.screen.redraw()
            lines = you.lines
            assert {cell_len(line) for line in lines} == {size[0]}
            found += [(name, size, line.strip()) for line in lines if "…" in line]
            found += [(name, size, text) for text in lost]
            if is_small(you.app.size):
                found += [(name, size, target) for target in too_small_to_tap(you)]
    assert not found, "\n".join(map(str, found))


def too_small_to_tap(you):
    """A replay's slider has a turn for each column, and a text field lies on its row's card."""
    narrowest = 1 if you.policy == "ReplayPolicy" else 4
    return [
        (region, meaning)
        for region, meaning in you.targets()
        if meaning != FIELD and (region.height < 2 or region.width < narrowest)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("players", "length"), list(product((2, 6), (4, 12, 24))))
async def test_a_games_screens_fit(lost, language, players, length):
    async with opened(language=language) as you:
        await assert_all_fits(you, tour.game_screens(you, players, length), lost)


@pytest.mark.parametrize(
    ("language", "players", "length"), [("en", 3, 16), ("hu", 4, 20), ("hu", 2, 24), ("en", 5, 8)]
)
async def test_crowded_games_with_long_names_fit_every_small_screen(
    lost, language, players, length
):
    async with opened(language=language) as you:
        you.names = [f"Konstantinapoly{seat}" for seat in range(players)]
        sizes = [*PHONES, BETWEEN[players % len(BETWEEN)]]
        await assert_all_fits(you, tour.crowded_screens(you, players, length), lost, sizes)
        await assert_all_fits(you, tour.game_screens(you, players, length), lost, sizes)


async def test_wide_names_leave_a_small_screen_straight_and_are_whole_under_more():
    async with opened(size=(40, 24)) as you:
        you.names = ["漢字" * 8, "🎲" * 16]
        async for name in tour.game_screens(you):
            assert {cell_len(line) for line in you.lines} == {40}
            if name == "details":
                assert all(wide in you.text for wide in you.names)
            if name == "dice":
                break


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("walk", [tour.menu_screens, tour.tutorial_screens])
async def test_the_other_screens_fit(lost, language, walk):
    async with opened(language=language) as you:
        await assert_all_fits(you, walk(you), lost)


@pytest.mark.parametrize("size", [(80, 24), (43, 36)], ids=str)
async def test_the_ascii_look_has_a_sign_for_everything_that_is_drawn(size):
    async with opened(size=size, terminal=Terminal(Depth.TRUE, False, LANGUAGES[-1])) as you:
        for walk in (tour.menu_screens, tour.game_screens):
            async for name in walk(you):
                assert you.text.isascii(), name
                assert "??" not in you.text, name


@pytest.mark.parametrize("size", [(80, 24), (43, 36)], ids=str)
async def test_no_widget_fails_in_a_space_that_is_too_small(size):
    """A window that is being dragged passes through such sizes."""
    async with opened(size=size) as you:
        for walk in (tour.menu_screens, tour.game_screens):
            async for _ in walk(you):
                for widget in you.app.screen.query(Painted):
                    for width, height in product((1, 4, 9, 30, 90), (1, 2, 3, 5, 8)):
                        canvas = widget._painted(width, height)
                        assert {len(row.characters) for row in canvas.rows} == {width}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_online_screens_fit(lost, language):
    async def waiting_room(you):
        await you.press("l", "o", "enter")
        await you.until(lambda: you.screen == "WaitingRoomScreen")
        yield "waiting_room"

    async with online.busy_lobby((80, 24), language=language) as you:
        await assert_all_fits(you, tour.lobby_screens(you), lost)
        await assert_all_fits(you, waiting_room(you), lost, LARGE)
    async with online.shared_table((80, 24), language=language) as you:
        await assert_all_fits(you, tour.table_screens(you), lost)
