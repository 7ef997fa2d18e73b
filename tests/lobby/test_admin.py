"""The host's"""

import asyncio

import pytest

from ddd_tui.bus.admin_requests import Ban, GetStatus, Kick, ListBans, Unban
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.requests import CheckAccess
from tests.support.lobby import ADDRESS, key_of, refused, short_config


async def test_the_status_has_every_session_and_counts_the_games(lobby):
    await (await lobby.member("anna")).open(short_config(length=12))
    await lobby.guest("bob")
    status = await lobby.transport.request(GetStatus())
    assert [(s.name, s.status, s.address, s.device) for s in status.sessions] == [
        ("anna", "playing", ADDRESS, key_of("anna")),
        ("~bob", "here", ADDRESS, None),
    ]
    assert (status.games, status.draining) == (1, False)


@pytest.mark.parametrize("target", ["ANNA", key_of("anna"), "192.0.2.9", "192.0.2.8/29"])
async def test_a_kick_ends_the_targets_sessions_and_no_others(lobby, target):
    anna, bob = await lobby.member("anna", "192.0.2.9"), await lobby.member("bob")
    assert await lobby.transport.request(Kick(target)) == 1
    assert (await anna.until_ended()).key == "admission.kicked"
    with refused("kicked"):
        await anna.open(short_config())
    await bob.open(short_config())
    with refused("nobody"):
        await lobby.transport.request(Kick("cleo"))


async def test_a_ban_outlasts_a_restart_until_it_is_lifted(start_lobby):
    async with start_lobby() as lobby:
        anna = await lobby.member("anna")
        assert await lobby.transport.request(Ban("anna")) == ("key", (key_of("anna"),), 1)
        assert (await anna.until_ended()).key == "admission.banned"
        await lobby.transport.request(Ban("2001:db8::1"))
    async with start_lobby() as lobby:
        assert [ban[:3] for ban in await lobby.transport.request(ListBans())] == [
            ("key", key_of("anna"), "anna"),
            ("address", "2001:db8::/64", None),
        ]
        with refused("banned"):
            await lobby.member("anna")
        with refused("banned"):
            await lobby.transport.request(CheckAccess(Identity("2001:db8::7")))
        assert await lobby.transport.request(Unban("anna")) == (key_of("anna"),)
        assert (await lobby.member("anna")).me.name == "anna"
        with refused("not_banned"):
            await lobby.transport.request(Unban("anna"))


async def test_a_ban_catches_somebody_who_is_just_connecting(lobby):
    connecting = asyncio.create_task(lobby.member("anna"))
    await lobby.transport.request(Ban(key_of("anna")))
    with refused("banned"):
        await (await connecting).leaderboard()


@pytest.mark.parametrize("target", ["~bela", "BELA", ADDRESS])
async def test_a_guests_ban_spares_members_and_is_lifted_after_the_guest_has_gone(
    start_lobby, target
):
    async with start_lobby() as lobby:
        anna, bela = await lobby.member("anna"), await lobby.guest("bela")
        assert await lobby.transport.request(Ban("~bela")) == ("guests", (f"{ADDRESS}/32",), 1)
        await bela.disconnect()
        await anna.leaderboard()
    async with start_lobby() as lobby:
        await lobby.member("cleo")
        with refused("banned"):
            await lobby.guest("other")
        await lobby.transport.request(Unban(target))
        assert (await lobby.guest("bela")).me.name == "~bela"


async def test_kicking_a_guest_spares_the_other_guests_there(lobby):
    await lobby.guest("bela")
    await lobby.guest("cleo")
    assert await lobby.transport.request(Kick("~bela")) == 1


@pytest.mark.parametrize("target", [ADDRESS, f"::ffff:{ADDRESS}", "::FFFF:c000:200/120"])
@pytest.mark.parametrize("address", [ADDRESS, f"::ffff:{ADDRESS}"])
async def test_an_ipv4_address_is_the_same_in_ipv6_form(lobby, target, address):
    await lobby.transport.request(Ban(target))
    with refused("banned"):
        await lobby.guest("bela", address)
    await lobby.guest("cleo", "::ffff:198.51.100.1")
    await lobby.guest("dora", "::1")


async def test_a_ban_in_the_first_releases_spelling_can_be_lifted(lobby):
    lobby.sql("INSERT INTO bans (target) VALUES ('::ffff:c000:200/120')")
    await lobby.transport.request(Ban("198.51.100.1"))
    await lobby.transport.request(Unban("192.0.2.0/24"))
    assert [ban.target for ban in await lobby.transport.request(ListBans())] == ["198.51.100.1/32"]
