"""What a page comes to over its socket: a link, a name, privacy, and its way back."""

import json
import re

from ddd_tui.bus.admin_requests import Invite
from ddd_tui.bus.commands import Resign
from ddd_tui.bus.room_view import PlayingView, RoomOptions
from ddd_tui.config.settings import Speed
from tests.support.lobby import eventually, short_config, stage, until
from tests.support.pages import PageUser
from tests.support.web import web_server, words_in

MARKUP = "<img src=x>\"'&"


async def again(site, cookie, page):
    """As after a reload."""
    await page.socket.close()
    return await site.open(cookie, trail=page.shown["trail"], fresh=False)


async def test_somebody_who_only_looks_leaves_nothing_stored(site):
    page, lobby = await site.open(), site.host.lobby
    for address in ("/lobby", "/leaders", "/puzzles", "/ladder", "/settings", "/past", "/tutorial"):
        assert await page.send({"type": "go", "trail": ["/", address]})
        assert page.shown["trail"][-1].startswith(address)
    assert lobby.sql("SELECT * FROM members") == lobby.sql("SELECT * FROM devices") == []
    assert not lobby.connections


async def test_a_name_is_asked_for_only_on_meeting_other_people(site):
    page = await site.open()
    assert await page.act("quick")
    await page.until("Round ")
    await page.act("back")
    await page.act("find")
    await page.until("Your name")
    assert not await page.act("name", " ")
    assert await page.act("name", "Bea")
    assert page.shown["trail"][-1].startswith("/table/")
    assert site.host.lobby.sql("SELECT name FROM members") == [("Bea",)]


async def test_a_link_asks_first_and_then_the_page_is_the_member(site):
    code = await (await site.host.lobby.member("anna")).new_link_code()
    await (await site.open(at=f"/link/{code}")).until("Play as anna on this device?")
    page = await site.open(at=f"/link/{code}")
    await page.act("yes")
    await page.until("Welcome, anna.")
    assert page.shown["trail"] == ["/"]
    await (await site.open(at=f"/link/{code}")).until("wrong, used or too old")


async def test_a_private_server_takes_a_browser_only_by_invitation(home):
    (home / "server").mkdir(parents=True)
    (home / "server" / "authorized_keys").touch()
    async with web_server(home) as site:
        code = (await site.host.lobby.transport.request(Invite())).code
        cookie = {"Cookie": await site.cookie()}
        for at in ("/", "/join/BBBBB", "/standings"):
            assert "private" in (await (await site.open(cookie, at)).last_word())["text"]
        assert "wrong" in (await (await site.open(cookie, "/link/BBBBB")).last_word())["text"]
        page = await site.open(cookie, f"/link/{code}")
        await page.send({"type": "go", "trail": ["/", "/lobby"]})
        assert "Accept the invitation" in page.html
        await page.act("no")
        assert "private" in (await page.last_word())["text"]
        page = await site.open(cookie, f"/link/{code}")
        await page.act("yes")
        await page.until("Quick game")
        await (await site.open(cookie)).until("Quick game")


async def test_a_page_that_comes_back_is_in_its_solo_game(site):
    cookie = {"Cookie": await site.cookie()}
    page = await site.open(cookie)
    await page.act("quick")
    await page.socket.close()
    await eventually(lambda: not site.host.lobby.rooms_open)
    await (await again(site, cookie, page)).until("Round ")
    assert len(site.host.lobby.sql("SELECT id FROM games")) == 1


async def test_a_page_comes_back_to_its_address(site):
    cookie, _ = await site.member("Bea")
    for address, words in {"/tutorial/5": "lane 5", "/rules": "The idea", "/no": "no page"}.items():
        await (await site.open(cookie, trail=["/", address], fresh=False)).until(words)


async def at_a_table(site, **config):
    """Bea's cookie and page, and her opponent's room."""
    cookie, _ = await site.member("Bea")
    bob = await site.host.lobby.member("bob")
    room = await bob.open_table(short_config(length=12, **config), RoomOptions())
    page = await site.open(cookie, f"/join/{room.view.code}")
    await until(room, lambda view: view.company)
    await room.ready()
    await page.until("Round ")
    await stage(room, PlayingView)
    return cookie, page, room


async def test_a_page_that_had_the_rules_over_its_game_comes_back_to_both(site):
    cookie, page, room = await at_a_table(site)
    await page.act("rules")
    await page.socket.close()
    await until(room, lambda view: view.stage.away)
    page = await again(site, cookie, page)
    await page.until("The idea")
    await until(room, lambda view: not view.stage.away)
    await page.act("back")
    await page.until("Round ")


async def test_a_page_that_comes_back_to_the_podium_is_still_in_its_match(site):
    cookie, page, room = await at_a_table(site, target=3)
    await room.send(Resign(*room.view.role.seats))
    await page.until("Next game")
    await (await again(site, cookie, page)).until("Next game")


async def test_a_second_tab_at_the_menu_takes_no_seat_from_the_first(site, sessions):
    cookie, page, room = await at_a_table(site)
    assert (await site.open(cookie)).shown["trail"] == ["/"]
    assert await page.act("say", "still here")
    await until(room, lambda view: view.chat)


async def test_what_people_type_stays_text(site):
    _, page, room = await at_a_table(site)
    await room.say(MARKUP)
    await page.until(MARKUP)
    assert await page.act("say", MARKUP)
    await page.send({"type": "go", "trail": ["/", "/member/%3Cimg%20src=x%3E"]})
    sent = [each.get("body", "") + str(each.get("parts", "")) for each in page.messages]
    assert "<img" not in "".join(sent)


async def test_no_page_holds_the_seed_before_the_end(site, sessions):
    page = await site.open()
    you = PageUser(sessions[0].navigator)
    await you.user.change_settings(speed=Speed.OFF)
    await page.act("quick")
    for _ in range(3):
        await you.move()
    await you.do("rolls")
    await page.until("seal")
    ((header,),) = site.host.lobby.sql("SELECT header FROM games")
    seed = re.search("seed: (.+)", header)[1]
    assert seed not in json.dumps(page.messages)


async def test_a_puzzle_shows_no_chance_and_prefers_no_move_until_it_is_answered(site, sessions):
    page = await site.open(at="/ladder/4/try")
    await page.until("Lane")
    assert "data-first" not in page.html
    assert "%" not in words_in(page.html)
    await PageUser(sessions[0].navigator).move()
    await page.until("%")


async def test_a_question_about_a_link_outlasts_a_reload(site):
    code = await (await site.host.lobby.member("anna")).new_link_code()
    cookie = {"Cookie": await site.cookie()}
    page = await again(site, cookie, await site.open(cookie, f"/link/{code}"))
    await page.until("Play as anna on this device?")


async def test_a_reload_at_the_name_leads_to_the_page_that_asked_for_it(site):
    cookie = {"Cookie": await site.cookie()}
    page = await site.open(cookie, "/lobby")
    assert not await page.act("name", "Half", typing=True)
    await page.act("find")
    assert (await again(site, cookie, page)).shown["trail"] == ["/", "/lobby"]


async def test_the_tutorial_is_offered_no_more_after_a_game(site):
    cookie = {"Cookie": await site.cookie()}
    page = await site.open(cookie)
    for action in ("learn", "back", "quick", "back"):
        assert await page.act(action)
    assert "New here" not in (await site.open(cookie)).html


async def test_an_old_podium_takes_no_seat_from_the_tab_that_plays_on(site):
    cookie, page, room = await at_a_table(site, target=3)
    await room.send(Resign(*room.view.role.seats))
    await page.until("Next game")
    podium = page.shown["trail"][-1]
    await room.rematch()
    await page.act("rematch")
    await room.ready()
    await page.act("go")
    await until(room, lambda view: view.update and not view.update.view.forfeits)
    await page.until("Round ")
    assert (await site.open(cookie, podium)).shown["trail"] == ["/", podium]
    assert await page.act("say", "still here")


async def test_the_lobby_leads_back_to_a_game_that_was_left(site):
    _, page, room = await at_a_table(site)
    await page.send({"type": "go", "trail": ["/", "/lobby"]})
    await until(room, lambda view: view.stage.away)
    assert await page.act("resume")
    await until(room, lambda view: not view.stage.away)


async def test_a_full_name_is_taken(site):
    await site.member(" Anna  Kis ")
    assert site.host.lobby.sql("SELECT name FROM members") == [("Anna_Kis",)]
