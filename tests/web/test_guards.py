"""Who gets a WebSocket, and what ends one."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress
from ipaddress import ip_network

import aiohttp
import asyncssh
import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli.admin_orders import carry_out
from ddd_tui.config.limits import Limits
from ddd_tui.hosting.admission import Admission
from ddd_tui.pages.view import Notice
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.text import Translator
from ddd_tui.web.messages import LONGEST_MESSAGE, read_message
from tests.support.lobby import eventually
from tests.support.pages import PageUser
from tests.support.server import LOOPBACK
from tests.support.web import START, PageClient, is_hung_up, web_server

BEHIND_A_PROXY = {"trusted_proxies": (ip_network(LOOPBACK), ip_network("10.0.0.0/8"))}


async def admin(order, target):
    return await asyncio.to_thread(carry_out, ServerFolder.of_user(), Translator(), order, target)


async def gets_a_socket(site, host, origin):
    try:
        await site.socket({"Host": host, "Origin": origin})
    except aiohttp.WSServerHandshakeError as error:
        return error.status != 403
    return True


async def test_only_our_own_page_gets_a_socket(home):
    cases = {
        ("127.0.0.1:8080", "http://127.0.0.1:8080"): True,
        ("localhost:8080", "http://localhost:8080"): True,
        ("192.0.2.7:8080", "http://192.0.2.7:8080"): True,
        ("[::1]:8080", "http://[::1]:8080"): True,
        ("club.example:8080", "http://club.example:8080"): True,
        ("127.0.0.1:8080", "https://derby.example.org"): True,  # a proxy that changes the host
        ("127.0.0.1:8080", None): False,
        ("127.0.0.1:8080", "null"): False,
        ("127.0.0.1:8080", "http://127.0.0.1:8081"): False,
        ("127.0.0.1:8080", "http://elsewhere.example"): False,
        ("derby.example.org", "http://derby.example.org"): False,
        ("elsewhere.example:8080", "http://elsewhere.example:8080"): False,  # DNS rebinding
        ("elsewhere.example:8080", None): False,
    }
    names = {"name": "club.example", "public_url": "https://derby.example.org"}
    async with web_server(home, names) as site:
        assert {case: await gets_a_socket(site, *case) for case in cases} == cases


async def test_a_session_knows_its_browser_only_by_the_hash_of_its_cookie(site, sessions):
    cookie = await site.cookie()
    agent = "Mozilla/5.0 (Linux; Android 15; <b>) Chrome/140.0 Mobile Safari/537.36 EdgA/140.0"
    await site.open(
        {"Cookie": cookie, "User-Agent": agent}, languages="de, hu-HU", zone="Asia/Tokyo"
    )
    session, token = sessions[0], cookie.partition("=")[2]
    assert session.identity.device == f"browser:{hashlib.sha256(token.encode()).hexdigest()}"
    assert session.identity.label == "Edge, Android"
    assert (session.navigator.user.language, str(session.navigator.user.zone)) == (
        "hu",
        "Asia/Tokyo",
    )


async def test_a_browser_without_the_cookie_is_told_in_its_language(site, sessions):
    page = await site.open({"Cookie": None}, languages="hu")
    assert "Engedélyezd a sütiket" in (await page.last_word())["text"]
    assert sessions == []


@pytest.mark.parametrize(
    ("web", "forwarded", "address"),
    [
        ({}, "192.0.2.1", LOOPBACK),
        (BEHIND_A_PROXY, "192.0.2.1", "192.0.2.1"),
        (BEHIND_A_PROXY, "198.51.100.9, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        (BEHIND_A_PROXY, "192.0.2.1, nonsense", LOOPBACK),
    ],
)
async def test_only_a_named_proxy_is_believed(home, sessions, web, forwarded, address):
    async with web_server(home, web) as site:
        await site.open({"X-Forwarded-For": forwarded})
        assert sessions[0].identity.address == address
        cookie = await site.cookie({"X-Forwarded-Proto": "https"})
        assert cookie.startswith("__Host-") == bool(web)


async def test_browsers_and_ssh_share_the_limit_on_connections(home, sessions):
    async with web_server(home, max_connections=1) as site:
        page = await site.open()
        with pytest.raises(asyncssh.DisconnectError, match="full"):
            await site.host.connect()
        await page.socket.close()
        await eventually(lambda: sessions[0].navigator.ended)
        await site.host.connect()
        assert "This server is full" in (await (await site.open()).last_word())["text"]


async def test_a_club_on_one_wifi_gets_in_and_leaves_room_for_others(home, sessions):
    club, other = ({"X-Forwarded-For": address} for address in ("192.0.2.1", "192.0.2.2"))
    async with web_server(home, BEHIND_A_PROXY) as site:
        pages = await asyncio.gather(*(site.open(club) for _ in range(40 * 3)))
        assert all("Quick game" in page.html for page in pages)
        assert "from one address" in (await (await site.open(club)).last_word())["text"]
        assert "Quick game" in (await site.open(other)).html


async def test_a_banned_address_is_refused_before_it_takes_a_place(site, sessions):
    await admin("ban", LOOPBACK)
    assert "banned" in (await (await site.open()).last_word())["text"]
    assert sessions == []


async def test_a_ban_and_the_idle_time_end_a_real_session(home):
    async with web_server(home, BEHIND_A_PROXY, idle_seconds=1.5) as site:
        _, banned = await site.member("Bea", {"X-Forwarded-For": "192.0.2.1"})
        await admin("ban", "192.0.2.1")
        last = await banned.last_word()
        assert (last["type"], last["text"]) == ("end", "You are banned from this server.")
        idle = await site.open()
        while not idle.reading.done():  # a ping is no action
            await idle.socket.send_json({"type": "ping"})
            await asyncio.wait([idle.reading], timeout=0.2)
        assert {"type": "pong"} in idle.messages
        assert "Nothing has happened" in (await idle.last_word())["text"]


async def test_a_ban_reaches_somebody_who_only_looks_as_soon_as_they_do_something(home):
    async with web_server(home, BEHIND_A_PROXY) as site:
        page = await site.open({"X-Forwarded-For": "192.0.2.1"})
        await admin("ban", "192.0.2.1")
        with suppress(ConnectionError):  # the ban may have closed it already
            await page.act("quick")
        assert "banned" in (await page.last_word())["text"]
        assert site.host.lobby.sql("SELECT id FROM members") == []


async def test_an_action_that_was_not_offered_or_comes_late_is_refused(site, sessions):
    page = await site.open()
    for id_ in ("erase", "resign", "quit", "arrive", "continue"):
        assert not await page.act(id_)
    menu = page.shown["page"]
    assert await page.act("quick")
    assert not await page.act("back", page=menu)
    you = PageUser(sessions[0].navigator)
    await you.asked()
    await eventually(lambda: page.shown["question"] == str(you.navigator.question[1]))
    move, asked = str(you.game.choices[0].move), page.shown["question"]
    assert not await page.act("move", move, question="another")
    assert await page.act("move", move)
    assert not await page.act("move", move, question=asked)


async def test_messages_past_the_rate_are_held_back(home):
    async with web_server(home, input_rate=10) as site:
        page = await site.open()
        for _ in range(400):
            await page.socket.send_json({"type": "ping"})
        await eventually(lambda: len(page.messages) > 40)
        assert len(page.messages) < 400


async def test_connections_that_say_nothing_are_bounded_and_take_no_place(home):
    async with web_server(home, max_connections=2, max_per_address=1) as site:
        silent = [await asyncio.open_connection(LOOPBACK, site.host.web_port) for _ in range(7)]
        assert await is_hung_up(silent[-1][0])
        assert [reader.at_eof() for reader, _ in silent[:-1]] == [False] * 6
        assert (await site.host.run("words")).exit_status == 1
        for _, writer in silent:
            writer.close()


async def test_silent_sockets_of_one_address_behind_a_proxy_leave_room_for_others(home, sessions):
    one, other = ({"X-Forwarded-For": address} for address in ("192.0.2.1", "192.0.2.2"))
    async with web_server(home, BEHIND_A_PROXY, max_connections=2, max_per_address=1) as site:
        silent = [await site.socket(one) for _ in range(6)]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await site.socket(one)
        assert "Quick game" in (await site.open(other)).html
        await asyncio.gather(*(socket.close() for socket in silent))


def test_those_that_wait_behind_a_proxy_are_bounded_in_all():
    admission = Admission(Limits(max_connections=2, max_per_address=1))
    assert [admission.begin_waiting(None) for _ in range(13)] == [True] * 12 + [False]
    admission.end_waiting(None)
    assert admission.begin_waiting("192.0.2.1")


async def test_half_a_request_and_a_silent_socket_have_only_the_time_to_log_in(home):
    async with web_server(home, login_seconds=0.5) as site:
        reader, writer = await asyncio.open_connection(LOOPBACK, site.host.web_port)
        writer.write(b"GET / HTTP/1.1\r\nHost: ")
        assert await PageClient(await site.socket()).last_word() is None
        assert await is_hung_up(reader)
        writer.close()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 10_000,
        "9" * 10_000,
        '{"type": "shell"}',
        '{"type": "go", "trail": []}',
        '{"type": "go", "trail": ["lobby"]}',
        '{"type": "go", "trail": [7]}',
        json.dumps({"type": "go", "trail": ["/"] * 13}),
        '{"type": "act", "page": 1, "question": "", "id": "quick"}',
        '{"type": "act", "page": 1, "question": "", "id": "move", "text": "R9 to 0"}',
    ],
    ids=lambda text: text[:50],
)
def test_a_malformed_message_is_refused(text):
    with pytest.raises(ProblemError, match="bad_message"):
        read_message(text)


async def test_a_bad_message_ends_only_its_own_connection(site, sessions, caplog):
    caplog.set_level(logging.INFO)
    bystander = await site.open()
    for start in ({"trail": "/"}, {"trail": ["/join/a b"]}, {"languages": 7}):
        assert "did not understand" in (await (await site.open(**start)).last_word())["text"]
    for data, kind, code in (
        (b"nonsense", aiohttp.WSMsgType.TEXT, 1000),
        (json.dumps(START).encode(), aiohttp.WSMsgType.TEXT, 1000),
        (b"{}", aiohttp.WSMsgType.BINARY, 1000),
        (b"\xff", aiohttp.WSMsgType.TEXT, 1007),
        (b"x" * (LONGEST_MESSAGE + 1), aiohttp.WSMsgType.TEXT, 1009),
    ):
        page = await site.open(zone="../../etc/passwd")
        await page.socket.send_frame(data, kind)
        await page.last_word()
        await eventually(lambda: sessions[-1].navigator.ended)
        assert page.socket.close_code == code
    assert await bystander.act("rules")
    assert {message.split()[0] for message in caplog.messages} == {"closing"}


async def test_a_client_that_stops_reading_is_cut_off(site, sessions, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    unread = await site.socket()
    await unread.send_json(START)
    await eventually(lambda: sessions)
    monkeypatch.setattr(Limits, "silence_seconds", 0.5)
    navigator = sessions[0].navigator
    while not navigator.ended:
        await navigator.go(Notice(("x" * 1_000_000,)))
        await asyncio.sleep(0.01)
    assert "Quick game" in (await site.open()).html
    assert caplog.messages == [f"not-reading address={LOOPBACK}"]


async def test_a_client_that_stops_answering_is_dropped(site, sessions, monkeypatch):
    monkeypatch.setattr(Limits, "silence_seconds", 0.6)
    await site.open()
    silent = await site.socket(autoping=False)
    await silent.send_json(START)
    await eventually(lambda: sessions[1:] and sessions[1].navigator.ended)
    assert not sessions[0].navigator.ended


async def test_a_server_that_stops_asks_its_pages_to_wait(home, sessions):
    async with web_server(home) as site:
        page = await site.open()
        _, waiting = await asyncio.open_connection(LOOPBACK, site.host.web_port)
    waiting.close()
    assert (await page.last_word())["type"] == "pause"
