"""What holds for a terminal at home holds for each one at a server, side by side."""

import asyncio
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

    await click("More", "Settings")
    await click("Settings", "Animation")
    await click("Terminal", "Bell ◀")
    await click("Mouse", "Mouse ◀ Off")
    await eventually(lambda: anna.raw.rfind(MOUSE_OFF.encode()) > anna.raw.rfind(MOUSE_ON.encode()))


async def test_a_dumb_terminal_gets_the_line_mode(host):
    anna = await host.open(term_type="dumb", then="Type a number")
    anna.type("quit\r")
    await anna.channel.wait_closed()
    assert b"\x1b" not in anna.raw


async def test_the_keyboard_outlives_unknown_sequences_and_an_unended_paste(host):
    anna = await host.open(env={"LANG": "en_IN"})
    for packet in ("\x1b]11;r", "gb:0/0/0\x07\x1b[?1;", "2c\x1b[200~", "g"):
        anna.type(packet)
        await asyncio.sleep(0.02)
    await asyncio.sleep(0.7)
    await anna.press("\x1aS", "▶ Animation")
