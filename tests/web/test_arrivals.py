"""What a page comes to, with the real game behind it: a link, privacy, and its way back."""

from ddd_tui.bus.admin_requests import Invite
from ddd_tui.bus.commands import Resign
from ddd_tui.bus.room_view import PlayingView, RoomOptions
from tests.support.lobby import eventually, short_config, stage, until
from tests.support.web import web_server


async def press(page, keys, then):
    await page.socket.send_bytes(keys.encode())
    await page.until(then)


async def test_a_link_asks_first_and_then_the_page_is_the_member(site):
    code = await (await site.host.lobby.member("anna")).new_link_code()
    await site.get(f"/link/{code}")
    await (await site.open(path=f"/link/{code}")).until("Play as anna on this device?")
    page = await site.open(path=f"/link/{code}")
    await page.until("Play as anna on this device?")
    await press(page, "\r", "Welcome, anna.")
    await (await site.open(path=f"/link/{code}")).until("wrong, used or too old")


async def test_a_private_server_takes_a_browser_only_by_invitation(home):
    (home / "server").mkdir(parents=True)
    (home / "server" / "authorized_keys").touch()
    async with web_server(home) as site:
        code = (await site.host.lobby.transport.request(Invite())).code
        cookie = {"Cookie": await site.cookie()}
        for path in ("/", "/join/BBBBB"):
            assert "private" in str(await (await site.open(cookie, path=path)).last_word())
        assert "wrong" in str(await (await site.open(cookie, path="/link/BBBBB")).last_word())
        page = await site.open(cookie, path=f"/link/{code}")
        await page.until("Accept the invitation")
        await page.socket.send_bytes(b"\x1b[B\r")
        assert "private" in str(await page.last_word())
        page = await site.open(cookie, path=f"/link/{code}")
        await page.until("Accept the invitation")
        await press(page, "\r", "Your name")
        await press(page, "Bea\r\r", "Welcome, Bea.")
        await (await site.open(cookie)).until("Welcome, Bea.")


async def test_a_page_that_comes_back_is_in_its_solo_game(site):
    cookie = {"Cookie": await site.cookie()}
    page = await site.open(cookie)
    await page.until("Your name")
    await press(page, "Bea\r\r", "Welcome, Bea.")
    await press(page, "g", "Round ")
    await page.socket.close()
    await eventually(lambda: not len(site.host.lobby.inside.rooms))
    await (await site.open(cookie, back=True)).until("Round ")


async def test_a_page_comes_back_to_its_address(site):
    cookie = {"Cookie": await site.cookie()}
    await press(await site.open(cookie), "Bea\r\r", "Welcome, Bea.")
    for address, words in {"/tutorial/5": "lane 5", "/rules": "The idea", "/no": "no page"}.items():
        await (await site.open(cookie, back=True, at=address)).until(words)


async def at_a_table(site, **config):
    """Bea's cookie and page, and her opponent's room."""
    cookie = {"Cookie": await site.cookie()}
    await press(await site.open(cookie), "Bea\r\r", "Welcome, Bea.")
    bob = await site.host.lobby.member("bob")
    room = await bob.open_table(short_config(length=12, **config), RoomOptions())
    page = await site.open(cookie, path=f"/join/{room.view.code}")
    await until(room, lambda view: view.company)
    await room.ready()
    await page.until("Round ")
    await stage(room, PlayingView)
    return cookie, page, room


async def test_a_page_that_had_the_rules_over_its_game_comes_back_to_both(site):
    cookie, page, room = await at_a_table(site)
    await page.socket.close()
    await until(room, lambda view: view.stage.away)
    page = await site.open(cookie, back=True, at="/rules")
    await page.until("The idea")
    await until(room, lambda view: not view.stage.away)
    await press(page, "\x1b", "Round ")


async def test_a_page_that_comes_back_to_the_podium_is_still_in_its_match(site):
    cookie, page, room = await at_a_table(site, target=3)
    await room.send(Resign(*room.view.role.seats))
    await page.until("Next game")
    at = [each["address"] for each in page.messages if each["type"] == "address"][-1]
    await page.socket.close()
    await (await site.open(cookie, back=True, at=at)).until("Next game")
