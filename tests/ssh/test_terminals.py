"""What holds for a terminal at home holds for each one at a server, side by side."""

import re

from ddd_tui.hosting.screen.driver import MOUSE_OFF, MOUSE_ON
from tests.support.lobby import eventually


async def test_two_players_at_one_table_each_read_their_own_language(host):
    anna = await host.open("anna")
    bence = await host.open("bence", env={"LANG": "hu_HU.UTF-8"}, then="Gyors játék")
    await anna.press("f", "Looking for an opponent")
    await bence.press("f", "Készen állok")
    await anna.until("I am ready")
    anna.type("\r")
    await bence.press("\r", "JÁTÉKOSOK")
    await anna.until("PLAYERS")
    assert "bence" in anna.text
    assert "anna" in bence.text


async def test_no_color_from_one_client_leaves_the_others_their_colours(host):
    plain, coloured = await host.open(env={"NO_COLOR": "1"}), await host.open()
    for client in (plain, coloured):
        await client.press("g", "FINISH")
    assert not re.search(rb"[\[;][34]8;[25];", plain.raw)
    assert b"48;5;" in coloured.raw


async def test_a_window_too_small_says_so_and_the_game_is_intact_when_it_grows(host):
    anna = await host.open()
    await anna.press("g", "enter ")
    await anna.until("u undo")
    await eventually(lambda: "PLAYERS" in anna.lines[2])  # the layout has settled
    board = anna.lines
    anna.channel.change_terminal_size(60, 12)
    await anna.until("This window is 60×12")
    anna.type("\r")
    anna.channel.change_terminal_size(80, 24)
    await eventually(lambda: anna.lines == board, lambda: "\n".join(anna.lines))


async def test_the_mouse_works_and_can_be_switched_off(host):
    anna = await host.open()

    async def click(label, then):
        row = next(y for y, line in enumerate(anna.lines, start=1) if label in line)
        await anna.press(f"\x1b[<0;30;{row}M\x1b[<0;30;{row}m", then)

    await click("Settings", "Animation")
    await click("Mouse", "Mouse ◀ Off")
    await eventually(lambda: anna.raw.rfind(MOUSE_OFF.encode()) > anna.raw.rfind(MOUSE_ON.encode()))
