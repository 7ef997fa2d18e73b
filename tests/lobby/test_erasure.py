"""Deleting a member's data, and names that were given up."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from ddd_tui.bus import admin_requests as orders
from ddd_tui.bus.admin_requests import ForgetMember, ListMembers, RenameMember
from ddd_tui.bus.progress import Progress
from ddd_tui.bus.requests import FetchRecord
from ddd_tui.bus.room_view import ClosedView, FinishedView, RoomOptions, WaitingView
from ddd_tui.bus.saves import Saved
from ddd_tui.engine import read_record
from tests.support.lobby import (
    eventually,
    first,
    key_of,
    play,
    play_into_the_race,
    play_together,
    refused,
    short_config,
    stage,
    until,
)
from tests.support.night import play_for_the_night, standings, start_night
from tests.support.slow import games_of, slow_table

pytestmark = pytest.mark.usefixtures("keeping_deleted_bytes")
NAME = "Zsofika"


def traces(lobby, *words):
    """The files that hold the name, or any of these words."""
    wanted = [word[1:].encode() for word in (NAME, *words)]
    files = [
        (path.name, path.read_bytes()) for path in lobby.path.parent.iterdir() if path.is_file()
    ]
    return [name for name, data in files if any(word in data for word in wanted)]


@pytest.mark.parametrize("by_host", [False, True])
async def test_the_name_leaves_every_record_and_the_file_and_others_keep_their_games(
    lobby, by_host
):
    leaver, bob = await lobby.members(NAME, "bob")
    await play(await leaver.open(short_config()))
    rooms = await lobby.table(leaver, bob, config=short_config(target=3), rated=True)
    await play_together(rooms)
    result = (await stage(rooms[1], FinishedView)).result
    assert traces(lobby)
    await (lobby.transport.request(ForgetMember(NAME)) if by_host else leaver.delete_my_data())
    assert (await leaver.until_ended()).key == "member.deleted"
    record = read_record(await lobby.transport.request(FetchRecord(result.record_id)))
    assert {player.name for player in record.players} == {"(deleted)", "bob"}
    assert [(m.name, m.games) for m in await lobby.transport.request(ListMembers())] == [("bob", 1)]
    assert [row.name for row in (await bob.leaderboard()).rows] == ["bob"]
    assert not (await bob.unfinished()).games
    assert len(lobby.sql("SELECT id FROM games")) == 1
    assert traces(lobby) == []


async def test_every_kind_of_trace_leaves_every_file_and_every_view(start_lobby, clock):
    words = ("Formerly", "Tabletka", "Whisper", "Laptopka")
    async with start_lobby(max_tables=9) as lobby:
        ask, (bob, cleo) = lobby.transport.request, await lobby.members("bob", "cleo")
        await ask(orders.Invite(NAME)), await ask(orders.Invite("Formerly"))
        leaver, tablet = await lobby.members("Formerly", "Tabletka")
        watched = await cleo.open_table(short_config(), RoomOptions())
        page = await lobby.browser("page")  # which chats before it is stored, and is linked later
        await (await page.join(watched.view.code)).leave()
        await page.rename("Laptopka")
        for talker in (page, tablet, leaver):
            await (visit := await talker.join(watched.view.code)).say("Whisper")
            await visit.leave()
            await talker.club.say("Whisper")
        await start_night(lobby, leaver, tablet)
        await asyncio.gather(play_for_the_night(leaver), play_for_the_night(tablet))
        await ask(orders.StopNight())
        await play_together(podium := await lobby.table(tablet, bob))
        await podium[0].leave()
        await tablet.add_progress(Progress(lessons=frozenset(["Whisper"])))
        for device in (tablet, page):
            await device.link(await leaver.new_link_code(), agreed=True)
        await ask(orders.Ban(key_of("Tabletka")))
        await leaver.rename(NAME)
        await play(solo := await leaver.open(short_config()))
        await solo.leave()
        bob_again = await lobby.member("bob")
        await play_together(match := await lobby.table(leaver, bob_again, config=short_config(3)))
        await match[1].rematch()
        await (await lobby.member("cleo")).resume(
            Saved("", match[0].view.update.view.record.until(2), None)
        )
        third = await lobby.member("bob")
        live = await lobby.table(leaver, third, config=short_config(2, length=12), rated=True)
        await play_into_the_race(live)
        await (await lobby.member("cleo")).club.challenge(NAME)
        at_home, slow = await lobby.member("Formerly"), RoomOptions(days=3)
        slow_codes = [
            await slow_table(at_home, bob, *more, config=short_config(2, players=2 + len(more)))
            for more in ((), [cleo])
        ]
        for code in slow_codes:
            await (visit := await at_home.join(code)).say("Whisper")
            await visit.leave()
        await bob.club.make_offer(short_config(), slow, NAME)
        await at_home.club.leave_offer((await at_home.club.slow_games()).challenges[0].code)
        await at_home.club.make_offer(short_config(), slow, "cleo")
        await at_home.club.make_offer(short_config(), slow)
        await at_home.club.block("bob"), await cleo.club.block(NAME)
        lobby.path.with_name("server.sqlite3.schema-6").write_text(NAME)
        lobby.path.with_name("server.sqlite3.before-restore-2027-01-04-1").write_text(NAME)

        await leaver.delete_my_data()

        for ended in (leaver, tablet, page, at_home):
            await ended.disconnect()
        await clock.skip(1)
        late = await lobby.member("late")
        codes = [room.view.code for room in (watched, podium[1], match[1], live[1])]
        ids = [row[0] for row in lobby.sql("SELECT id FROM games WHERE finished")]
        views = [
            *[(await late.join(code)).view for code in codes],
            await until(podium[1], lambda view: "(deleted)" in repr(view)),
            *[
                await first(each)
                for each in (late.lobby_views(), late.club.views(), late.club.news())
            ],
            await first(late.club.projector_views()),
            *[await ask(FetchRecord(each)) for each in ids],
            *[await ask(each) for each in (orders.ListBans(), orders.GetStatus(), ListMembers())],
            await standings(lobby),
            await late.club.past_nights(),
            await late.leaderboard(),
            await bob.games(),
            *[(await late.join(game.code)).view for game in await games_of(bob)],
            *[await each.club.slow_games() for each in (bob, cleo)],
            *[await each.club.read_news() for each in (bob, cleo)],
            await late.club.members(),
            await late.club.member_games("bob"),
        ]
        assert [word for word in (NAME, *words) if word in repr(views)] == []
        assert traces(lobby, *words, key_of("Formerly")) == []
    assert traces(lobby, *words, key_of("Formerly")) == []


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_opponent_stays_at_the_table_and_has_the_rated_win(start_lobby, restarts, caplog):
    caplog.set_level("INFO")
    async with start_lobby() as lobby:
        leaver, bob, cleo = await lobby.members(NAME, "bob", "cleo")
        lobby.sql("UPDATE members SET played_out = 1")
        others = [bob, cleo] if restarts else [bob]
        config = short_config(2, length=12, players=1 + len(others))
        await play_into_the_race(
            rooms := await lobby.table(leaver, *others, config=config, rated=True)
        )
        await lobby.transport.request(ForgetMember(NAME))
        view = (await until(rooms[1], lambda view: view.update.view.forfeits)).update.view
        assert (view.players[0].name, view.match.goes_on) == ("(deleted)", False)
        if not restarts:
            assert (await stage(rooms[1], FinishedView)).result.points[1] > 1000
    async with start_lobby() as lobby:
        if restarts:
            await play_together(
                [await each.rejoin() for each in await lobby.members("bob", "cleo")]
            )
        assert lobby.sql("SELECT games FROM members WHERE games") == [(1,)] * len(others)
        assert lobby.sql("SELECT * FROM vacated_seats") == []
    assert (traces(lobby), "member-deleted" in caplog.text, "crash" in caplog.text) == (
        [],
        True,
        False,
    )


async def test_a_match_between_its_games_becomes_a_table_that_anybody_can_join(lobby):
    leaver, bob, cleo = await lobby.members(NAME, "bob", "cleo")
    await play_together(rooms := await lobby.table(leaver, bob, config=short_config(3)))
    await rooms[1].rematch()
    await leaver.delete_my_data()
    await until(
        rooms[1], lambda view: isinstance(view.stage, WaitingView) and not view.stage.seats[0].name
    )
    assert (await cleo.join(rooms[1].view.code)).view.stage.own_seat == 0


async def test_whoever_watches_a_deleted_members_solo_game_is_shown_out(lobby):
    leaver, bob = await lobby.members(NAME, "bob")
    watching = await bob.join((await leaver.open(short_config(length=24))).view.code)
    await leaver.delete_my_data()
    assert (await stage(watching, ClosedView)).reason.key == "room.player_left"
    assert traces(lobby) == []


async def test_the_log_is_emptied_as_soon_as_a_reader_lets_go(lobby, monkeypatch):
    monkeypatch.setattr("ddd_tui.storage.server.database.LOG_RETRY_SECONDS", 0.01)
    leaver = await lobby.member(NAME)
    with closing(sqlite3.connect(lobby.path, isolation_level=None)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM members").fetchall()
        await leaver.delete_my_data()
        await asyncio.sleep(0.05)
        assert traces(lobby)
    await eventually(lambda: not traces(lobby))


@pytest.mark.parametrize("large", [False, True])
async def test_stray_copies_go_at_once_or_from_a_large_file_at_its_next_start(start_lobby, large):
    async with start_lobby() as lobby:
        leaver = await lobby.member(NAME)
        lobby.sql("CREATE TABLE ballast AS SELECT zeroblob(?)", large * 9_000_000)
        lobby.sql("CREATE TABLE stray AS SELECT ?", f"{NAME} " * 9000)
        lobby.sql("DROP TABLE stray")
        await leaver.delete_my_data()
        assert bool(traces(lobby)) == large
    async with start_lobby() as lobby:
        assert traces(lobby) == []


async def test_the_host_forgets_somebody_who_was_only_invited(lobby):
    code = (await lobby.transport.request(orders.Invite(NAME))).code
    assert await lobby.transport.request(ForgetMember(NAME.lower())) == NAME
    assert traces(lobby) == []
    with refused("link.no_such_code"):
        await (await lobby.browser("page")).link(code)


async def test_linking_and_expiry_leave_the_automatic_copies(lobby):
    (copy := lobby.path.with_name("server.sqlite3.schema-6")).touch()
    anna, other = await lobby.members("anna", "other")
    await other.link(await anna.new_link_code())
    await lobby.expire()
    assert copy.exists()


async def test_a_name_that_was_given_up_is_free_only_for_its_owner_until_a_month_is_over(lobby):
    anna, bob, cili = await lobby.members("anna", "bob", "cili")
    await anna.rename("Panni")
    await cili.delete_my_data()
    for name in ("Anna", "cili"):
        with refused("name.taken"):
            await bob.rename(name)
    assert (await lobby.guest("anna")).me.name == "~anna2"
    await anna.rename("anna")
    lobby.sql("UPDATE retired_names SET expires = expires - 30 * 86400")
    await bob.rename("cili")
    assert bob.me.name == "cili"


async def test_the_host_renames_somebody_at_a_table_who_cannot_change_it_back(lobby):
    rude, _ = await lobby.members("rude", "bob")
    room = await rude.open_table(short_config(), RoomOptions())
    with refused("name.taken"):
        await lobby.transport.request(RenameMember("rude", "Bob"))
    with refused("admin.no_member"):
        await lobby.transport.request(RenameMember("nobody", "x"))
    assert await lobby.transport.request(RenameMember("rude", "polite")) == "polite"
    await until(room, lambda view: view.stage.seats[0].name == "polite")
    await room.leave()
    with refused("name.taken"):
        await rude.rename("rude")
