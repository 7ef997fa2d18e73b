"""Every theme is legible, by calculation, in true colour and in 256 colours."""

from itertools import combinations, product

import pytest

from ddd_tui.config.settings import THEMES
from ddd_tui.engine import Colour
from ddd_tui.ui.look.look import look_for
from ddd_tui.ui.look.palette import palette
from ddd_tui.ui.look.terminal import Depth, Terminal
from tests.support.colours import VISION, contrast, distance
from tests.support.program import ROOT

BOARD = ("felt", "stripe", "start")
TEXT = [
    *product(("text", "dim", "accent", "danger", "good"), ("page", "panel")),
    *product(("text", "accent", "danger", "good"), ("select",)),
    *product(("chalk", "gold"), BOARD),
    *product(("on_metal",), ("gold", "silver", "bronze")),
    *((f"{colour}.pip", colour) for colour in Colour),
    *((f"{colour}.glow", f"{colour}.ghost") for colour in Colour),
    *((f"{colour}.text", "panel") for colour in Colour),
]


@pytest.fixture(params=product(THEMES, (Depth.TRUE, Depth.EXTENDED)), ids=str)
def theme(request):
    name, depth = request.param
    return name, {tone: colour.get_truecolor() for tone, colour in palette(name, depth).items()}


def too_faint(tones, pairs, least):
    ratios = {pair: round(contrast(*(tones[tone] for tone in pair)), 2) for pair in pairs}
    return {pair: ratio for pair, ratio in ratios.items() if ratio < least}


def test_the_arithmetic_gives_the_known_figures():
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21, abs=0.01)
    assert contrast((119, 119, 119), (255, 255, 255)) == pytest.approx(4.48, abs=0.01)
    red, olive = (220, 40, 40), (125, 125, 20)
    assert distance(red, olive, "full") > 60 > 10 > distance(red, olive, "green-blind")


def test_text_and_pips_stand_out(theme):
    name, tones = theme
    assert too_faint(tones, TEXT, 7 if name == "contrast" else 4.5) == {}


def test_every_die_stands_out_from_the_board(theme):
    name, tones = theme
    assert too_faint(tones, product(Colour, BOARD), 4.5 if name == "contrast" else 3) == {}


@pytest.mark.parametrize("vision", VISION)
def test_the_six_colours_stay_apart(theme, vision):
    name, tones = theme
    gaps = {a + b: round(distance(tones[a], tones[b], vision)) for a, b in combinations(Colour, 2)}
    least = 28 if name == "colourblind" else 12
    assert {pair: gap for pair, gap in gaps.items() if gap < least} == {}


def test_sixteen_colours_give_each_die_its_own():
    tones = palette("dark", Depth.BASIC)
    assert len({tones[colour].number for colour in Colour} | {tones["felt"].number}) == 7


def test_the_settings_offer_every_theme_that_has_a_file():
    files = (ROOT / "ddd_tui" / "config" / "themes").glob("*.toml")
    assert sorted(path.stem for path in files) == sorted(THEMES)


def test_every_theme_has_every_tone_and_an_unknown_theme_is_the_dark_one():
    wanted = palette("dark", Depth.BASIC).keys()
    assert all(palette(name, Depth.EXTENDED).keys() == wanted for name in THEMES)
    dark, unknown = (look_for(name, Depth.TRUE, True) for name in ("dark", "../gone"))
    assert unknown.style("text", "page") == dark.style("text", "page")


def test_ascii_keeps_every_width():
    assert look_for("dark", Depth.TRUE, False).characters("★r1 ▶ Győző 漢") == "*r1 > Gyozo ??"


@pytest.mark.parametrize(
    ("environ", "depth", "unicode"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, Depth.TRUE, True),
        ({"TERM": "xterm-256color", "XTERM_VERSION": "XTerm(379)"}, Depth.TRUE, True),
        ({"TERM": "tmux-256color", "XTERM_VERSION": "XTerm(379)"}, Depth.EXTENDED, True),
        ({"TERM": "xterm", "LANG": "hu_HU.ISO-8859-2"}, Depth.BASIC, False),
        ({"TERM": "linux", "LANG": "en_GB.utf8", "LC_ALL": "C"}, Depth.BASIC, False),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1", "LANG": "C.UTF-8"}, Depth.NONE, True),
        ({"TERM": "xterm", "LANG": "en_IN"}, Depth.BASIC, True),
        ({"OS": "Windows_NT"}, Depth.TRUE, True),
    ],
)
def test_a_terminal_is_known_by_its_environment(environ, depth, unicode):
    assert Terminal.of(environ)[:2] == (depth, unicode)


def test_a_locale_whose_name_does_not_say_has_the_encoding_that_is_given():
    assert not Terminal.of({"LANG": "hu_HU"}, "ISO-8859-2").unicode
    assert Terminal.of({}, "cp1252").unicode


@pytest.mark.parametrize("name", ["dark", "light"])
def test_the_felt_is_green_in_256_colours(name):
    red, green, blue = palette(name, Depth.EXTENDED)["felt"].get_truecolor()
    assert green > max(red, blue)
