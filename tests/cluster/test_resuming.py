"""Sessions go on when the lobby restarts, or loses their front end for a while."""

import asyncio
from contextlib import aclosing, asynccontextmanager

import pytest

from ddd_tui.bus.admin_requests import Ban, ForgetMember, GetStatus
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import ClosedView, FinishedView, RoomOptions
from ddd_tui.cluster import protocol
from ddd_tui.cluster.front_side import RemoteLobby
from ddd_tui.cluster.lobby_side import offering, until_alone
from ddd_tui.engine.seeds import Seed
from tests.support.brokers import QUICK, UnreliableBroker, front_on, lobby_on
from tests.support.lobby import (
    LobbyHarness,
    asking,
    eventually,
    first,
    lobby_in,
    play,
    play_together,
    refused,
    short_config,
    stage,
    until,
)
from tests.support.night import play_for_the_night, seated, start_night
from tests.support.tables import answer, running

TIMING = QUICK._replace(silence=0.06, lease=0.3, patience=0.1)


class Cluster:
    def __init__(self, folder):
        self.broker, self.folder = UnreliableBroker(), folder

    @asynccontextmanager
    async def front(self):
        async with front_on(self.broker, TIMING) as front:
            harness = LobbyHarness.__new__(LobbyHarness)
            harness.transport = front
            yield harness

    @asynccontextmanager
    async def lobby(self, *fronts, **limits):
        """It begins once these front ends have found it."""
        async with (
            lobby_in(self.folder, **limits) as lobby,
            lobby_on(self.broker, lobby.transport, TIMING) as self.offered,
        ):
            await eventually(lambda: len(self.offered.gateways) >= len(fronts))
            yield lobby

    def lose(self, prefix):
        """Every message whose subject begins so. With `None`, no more than usual."""
        self.broker.down = lambda subject: bool(prefix) and subject.startswith(prefix)


@pytest.fixture
def cluster(tmp_path):
    return Cluster(tmp_path)


@pytest.fixture
async def front(cluster):
    async with cluster.front() as started:
        yield started


@pytest.mark.parametrize("lost", ["ddd.front", "ddd.lobby"], ids=["its answer", "the move"])
async def test_a_move_that_was_under_way_at_a_restart_is_made_once(cluster, front, lost):
    async with cluster.lobby(front) as lobby:
        guest = await front.guest("anna")
        room = await guest.open(short_config(length=12, humans=2))
        before = await play(room, lambda view: view.position.round > 3 and not view.position.roll)
        cluster.lose(lost)
        reply = room.send(answer(before))
        await asyncio.sleep(0.05)
    cluster.lose(None)
    async with cluster.lobby(front) as lobby:
        assert await reply is None
        await until(room, lambda view: view.update.revision > before.revision)
        ((steps,),) = lobby.sql("SELECT steps FROM games")
        picks = [
            step for step in steps.split("\n")[len(before.view.record.steps) :] if len(step) == 2
        ]
        assert picks == [str(answer(before).move)]
        assert (await play(room)).view.position.finished


async def test_players_are_told_meanwhile_and_no_clock_runs_down(cluster, front):
    async with cluster.lobby(front):
        anna, bob = await front.members("anna", "bob")
        rooms = await front.table(anna, bob, config=short_config(length=12), turn_seconds=10)
        before = await asking(rooms[0])
    wall, welcomed = anna.club.projector_views(), anna.me
    async with running(anna.until_ended()), aclosing(wall):
        async with cluster.lobby(front):
            assert not (await anext(wall)).reconnecting
            await eventually(lambda: anna.me is not welcomed)
        await eventually(lambda: anna.me.reconnecting)
        assert (await anext(wall)).reconnecting
        async with cluster.lobby(front):
            await eventually(lambda: not anna.me.reconnecting)
            view = await until(rooms[0], lambda view: view.seconds_left and not view.stage.away)
            assert (view.update.view, view.seconds_left > 9) == (before.view, True)
            assert (await play_together(rooms)).view.position.finished


async def test_a_last_move_that_was_stored_but_not_shown_is_shown_and_rated_once(cluster, front):
    def ends_it(view):
        return bool(view.choices) and all(choice.place == 3 for choice in view.choices)

    async with cluster.lobby(front) as lobby:
        pair = await front.members("anna", "bob")
        while True:
            rooms = await front.table(*pair, rated=True)
            if not (last := await play_together(rooms, ends_it)).view.position.finished:
                break
        cluster.lose("ddd.front")
        rooms[last.view.position.mover].send(answer(last))
        await eventually(lambda: not lobby.sql("SELECT 1 FROM games WHERE NOT finished"))
    cluster.lose(None)
    async with cluster.lobby(front) as lobby:
        assert all([(await stage(room, FinishedView)).result for room in rooms])
        ((games,),) = lobby.sql("SELECT count(*) FROM games")
        assert lobby.sql("SELECT games FROM members") == [(games,), (games,)]


async def test_an_invitation_goes_on_while_a_search_ends_with_a_sentence(cluster, front):
    async with cluster.lobby(front):
        anna, bob, cleo = await front.members("anna", "bob", "cleo")
        table = await anna.open_table(short_config(), RoomOptions())
        search = await bob.find_opponent()
    async with cluster.lobby(front):
        assert (await stage(search, ClosedView)).reason.key == "lobby.table_lost"
        await cleo.join(table.view.code)
        await until(
            table, lambda view: [seat.name for seat in view.stage.seats] == ["anna", "cleo"]
        )


async def test_a_line_of_chat_is_never_said_twice(cluster, front):
    async with cluster.lobby(front) as lobby:
        anna = await front.member("anna")
        cluster.lose("ddd.front")
        saying = asyncio.create_task(anna.club.say("hello"))
        await eventually(lambda: lobby.sql("SELECT 1 FROM lobby_chat"))
    cluster.lose(None)
    async with cluster.lobby(front):
        with refused("lobby.restarted"):
            await saying
        assert len((await first(anna.club.news())).chat) == 1


async def test_a_night_goes_on_across_two_front_ends_and_a_restart(cluster, front, clock):
    async with cluster.front() as other:
        async with cluster.lobby(front, other):
            players = [await front.member("anna"), await other.guest("bob")]
            await start_night(front, *players)
            await asyncio.gather(*map(play_for_the_night, players))
        async with cluster.lobby(front, other):
            await asyncio.gather(*map(seated, players))


async def test_presence_is_a_lease_and_a_front_end_that_was_only_cut_off_resumes(cluster, front):
    async with cluster.lobby(front) as lobby:
        anna = await front.member("anna")
        room = await anna.open(short_config(length=12))
        cluster.lose("ddd.lobby")
        await eventually(lambda: not lobby.connections and not lobby.rooms_open)
        cluster.lose(None)
        assert (await play(room)).view.position.finished
        assert (await lobby.transport.request(GetStatus())).online == 1


@pytest.mark.parametrize("lost", ["ddd.front", "ddd.lobby"], ids=["its answer", "the line"])
async def test_after_a_gap_the_same_lobby_says_a_line_exactly_once(cluster, front, lost):
    async with cluster.lobby(front):
        anna = await front.member("anna")
        cluster.lose(lost)
        saying = asyncio.create_task(anna.club.say("hello"))
        await asyncio.sleep(0.05)
        cluster.lose(None)
        await saying
        assert len((await first(anna.club.news())).chat) == 1


async def test_clocks_stop_with_the_broker_and_the_status_lists_the_front_ends(cluster, front):
    async with (
        lobby_in(cluster.folder, turn_seconds=0.6) as lobby,
        lobby_on(cluster.broker, lobby.transport, QUICK, lobby.transport.note_contact),
    ):
        rooms = await front.table(*await front.members("anna", "bob"))
        await asking(rooms[0])
        cluster.lose("ddd")
        await asyncio.sleep(1)
        status = await lobby.status()
        assert (status.cut_off, [each.sessions for each in status.fronts]) == (True, [2])
        steps = lobby.sql("SELECT steps FROM games")
        cluster.lose(None)
        await asyncio.sleep(0.1)
        assert lobby.sql("SELECT steps FROM games") == steps
        await until(rooms[0], lambda view: view.update.view.absent)


async def test_a_front_end_that_returns_takes_no_seat_from_a_newer_connection(cluster, front):
    async with cluster.lobby(front) as lobby:
        anna, bob = await front.member("anna"), await lobby.member("bob")
        old, bobs = await front.table(anna, bob, config=short_config(length=12))
        cluster.lose("ddd.lobby")
        await eventually(lambda: lobby.connections == 1)
        new = await (await lobby.member("anna")).rejoin()
        cluster.lose(None)
        assert (await stage(old, ClosedView)).reason.key == "room.taken_over"
        assert (await play_together([new, bobs])).view.position.finished


async def test_a_member_deleted_while_their_front_end_was_away_stays_deleted(cluster, front):
    async with cluster.lobby(front) as lobby:
        anna = await front.member("anna")
        cluster.lose("ddd.lobby")
        await eventually(lambda: not lobby.connections)
        await lobby.transport.request(ForgetMember("anna"))
        cluster.lose(None)
        with refused("lobby.no_session"):
            await anna.games()
        assert not lobby.sql("SELECT 1 FROM members")


async def test_the_limits_count_the_sessions_of_all_front_ends(cluster, front):
    async with cluster.front() as other, cluster.lobby(max_connections=3, max_per_address=2):
        await eventually(lambda: front.transport.reachable and other.transport.reachable)
        await front.member("anna"), await other.member("bob")
        with refused("admission.crowded"):
            await front.member("cleo")
        await other.member("dan", address="192.0.2.2")
        with refused("admission.full"):
            await front.member("eve", address="192.0.2.3")


async def test_presence_chat_and_a_ban_reach_every_front_end(cluster, front):
    async with cluster.front() as other, cluster.lobby(front, other) as lobby:
        anna, bob = await front.member("anna"), await other.member("bob")
        await anna.club.say("hello")
        assert [line.text for line in (await first(bob.club.news())).chat] == ["hello"]
        assert [each.name for each in (await first(bob.lobby_views())).people] == ["anna", "bob"]
        await lobby.transport.request(Ban("anna"))
        assert (await anna.until_ended()).key == "admission.banned"
        with refused("admission.banned"):
            await other.member("anna")


async def test_without_a_lobby_a_newcomer_is_told_and_a_player_can_leave(cluster, front):
    async with cluster.lobby(front):
        guest = await front.guest("anna")
        room = await guest.open(short_config(length=12))
    with refused("admission.no_lobby"):
        await front.member("bob")
    room.leave()
    assert await guest.disconnect() == guest.me.return_code


async def test_no_seed_of_an_unfinished_game_crosses_the_broker(cluster, front, monkeypatch):
    monkeypatch.setattr(Seed, "draw", lambda first_turn=1: Seed("5ec2e7" * 5, first_turn))
    async with cluster.lobby(front):
        anna, bob = await front.members("anna", "bob")
        rooms = await front.table(anna, bob, config=short_config(length=12))
        await play_together(rooms, lambda view: view.position.round > 3)
        await anna.game((await anna.unfinished()).latest.key), await anna.games()
    async with cluster.lobby(front):
        await play_together(rooms, lambda view: view.position.places)
        assert b"5ec2e7" not in b"".join(cluster.broker.carried)
        await play_together(rooms)
        await anna.club.record(rooms[0].view.stage.result.record_id)
        assert b"5ec2e7" in b"".join(cluster.broker.carried)


async def test_a_second_lobby_is_refused_also_if_both_start_at_once(cluster):
    await until_alone(cluster.broker)
    async with cluster.lobby() as lobby:
        with refused("second_lobby"):
            await until_alone(cluster.broker)
        async with offering(lobby.transport, cluster.broker, TIMING, lambda *_: None) as younger:
            with refused("second_lobby"):
                await younger.run()


async def test_a_front_end_of_another_version_is_refused_with_both(cluster, monkeypatch, caplog):
    caplog.set_level("INFO", "ddd_tui")
    async with cluster.lobby():
        theirs = protocol.version()
        monkeypatch.setattr(protocol, "version", lambda: "0-old")
        with pytest.raises(ProblemError) as caught:
            await RemoteLobby(cluster.broker, TIMING).run()
        await eventually(lambda: "front-refused version=0-old" in caplog.text)
    assert caught.value.problem.facts == {"theirs": theirs, "ours": "0-old"}
