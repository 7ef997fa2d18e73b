"""Nothing is cut off, at any size, in any language. Every widget marks a cut with an ellipsis."""

from itertools import cycle, product

import pytest
from rich.cells import cell_len

from ddd_tui.engine import legal_moves
from ddd_tui.engine.position import LENGTHS
from ddd_tui.engine.seating import SHAPES
from ddd_tui.text import LANGUAGES
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.look.terminal import Terminal
from ddd_tui.ui.sizes import is_small
from ddd_tui.ui.widgets.menu.entries import FIELD
from ddd_tui.ui.widgets.painted import Painted
from tests.support import moments, online, tour
from tests.support.screens import opened

pytestmark = pytest.mark.usefixtures("no_workers")
SIZES = [(40, 24), (43, 36), (80, 24), (120, 40)]
LONG_NAMES = [f"Konstantinapoly{seat}" for seat in range(6)]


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


async def assert_all_fits(you, walk, lost, sizes):
    found = []
    async for name in walk:
        for size in sorted(sizes, key=lambda size: size != you.app.size):
            if size != you.app.size:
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
    narrowest = 1 if you.at == "game" else 4
    return [
        (region, meaning)
        for region, meaning in you.targets()
        if meaning != FIELD and (region.height < 2 or region.width < narrowest)
    ]


@pytest.mark.parametrize(
    ("language", "game", "crowded", "more"),
    [("en", (6, 24), (4, 4), [(200, 60)]), ("hu", (2, 24), (6, 4), [])],
    ids=LANGUAGES,
)
async def test_a_games_screens_fit(lost, language, game, crowded, more):
    async with opened(language=language) as you:
        await assert_all_fits(you, tour.game_screens(you, *game), lost, SIZES + more)
        you.names = LONG_NAMES
        await assert_all_fits(you, tour.game_screens(you, *crowded), lost, [(40, 24), (79, 30)])


async def test_the_most_crowded_moments_fit_at_every_seating_and_length(lost):
    """Each game has the next of the small sizes."""
    small = cycle([(40, 24), (43, 36), (40, 24), (48, 50), (40, 24), (60, 24), (40, 33)])
    async with opened(language="hu") as you:
        you.names = LONG_NAMES
        for shape, length, size in zip(cycle(SHAPES), sorted(LENGTHS, reverse=True), small):
            await assert_all_fits(you, tour.crowded_screens(you, *shape, length), lost, [size])


def test_those_moments_have_twelve_dice_in_the_pool_and_twelve_placements():
    full_pool, many_placements = moments.crowded(players=2, colours=6, length=24)
    assert len(full_pool.position.pool) == len(legal_moves(many_placements.position)) == 12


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
async def test_the_other_screens_fit(lost, language):
    async with opened(language=language) as you:
        for walk in (tour.menu_screens, tour.training_screens, tour.tutorial_screens):
            await assert_all_fits(you, walk(you), lost, SIZES)


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_analysis_fits(lost, language):
    async with opened(language=language) as you:
        await assert_all_fits(you, tour.analysis_screens(you), lost, SIZES)


@pytest.mark.parametrize("size", [(80, 24), (43, 36)], ids=str)
async def test_every_screen_can_be_drawn_in_ascii_and_in_too_little_space(size):
    """A window that is being dragged passes through such sizes."""
    async with opened(size=size, terminal=Terminal(unicode=False), language=LANGUAGES[-1]) as you:
        for walk in (tour.menu_screens, tour.training_screens, tour.game_screens):
            async for name in walk(you):
                assert "??" not in you.text, name
                assert_ascii_at_any_size(you, name)


@pytest.mark.parametrize(
    ("staged", "walk"),
    [
        (online.busy_lobby, tour.lobby_screens),
        (online.at_night, tour.night_screens),
        (online.on_the_wall, tour.night_screens),
    ],
)
async def test_so_can_the_clubs_screens(staged, walk):
    async with staged((80, 24), terminal=Terminal(unicode=False), language=LANGUAGES[0]) as you:
        async for name in walk(you):
            assert_ascii_at_any_size(you, name)


def assert_ascii_at_any_size(you, name):
    assert you.text.isascii(), name
    for widget in you.app.screen.query(Painted):
        for width, height in product((1, 4, 9, 30, 90), (1, 2, 3, 5, 8)):
            canvas = widget._painted(width, height)
            assert {len(row.characters) for row in canvas.rows} == {width}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("staged", "walk"),
    [
        (online.busy_lobby, tour.lobby_screens),
        (online.shared_table, tour.table_screens),
        (online.invited, tour.member_screens),
        (online.at_breakfast, tour.slow_screens),
        (online.at_night, tour.night_screens),
        (online.on_the_wall, tour.night_screens),
    ],
)
async def test_the_online_screens_fit(lost, language, staged, walk):
    async with staged((80, 24), language=language) as you:
        await assert_all_fits(you, walk(you), lost, SIZES)
