"""A member's list of games."""

import time

from tests.support.lobby import asking, play, play_together, refused, short_config


async def test_every_game_is_on_some_page_and_each_unfinished_one_can_be_continued(
    lobby, monkeypatch
):
    monkeypatch.setattr("ddd_tui.lobby.handlers.history.PAGE", 2)
    anna = await lobby.member("anna")
    for length in (8, 10, 12):
        room = await anna.open(short_config(length=length))
        await asking(room)
        await room.leave()
    first = await anna.games()
    last = await anna.games(first.next)
    assert [game.header.length for game in first.games + last.games] == [12, 10, 8]
    assert last.next is None
    oldest = await anna.game(last.games[0].key)
    assert oldest.record.seed is None
    assert (await asking(await anna.resume(oldest))).view.position.length == 8
    assert (await anna.game(oldest.key)).when == oldest.when


async def test_deleting_takes_a_game_from_one_history_only(lobby):
    anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
    rooms = await lobby.table(anna, bob, config=short_config(length=8))
    (game,) = (await anna.games()).games
    with refused("in_use"):
        await anna.delete(game.key)
    await play_together(rooms)
    for room in rooms:
        await room.leave()
    for ask in (cleo.delete, cleo.game):
        with refused("game_gone"):
            await ask(game.key)
    await anna.delete(game.key)
    assert [len((await each.games()).games) for each in (anna, bob)] == [0, 1]
    await bob.delete(game.key)
    assert lobby.sql("SELECT id FROM games") == []


async def test_a_game_left_once_it_has_a_winner_is_kept_like_a_finished_one(lobby):
    anna = await lobby.member("anna")
    room = await anna.open(short_config(length=12))
    await play(room, lambda view: view.winner is not None)
    await room.leave()
    await lobby.flushed()
    lobby.sql("UPDATE games SET changed = 0")
    await lobby.expire()
    assert [game.decided for game in (await anna.games()).games] == [True]


async def test_a_game_stored_while_the_clock_was_ahead_is_not_the_latest(lobby):
    anna = await lobby.member("anna")
    await asking(await anna.open(short_config(length=8)))
    lobby.sql("UPDATE games SET changed = ?", time.time() + 86_400)
    await asking(await anna.open(short_config(length=12)))
    assert (await anna.unfinished()).latest.record.length == 12
