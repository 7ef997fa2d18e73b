"""Typing in a menu and in the chat."""

import pytest
from rich.style import Style
from textual import events

from ddd_tui.bus.room_view import LONGEST_CHAT
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.ui.look.terminal import Depth, Terminal
from tests.support.online import shared_table
from tests.support.screens import opened, strips

TO_THE_NAME = ("n", "down", "down", "enter")


async def typed(you, *keys, paste=""):
    you.type_ahead(*keys)
    if paste:
        you.app.post_message(events.Paste(paste))
    await you.obeyed()
    return you.app.focused


def style_at(you, x, y):
    return next(iter(strips(you.app)[y].crop(x, x + 1))).style or Style()


async def test_the_caret_moves_within_a_name_and_shortcuts_are_letters():
    async with opened() as you:
        await typed(you, *TO_THE_NAME, *"[b]q", "left", "left", "backspace", "t", "home", "m")
        assert "Name m[t]q" in you.text
        await typed(you, "down", "up", "end", "x", "escape")
        assert "▶ m[t]qx" in you.text


async def test_a_name_and_a_paste_are_cut_to_fit_and_lose_their_control_characters():
    async with opened() as you:
        field = await typed(you, *TO_THE_NAME, "A", paste="b\x1b\nc" + "d" * 100)
        assert field.value == "Ab c".ljust(LONGEST_NAME, "d")
        await typed(you, "home", "x")
        assert field.value == "Ab c".ljust(LONGEST_NAME, "d")


@pytest.mark.parametrize("depth", Depth)
async def test_a_field_has_the_looks_colours_and_a_steady_caret(depth):
    async with opened(terminal=Terminal(depth)) as you:
        field = await typed(you, *TO_THE_NAME, *"Zed")
        look, (x, y) = you.app.context.look, you.find("Zed")
        text, caret, rest = (style_at(you, x + offset, y) for offset in (0, 3, 9))
        assert text == rest == look.style("text", "page")
        assert caret == look.style("on_metal", "gold") != text
        assert not field.cursor_blink


async def test_an_ascii_terminal_is_shown_a_name_without_its_accents():
    async with opened(terminal=Terminal(unicode=False)) as you:
        field = await typed(you, *TO_THE_NAME, *"Győző漢")
        assert (field.value, you.text.isascii()) == ("Győző漢", True)
        assert "Name Gyozo??" in you.text


async def test_a_line_of_chat_is_edited_cut_to_fit_and_dropped_by_escape():
    async with shared_table((80, 24)) as you:
        cursor = you.scene.cursor
        field = await typed(you, "t", *"hllo", "up", "home", "right", "e", "end", paste="!" * 99)
        assert field.value == "hello".ljust(LONGEST_CHAT, "!")
        assert f"Say: {field.value}" in you.text
        assert "enter send" in you.text
        await typed(you, "escape")
        assert you.scene.cursor == cursor
        assert "hello" not in you.text
        await typed(you, "down")
        assert you.scene.cursor != cursor
