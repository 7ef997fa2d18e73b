"""The line mode's side of a browser's session."""

import asyncio

import pytest

from tests.support.lobby import eventually


@pytest.fixture
async def page_and_terminal(site, games):
    page = await site.open()
    games[0].terminal.listen(None)
    games[0].terminal.write("\r\n")
    return page, games[0].terminal


async def test_a_line_is_echoed_edited_and_asks_for_the_keyboard(page_and_terminal):
    page, terminal = page_and_terminal
    await page.socket.send_bytes("no\x15rősx\x7f\x7f\x1b[Dt\rnext\r\x04".encode())
    assert [await terminal.read_line() for _ in range(3)] == ["rőt", "next", None]
    await page.until("ready rőt next")
    assert page.messages == [{"type": "text", "expected": True}]


async def test_news_goes_above_the_line_that_is_being_typed(page_and_terminal):
    page, terminal = page_and_terminal
    reading = asyncio.create_task(terminal.read_line())
    await page.socket.send_bytes(b"hel")
    await page.until("hel")
    terminal.write_line("Bob has come.")
    await page.socket.send_bytes(b"lo\r")
    assert await reading == "hello"
    await page.until("ready Bob has come. hello")


async def test_input_that_nobody_asks_for_is_held_back_and_not_lost(page_and_terminal):
    page, terminal = page_and_terminal
    for letter in b"abc":
        await page.socket.send_bytes(bytes([letter]) * 300 + b"\r")
    await page.socket.send_json({"type": "ping"})
    assert await terminal.read_line() == "a" * 200
    assert {"type": "pong"} not in page.messages
    assert [await terminal.read_line() for _ in range(2)] == ["b" * 200, "c" * 200]
    await page.socket.send_bytes(b"d\r")
    assert await terminal.read_line() == "d"
    await eventually(lambda: {"type": "pong"} in page.messages)
