"""A browser is a member like any other, but it can look without being one."""

import asyncio
from itertools import product

from ddd_tui.bus.admin_requests import Ban, ForgetMember, ListMembers, Unban
from ddd_tui.bus.room_view import RoomOptions, WaitingView
from ddd_tui.config.settings import Settings
from tests.support.lobby import play, play_together, refused, short_config, until


async def own_turn(room):
    view = await until(room, lambda view: view.update and view.update.view.asks(view.role.seats))
    return view.update.view.position


def stored(lobby):
    tables = lobby.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")
    return {table: lobby.sql(f"SELECT * FROM {table}") for (table,) in tables}


async def test_one_that_only_looks_leaves_nothing_and_its_first_change_makes_it_a_member(lobby):
    await own_turn(await (await lobby.member("anna")).open(short_config()))
    before = stored(lobby)
    phone = await lobby.looking("phone")
    assert (await phone.games()).games == await phone.devices() == ()
    assert (await phone.leaderboard()).rows == (await phone.progress()).days == ()
    await phone.save_settings(Settings(welcomed=True), ["welcomed"])
    await lobby.flushed()
    assert stored(lobby) == before
    await phone.rename("Bea")
    assert (await lobby.looking("phone")).me.name == "Bea"


async def test_its_name_settings_and_games_are_those_of_every_tab(start_lobby):
    async with start_lobby() as lobby:
        phone, other_tab = await lobby.browser("phone"), await lobby.browser("phone")
        await phone.rename("Bea")
        await phone.save_settings(Settings(theme="light"), ["theme"])
        await play(await phone.open(short_config()))
        assert len((await other_tab.games()).games) == 1
    async with start_lobby() as lobby:
        phone = await lobby.browser("phone")
        assert (phone.me.name, phone.welcome.settings.theme) == ("Bea", "light")


async def test_a_crowd_gets_different_names_and_nobody_can_take_one_of_them(lobby):
    crowd = await asyncio.gather(*(lobby.browser(f"b{n}") for n in range(40)))
    assert len({each.me.name for each in crowd}) == 40
    await crowd[0].rename("Bea")
    for other in (crowd[1], await lobby.member("anna")):
        with refused("name.taken"):
            await other.rename("bea")
    assert (await lobby.member("Bea")).me.name == "Bea2"


async def test_it_may_sit_at_a_rated_table(lobby):
    rooms = await lobby.table(await lobby.member("anna"), await lobby.browser("b"), rated=True)
    assert rooms[1].view.rated
    assert rooms[1].view.role.seats


async def test_it_returns_to_its_solo_game_after_a_restart_as_nobody_else_can(start_lobby):
    async with start_lobby() as lobby:
        position = await own_turn(room := await (await lobby.browser("b")).open(short_config()))
    async with start_lobby() as lobby:
        assert await (await lobby.browser("other")).return_to_room(room.view.code) is None
        room = await (await lobby.browser("b")).return_to_room(room.view.code)
        assert await own_turn(room) == position


async def test_it_returns_to_a_waiting_room_while_its_dead_connection_is_still_there(lobby):
    table = await (await lobby.member("anna")).open_table(short_config(), RoomOptions())
    await (await lobby.browser("b")).join(table.view.code)
    stage = (await (await lobby.browser("b")).return_to_room(table.view.code)).view.stage
    assert isinstance(stage, WaitingView)
    assert stage.own_seat == 1


async def test_a_reload_keeps_the_openers_seat_and_starts_no_game_without_them(lobby):
    page = await lobby.browser("b")
    code = (await page.open_table(short_config(), RoomOptions())).view.code
    friend = await (await lobby.member("anna")).join(code)
    await friend.ready()
    await page.disconnect()
    await until(friend, lambda view: view.update or view.stage.seats[0].away)
    stage = (await (await lobby.browser("b")).return_to_room(code)).view.stage
    assert (stage.own_seat, stage.opener, stage.seats[0].away) == (0, 0, False)


async def test_a_game_that_begins_during_a_reload_has_its_seat(lobby):
    table = await (await lobby.member("anna")).open_table(short_config(), RoomOptions())
    page = await lobby.browser("b")
    await page.join(table.view.code)
    await page.disconnect()
    await table.ready()
    room = await (await lobby.browser("b")).return_to_room(table.view.code)
    assert (await until(room, lambda view: view.update)).role.seats == {1}


async def test_a_held_seat_is_freed_after_the_grace_time_or_with_its_member(start_lobby):
    async with start_lobby(grace_seconds=0.1) as lobby:
        table = await (await lobby.member("anna")).open_table(short_config(), RoomOptions())
        for forgotten in (False, True):
            page = await lobby.browser("b")
            await page.join(table.view.code)
            await page.disconnect()
            if forgotten:
                await lobby.transport.request(ForgetMember(page.me.name))
                assert [each.names for each in await lobby.tables()] == [("anna",)]
            await until(table, lambda view: view.stage.seats[1].away)
            await until(table, lambda view: not view.stage.seats[1].name)


async def test_a_rematch_waits_out_a_reload_but_seats_nobody_who_stays_away(start_lobby):
    async with start_lobby(turn_seconds=0.5) as lobby:
        page = await lobby.browser("b")
        rooms = await lobby.table(await lobby.member("anna"), page)
        await play_together(rooms)
        await rooms[0].rematch()
        await rooms[0].ready()
        await page.disconnect()
        await until(rooms[0], lambda view: not view.update and view.stage.seats[1].away)
        begun = await until(rooms[0], lambda view: view.update)
        assert [player.human for player in begun.update.view.players] == [True, False]


async def test_one_that_sat_down_and_never_played_is_forgotten_within_hours(lobby):
    sitter, player = await lobby.browser("sitter"), await lobby.browser("player")
    await sitter.save_settings(Settings(theme="light"), ["theme"])
    await (await sitter.open_table(short_config(), RoomOptions())).leave()
    await player.rename("Bea")
    await play(await player.open(short_config()))
    await asyncio.gather(sitter.disconnect(), player.disconnect())
    await lobby.flushed()
    lobby.sql("UPDATE members SET seen = seen - 3700")
    await lobby.expire()
    assert [each.name for each in await lobby.transport.request(ListMembers())] == ["Bea"]


async def test_deleting_its_games_costs_no_member_their_settings_or_rating(lobby):
    solo, anna, bob = [await lobby.browser(name) for name in ("solo", "anna", "bob")]
    await solo.save_settings(Settings(theme="light"), ["theme"])
    await play(await solo.open(short_config()))
    await play_together(rooms := await lobby.table(anna, bob, rated=True))
    await asyncio.gather(*(room.leave() for room in rooms))
    await asyncio.gather(solo.disconnect(), anna.disconnect(), bob.disconnect())
    for member in [await lobby.browser(name) for name in ("solo", "anna", "bob")]:
        await member.delete((await member.games(0)).games[0].key)
        await member.disconnect()
    await lobby.flushed()
    lobby.sql("UPDATE members SET seen = 0")
    await lobby.expire()
    assert lobby.sql("SELECT id FROM games") == []
    assert len(await lobby.transport.request(ListMembers())) == 3


async def test_a_ban_on_a_name_keeps_out_every_device_also_one_that_never_played(start_lobby):
    async with start_lobby() as lobby:
        anna, lurker = await lobby.member("anna"), await lobby.browser("lurker")
        await (await lobby.browser("phone")).link(await anna.new_link_code())
        spare_code = await anna.new_link_code()
        await lurker.rename("Lurker")
        for name in ("anna", "lurker"):
            await lobby.transport.request(Ban(name))
    async with start_lobby() as lobby:
        for token in ("phone", "lurker"):
            with refused("admission.banned"):
                await lobby.browser(token)
        with refused("link.no_such_code"):
            await (await lobby.browser("tablet")).link(spare_code)
        await lobby.transport.request(Unban("anna"))
        assert (await lobby.browser("phone")).me.name == "anna"


async def test_a_banned_guest_cannot_come_back_in_a_new_browser(lobby):
    regular = await lobby.browser("regular")
    await regular.open(short_config())
    await lobby.guest("troll")
    await (named := await lobby.browser("named")).rename("Named")
    closing = asyncio.create_task((await lobby.looking("looker")).until_ended())
    await asyncio.sleep(0.1)
    await lobby.transport.request(Ban("~troll"))
    assert (await named.until_ended()).key == (await closing).key == "admission.banned"
    for token, arrive in product(("fresh", "named"), (lobby.browser, lobby.looking)):
        with refused("admission.banned"):
            await arrive(token)
    assert (await lobby.browser("regular")).me.name == regular.me.name
