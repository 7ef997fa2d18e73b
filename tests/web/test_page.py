"""What the server answers over plain HTTP."""

import asyncio
import logging
import re
import sqlite3
from contextlib import closing
from html import unescape

import pytest

from ddd_tui.bus.room_view import FinishedView, RoomOptions
from ddd_tui.config.address import origin_of
from ddd_tui.engine import read_record
from tests.support.lobby import eventually, play_together, short_config, stage
from tests.support.server import LOOPBACK
from tests.support.web import web_server, words_in


async def test_every_answer_has_the_protective_headers(site):
    script = re.search(r'src="(\S+main.js)"', await (await site.get()).text())[1]
    for path, status in (("/", 200), (script, 200), ("/nothing", 404), ("/ws", 403)):
        response = await site.get(path)
        policy = response.headers["Content-Security-Policy"].split("; ")
        assert response.status == status
        assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy)
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Referrer-Policy"] == "no-referrer"


async def test_the_page_names_only_files_that_this_server_has(site):
    html = await (await site.get("/join/BCDFG")).text()
    named = re.findall(r'(?:src|<link [^>]*href|og:image" content)="([^"]+)"', html)
    assert any(name.startswith(site.url) and name.endswith("preview.png") for name in named)
    assert {(await site.get(name.removeprefix(site.url))).status for name in named} == {200}
    assert "You are invited" in html


@pytest.mark.parametrize(
    ("wanted", "language"), [("hu-HU,en;q=0.8", "hu"), ("de, hu;q=0.9", "hu"), ("de", "en")]
)
async def test_the_page_is_in_the_browsers_language(site, wanted, language):
    html = await (await site.get("/", {"Accept-Language": wanted})).text()
    assert (f'<html lang="{language}"' in html, "Gyors játék" in html) == (True, language == "hu")


async def test_nothing_of_a_request_comes_back_or_reaches_the_log(site, caplog, sessions):
    caplog.set_level(logging.DEBUG)
    names = ("Accept-Language", "Cookie", "Host", "User-Agent", "X-Forwarded-Host", "Origin")
    paths = ("/link/PAPRIKA", "/join/PAPRIKA?PAPRIKA", "/join/<b>PAPRIKA", "/static/PAPRIKA", "/ws")
    for path in paths:
        for headers in ({}, *({name: "PAPRIKA"} for name in names)):
            response = await site.get(path, headers)
            assert "paprika" not in f"{await response.text()} {response.headers}".lower()
    reader, writer = await asyncio.open_connection(LOOPBACK, site.host.web_port)
    writer.write(b"GET /link/PAPRIKA HTTP/9\r\n\r\n")
    assert b" 400 " in await reader.read()
    writer.close()
    assert sessions == []
    assert "paprika" not in caplog.text.lower()
    assert "crash" not in caplog.text


async def test_a_browser_keeps_its_cookie_and_a_bad_one_is_replaced(site):
    first = (await site.get()).headers["Set-Cookie"]
    cookie, *marks = first.split("; ")
    assert re.fullmatch("ddd-device=[0-9a-f]{64}", cookie)
    assert set(marks) == {"HttpOnly", "SameSite=Lax", "Path=/", "Max-Age=34560000"}
    assert (await site.get("/", {"Cookie": cookie})).headers["Set-Cookie"] == first
    assert await site.cookie({"Cookie": "ddd-device=1"}) not in ("ddd-device=1", cookie)


async def test_under_an_https_address_the_cookie_is_secure(home):
    async with web_server(home, {"public_url": "https://derby.example.org"}) as site:
        cookie = (await site.get("/", {"Host": "derby.example.org"})).headers["Set-Cookie"]
        assert (cookie.startswith("__Host-"), "; Secure" in cookie) == (True, True)
        assert site.host.ssh.server.address.link("join", "X") == "https://derby.example.org/join/X"


async def test_a_page_under_a_strange_name_gets_no_cookie_and_leads_to_the_right_one(site):
    response = await site.get("/", {"Host": "elsewhere.example"})
    assert (response.status, "Set-Cookie" in response.headers) == (421, False)
    assert f'href="{site.url}/"' in await response.text()


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTPS://Derby.Example.org:443/", "https://derby.example.org"),
        ("http://[0:0::1]:8080", "http://[::1]:8080"),
        ("http://kockák.example", "http://xn--kockk-0qa.example"),
        ("http://example.org:70000", None),
        ("http://anna@example.org", None),
        ("http://a..b", None),
    ],
)
def test_an_address_is_spelled_as_browsers_spell_it(url, origin):
    assert origin_of(url) == origin


async def finished_game(lobby, *names):
    rooms = await lobby.table(*await lobby.members(*names))
    await play_together(rooms)
    return (await stage(rooms[0], FinishedView)).result.record_id


async def test_the_first_answer_is_the_whole_page_with_its_title(site):
    game = await finished_game(site.host.lobby, "anna", "bob")
    pages = {
        "/": ("Dice Domino Derby", "Quick game"),
        "/lobby/": ("Lobby", "anna"),
        "/puzzles": ("Today's five", "puzzle"),
        "/ladder": ("The ladder", "Dobbin"),
        "/settings": ("Settings", "Theme"),
        "/member/anna": ("anna", "anna"),
        f"/game/{game}": ("Replay: anna, bob", "The board is empty"),
    }
    for address, (title, words) in pages.items():
        html = await (await site.get(address)).text()
        assert unescape(re.search('og:title" content="(.*?)"', html)[1]).startswith(title)
        assert words in words_in(html.partition("<body>")[2])


async def test_a_finished_games_record_is_a_download(site):
    game = await finished_game(site.host.lobby, "anna", "bob")
    response = await site.get(f"/game/{game}.ddd")
    assert response.headers["Content-Disposition"] == f'attachment; filename="{game}.ddd"'
    assert read_record(await response.text(), check_seed=True).position.finished
    for address in ("/game/nosuchgame.ddd", "/game/nosuchgame", "/member/nobody"):
        assert (await site.get(address)).status == 404


async def test_fetching_changes_nothing_and_tests_no_code(site):
    lobby = site.host.lobby
    anna = await lobby.member("anna")
    table = (await anna.open_table(short_config(), RoomOptions())).view.code
    link = await anna.new_link_code()
    cookie, page = await site.member("Bea")
    await page.socket.close()
    await eventually(lambda: lobby.connections == 1)
    with closing(sqlite3.connect(lobby.path)) as database:
        before = list(database.iterdump())
        for headers in (None, cookie):
            for address in ("/", "/practice", "/tutorial", "/puzzles", "/night", "/table", "/new"):
                assert (await site.get(address, headers)).status == 200
            for word, code in (("join", table), ("table", table), ("link", link)):
                right, wrong = [await site.get(f"/{word}/{c}", headers) for c in (code, "BBBBB")]
                assert await right.text() == await wrong.text()
        assert list(database.iterdump()) == before
    assert (lobby.connections, lobby.rooms_open) == (1, 1)


async def test_a_private_server_shows_a_stranger_no_page_and_no_record(home):
    async with web_server(home) as site:
        game = await finished_game(site.host.lobby, "anna", "bob")
    (home / "server" / "authorized_keys").touch()
    async with web_server(home) as site:
        for address in ("/", "/standings", "/member/anna", f"/game/{game}", f"/game/{game}.ddd"):
            response = await site.get(address)
            text = words_in(await response.text())
            assert (response.status, "private" in text, "anna" in text) == (403, True, False)
