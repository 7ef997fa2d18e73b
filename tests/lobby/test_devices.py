"""Linking and removing devices, and the host's invitations."""

import asyncio
import logging

from ddd_tui.bus.admin_requests import GetStatus, Invite, ListMembers
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.member_requests import MOST_DEVICES, LinkDevice, LinkOffer
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.settings import Settings
from ddd_tui.lobby.lobby import WRONG_CODES_A_MINUTE
from tests.support.lobby import (
    ADDRESS,
    browser_of,
    key_of,
    play,
    play_together,
    refused,
    short_config,
)


async def names(lobby):
    return [each.name for each in await lobby.transport.request(ListMembers())]


async def test_a_linked_device_has_the_members_name_settings_and_games(start_lobby, caplog):
    caplog.set_level(logging.INFO, "ddd_tui")
    async with start_lobby() as lobby:
        anna = await lobby.member("anna")
        await anna.save_settings(Settings(theme="light"), ["theme"])
        await play(await anna.open(short_config()))
        code = await anna.new_link_code()
    async with start_lobby() as lobby:
        phone = await lobby.looking("phone")
        assert await phone.preview_link(code) == await phone.preview_link(code) == LinkOffer("anna")
        assert await phone.link(f" {code.lower().replace('-', ' ')} ") == "anna"
        assert phone.me.ended.key == "link.done"
        phone = await lobby.browser("phone")
        await lobby.member("anna")
        assert (await lobby.transport.request(GetStatus())).online == 1
        assert (phone.me.name, phone.welcome.settings.theme) == ("anna", "light")
        assert len((await phone.games()).games) == 1
        listed = [(each.label, each.current) for each in await phone.devices()]
        assert listed == [("anna", False), ("Firefox, Android", True)]
    assert code[:5] not in caplog.text
    assert code[:5].encode() not in lobby.path.read_bytes()


async def test_a_code_works_once_also_for_two_who_bring_it_together(lobby):
    code = await (await lobby.member("anna")).new_link_code()
    both = [await lobby.browser(token) for token in "ab"]
    results = await asyncio.gather(*(each.link(code) for each in both), return_exceptions=True)
    assert sorted(isinstance(result, ProblemError) for result in results) == [False, True]


async def test_a_code_ends_after_ten_minutes_or_with_the_next(lobby):
    anna, phone = await lobby.member("anna"), await lobby.browser("phone")
    first, second = await anna.new_link_code(), await anna.new_link_code()
    lobby.sql("UPDATE link_codes SET expires = expires - 590")
    await phone.preview_link(second)
    with refused("link.no_such_code"):
        await phone.link(first)
    lobby.sql("UPDATE link_codes SET expires = expires - 11")
    with refused("link.no_such_code"):
        await phone.link(second)


async def test_a_guesser_at_the_same_address_blocks_no_code_that_is_too_long_to_guess(lobby):
    code, eve = await (await lobby.member("anna")).new_link_code(), await lobby.browser("eve")
    for _ in range(WRONG_CODES_A_MINUTE):
        with refused("no_such_code"):
            await eve.join("BBBBB")
        with refused("link.no_such_code"):
            await eve.preview_link("BBBBB-BBBBB")
    assert await (await lobby.browser("phone")).link(code) == "anna"


async def test_a_guest_is_told_to_get_a_key(lobby):
    guest, code = await lobby.guest("bob"), await (await lobby.member("anna")).new_link_code()
    for request in (guest.new_link_code(), guest.link(code)):
        with refused("link.needs_key"):
            await request


async def test_a_second_key_is_told_of_its_namesake_and_its_empty_member_goes(lobby):
    anna, second_key = await lobby.member("anna"), Identity(ADDRESS, key_of("other"), "anna")
    for _ in range(2):
        laptop = await lobby.connect(second_key)
        assert (laptop.me.name, laptop.welcome.namesake) == ("anna2", "anna")
    await laptop.link(await anna.new_link_code())
    assert (await lobby.connect(second_key)).welcome.namesake is None
    assert await names(lobby) == ["anna"]


async def test_games_of_its_own_move_only_when_that_is_agreed(lobby):
    anna, laptop, bob = await lobby.members("anna", "laptop", "bob")
    await play_together(await lobby.table(laptop, bob, rated=True))
    await play_together(rooms := await lobby.table(anna, laptop))
    code = await anna.new_link_code()
    assert await laptop.preview_link(code) == LinkOffer("anna", "laptop", 2, merges=True)
    with refused("link.at_table"):
        await laptop.link(code, agreed=True)
    await rooms[1].leave()
    with refused("link.has_games"):
        await laptop.link(code)
    assert len((await laptop.games()).games) == 2
    await laptop.link(code, agreed=True)
    past = (await anna.games()).games
    assert {frozenset(player.name for player in game.header.players) for game in past} == {
        frozenset({"anna", "laptop"}),
        frozenset({"laptop", "bob"}),
    }
    assert (await lobby.member("anna")).me.points is not None
    assert await names(lobby) == ["anna", "bob"]


async def test_a_member_with_another_device_keeps_their_games_when_one_moves(lobby):
    anna, bob = await lobby.members("anna", "bob")
    await play(await bob.open(short_config()))
    await (await lobby.browser("shared")).link(await bob.new_link_code())
    shared, code = await lobby.browser("shared"), await anna.new_link_code()
    assert await shared.preview_link(code) == LinkOffer("anna", "bob", 1, merges=False)
    await shared.link(code, agreed=True)
    assert [len((await each.games()).games) for each in (anna, bob)] == [0, 1]


async def test_a_removed_device_is_cut_off_with_any_code_that_it_got(lobby):
    anna, bob = await lobby.members("anna", "bob")
    with refused("device.last"):
        await anna.remove_device(key_of("anna"))
    await (await lobby.browser("lost")).link(await anna.new_link_code())
    lost = await lobby.browser("lost")
    code = await lost.new_link_code()
    with refused("device.gone"):
        await anna.remove_device(bob.identity.device)
    await anna.remove_device(browser_of("lost"))
    assert (await lost.until_ended()).key == "device.removed"
    lost = await lobby.browser("lost")
    assert lost.me.nameless
    with refused("link.no_such_code"):
        await lost.link(code)


async def test_a_member_has_only_so_many_devices(lobby):
    anna = await lobby.member("anna")

    async def add(number):
        identity = Identity(ADDRESS, browser_of(f"n{number}."))
        await lobby.transport.request(LinkDevice(identity, await anna.new_link_code()))

    for number in range(1, MOST_DEVICES):
        await add(number)
    with refused("link.too_many"):
        await add(0)


async def test_an_invitation_makes_a_new_member_or_gives_one_a_device(lobby):
    await lobby.member("anna")
    for name, token, expected in (("Cili", "c", "Cili"), ("ANNA", "a", "anna"), (None, "n", "")):
        invitation = await lobby.transport.request(Invite(name))
        assert invitation.is_member == (expected == "anna")
        await (await lobby.browser(token)).link(invitation.code)
        me = (await lobby.browser(token)).me
        assert me.name == expected if expected else me.nameless
    for name, why in (("ánna", "admin.invite_alike"), ("a b", "name.unfit"), ("", "name.unfit")):
        with refused(why):
            await lobby.transport.request(Invite(name))
