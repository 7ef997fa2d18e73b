"""Deleting a member's data, and names that were given up."""

import pytest

from ddd_tui.bus.admin_requests import ForgetMember, ListMembers, RenameMember
from ddd_tui.bus.requests import FetchRecord
from ddd_tui.bus.room_view import ClosedView, FinishedView, RoomOptions
from ddd_tui.engine import read_record
from tests.support.lobby import play, play_together, refused, short_config, stage, until

NAME = "Zsofika"


def traces(lobby):
    files = lobby.path.parent.glob("server.sqlite3*")
    return [path.name for path in files if NAME[1:].encode() in path.read_bytes()]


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
    await lobby.inside.context.tasks.finish()
    assert len(lobby.sql("SELECT id FROM games")) == 1
    assert traces(lobby) == []


async def test_a_rated_game_under_way_goes_on_for_the_other_player(start_lobby):
    async with start_lobby(grace_seconds=0.01) as lobby:
        leaver, bob = await lobby.members(NAME, "bob")
        rooms = await lobby.table(leaver, bob, config=short_config(target=2), rated=True)
        await lobby.transport.request(ForgetMember(NAME))
        assert (await stage(rooms[1], ClosedView)).reason.key == "room.player_deleted"
        room = await bob.resume((await bob.unfinished()).latest)
        await play(room)
        over = await stage(room, FinishedView)
        assert over.result.points is None
        assert not over.update.view.match.goes_on
    assert traces(lobby) == []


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
