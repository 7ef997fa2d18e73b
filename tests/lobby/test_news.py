"""What a member learns of the others: news, the list of members, their pages, and blocks."""

import pytest

from ddd_tui.bus.lobby_view import Challenger
from ddd_tui.bus.progress import Grade, Progress
from ddd_tui.bus.room_view import ClosedView, FinishedView, RoomOptions
from ddd_tui.bus.slow_view import Ended, Ending
from ddd_tui.training.figures import GameSize, form
from tests.support.lobby import eventually, first, play_together, refused, short_config, stage
from tests.support.night import start_night
from tests.support.pages import NOON
from tests.support.slow import play_by_visits, slow_table
from tests.support.tables import running

SLOW = RoomOptions(days=3)


async def rated_duel(lobby, *people, **options):
    await play_together(rooms := await lobby.table(*people, rated=True, **options))
    result = (await stage(rooms[0], FinishedView)).result
    for room in rooms:
        await room.leave()
    return result


async def test_news_is_told_once_and_survives_a_restart(start_lobby):
    async with start_lobby() as lobby:
        anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
        assert (await anna.club.read_news()).is_empty
        await bob.club.say("Heard while she is on")
        await anna.club.make_offer(short_config(), SLOW, "cleo")
        code = await slow_table(anna, bob)
        await anna.disconnect()
        await lobby.flushed()
        await cleo.club.leave_offer((await cleo.club.slow_games()).challenges[0].code)
        await bob.club.make_offer(short_config(), SLOW, "anna")
        await bob.club.say("Anybody there?")
        await (await bob.join(code)).say("Your move")
        await start_night(lobby, delay=86_400)
    async with start_lobby() as lobby:
        await (await lobby.member("anna")).disconnect()  # as a script does
        anna = await lobby.member("anna")
        news = await anna.club.read_news()
        assert news.ended == (Ended(Ending.DECLINED, ("cleo",)),)
        assert [each.maker for each in news.challenges] == ["bob"]
        assert (news.chat, [game.code for game in news.talk], news.night) == (1, [code], True)
        assert (await anna.club.read_news()).is_empty
        assert (await (await lobby.member("newcomer")).club.read_news()).is_empty


async def test_a_game_that_ended_is_news_only_to_whoever_did_not_see_it(lobby):
    people = await lobby.members("anna", "bob")
    await slow_table(*people, config=short_config())
    await play_by_visits(lobby, *people)
    told = [(await each.club.read_news()).ended for each in people]
    assert sorted(map(len, told)) == [0, 1]


async def test_a_live_challenge_has_its_terms(lobby):
    anna, bob = await lobby.members("anna", "bob")
    async with running(bob.until_ended()):
        await anna.club.challenge("bob", rated=False, target=3)
        await eventually(lambda: bob.me.challenger == Challenger("anna", False, 3))
    with refused("challenge.theirs_first"):
        await bob.club.challenge("anna")
    room = await bob.club.accept()
    assert (room.view.rated, room.view.update.view.match.target) == (False, 3)


async def test_a_block_ends_and_refuses_challenges_and_hides_chat(start_lobby):
    async with start_lobby() as lobby:
        anna, bob = await lobby.members("anna", "bob")
        await bob.club.make_offer(short_config(), SLOW, "anna")
        live = await bob.club.challenge("anna")
        await anna.club.block("bob")
        assert (await stage(live, ClosedView)).reason.key == "challenge.declined"
        assert (await anna.club.slow_games()).challenges == ()
    async with start_lobby() as lobby:
        anna, bob = await lobby.members("anna", "bob")
        table = await anna.club.make_offer(short_config(), SLOW)
        for attempt in (
            bob.club.challenge("anna"),
            bob.club.make_offer(short_config(), SLOW, "anna"),
            bob.club.take_offer(table.code),
        ):
            with refused("challenge.blocked"):
                await attempt
        await bob.club.say("Hey")
        chat = (await first(anna.club.news())).chat
        assert (anna.me.heard(chat), len(bob.me.heard(chat))) == ((), 1)
        assert (await anna.club.read_news()).chat == 0
        assert (await anna.club.member_page("bob")).blocked
        await anna.club.block("bob", blocked=False)
        await bob.club.make_offer(short_config(), SLOW, "anna")


async def test_members_are_listed_in_parts_with_when_they_were_on(lobby, monkeypatch):
    monkeypatch.setattr("ddd_tui.storage.server.member_pages.MEMBERS_AT_A_TIME", 3)
    anna, *_ = await lobby.members("anna", "bob", "cleo")
    await lobby.guest("gus"), await lobby.browser("nameless")
    lobby.sql("UPDATE members SET seen = seen - 7200 WHERE name = 'anna'")
    begin = await anna.club.members()
    rest = await anna.club.members(begin.next)
    assert [row.name for row in begin.rows + rest.rows] == ["cleo", "bob", "anna"]
    assert (rest.rows[0].seconds_away // 3600, rest.next) == (2, None)


async def test_a_page_has_ratings_and_only_the_games_that_the_asker_may_see(lobby):
    anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
    public = await rated_duel(lobby, anna, bob)
    private = await rated_duel(lobby, anna, bob, private=True)
    assert (await cleo.club.member_page("anna")).ratings == (*public.points, private.points[1])
    for asker, seen in ((cleo, [public]), (bob, [private, public])):
        listed = (await asker.club.member_games("anna")).results
        assert [each.record_id for each in listed] == [each.record_id for each in seen]


async def test_the_leaderboard_has_accuracy_and_can_be_of_the_last_thirty_days(lobby):
    anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
    await rated_duel(lobby, anna, bob)
    lobby.sql("UPDATE games SET changed = changed - 31 * 86400")
    before, after = (await rated_duel(lobby, anna, cleo)).points
    grades = (
        Grade(f"g{n}", NOON.replace(minute=n), 2 + n % 2, 12, "human", n / 100, 0.5)
        for n in range(30)
    )
    progress = await anna.add_progress(Progress(tuple(grades)))
    lobby.sql("INSERT INTO progress SELECT id, '{' FROM members WHERE name = 'cleo'")
    everybody, recent = await anna.leaderboard(), await anna.leaderboard(recent=True)
    assert (everybody.total, everybody.own.games) == (3, 2)
    assert everybody.own.accuracy == pytest.approx(form(progress, GameSize.DUEL).accuracy)
    assert {row.name for row in recent.rows} == {"anna", "cleo"}
    assert (recent.own.games, recent.own.change) == (1, after - before)
    assert recent.rows[recent.own.rank - 1] == recent.own
    assert (await bob.leaderboard(recent=True)).own is None


async def test_linking_is_no_way_round_a_block(lobby):
    anna, bob, other = await lobby.members("anna", "bob", "other")
    await anna.club.block("bob")
    await bob.link(await other.new_link_code(), agreed=True)
    with refused("challenge.blocked"):
        await other.club.challenge("anna")
