"""The menu in lines of text reaches all that the screens do."""

import asyncio

import pytest

from ddd_tui.bus.admin_requests import Announce
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.text import Translator
from tests.support.lobby import play, play_together, short_config, until
from tests.support.night import seen
from tests.support.server import new_key, server

RATE = 5000


@pytest.fixture
async def callers(tmp_path):
    async with server(tmp_path, input_rate=RATE) as started:
        yield started


class Reader:
    """Somebody who answers each question after hearing it."""

    async def connect(self, callers, command="menu", name="anna", key=None):
        connection = await callers.connect(name, key or new_key())
        self.process = await connection.create_process(command)
        return self

    async def hear(self, words):
        async with asyncio.timeout(15):
            heard = await self.process.stdout.readuntil(words)
        print(heard)  # for a failure's report
        return heard

    async def choose(self, label):
        listing = await self.hear(
            [f". {each}" for each in ([label] if type(label) is str else label)]
        )
        self.type(listing.splitlines()[-1].partition(".")[0])

    def type(self, line):
        self.process.stdin.write(f"{line}\n")

    async def play(self):
        while "The game is over" not in await self.hear(("a move, or help.", "The game is over")):
            self.type(1)


async def test_menu_leaves_a_game_for_the_leaderboard_and_continue_leads_back(callers):
    bob, cili = await callers.lobby.members("bob", "cili")
    await play_together(await callers.lobby.table(bob, cili, rated=True))
    done = await callers.run("plain", key=new_key(), typed="menu\n5\n\n4\n6\nmenu\nnine\n2\nquit\n")
    assert done.exit_status == 0
    for words in ("Number 1: ", "bob, free.", '"nine" is not one of'):
        assert words in done.stdout
    assert done.stdout.count("This is Dice Domino Derby") == 2


async def test_the_main_menu_has_eight_lines_and_a_word_for_the_rules(callers):
    done = await callers.run("menu", key=new_key(), typed="rules\n9\n")
    assert Translator()("plain.rules").splitlines()[0] in done.stdout
    assert '"9" is not one of' in done.stdout


async def test_a_table_is_opened_played_reviewed_and_deleted(callers):
    anna = await Reader().connect(callers)
    for label in ("Lobby", "Open a table"):
        await anna.choose(label)
    for label in ("Track", "4 spaces", "Open the table"):
        await anna.choose(label)
    await anna.hear("The table's code is ")
    room = await (await callers.lobby.member("bob")).join((await anna.hear("."))[:-1])
    await anna.hear("bob has sat down.")
    anna.type("")
    await until(room, lambda view: view.update)
    await asyncio.gather(anna.play(), play(room))
    await anna.choose("Rematch")
    await anna.hear("You have a seat.")
    anna.type("menu")
    for label in ("Today's five, the ladder", "Past games", "20", "Hear the review"):
        await anna.choose(label)
    await anna.hear("Chances of winning")
    anna.type("")
    await anna.choose("20")
    await anna.choose("Delete this game")
    anna.type("yes")
    await anna.hear("No games yet")


async def test_a_game_is_watched_from_the_lobby(callers):
    await (await callers.lobby.member("bob")).open(short_config())
    anna = await Reader().connect(callers)
    for label in ("Lobby", "Watch bob"):
        await anna.choose(label)
    assert "bob plays" in await anna.hear("hash is")


async def test_settings_are_kept_and_no_number_deletes_a_member(callers):
    anna = await Reader().connect(callers, key=(key := new_key()))
    for label in ("Settings", "Your name"):
        await anna.choose(label)
    anna.type("Panni")
    await anna.choose("Delete my data")
    anna.type("1")
    for label in ("Language", "Magyar"):
        await anna.choose(label)
    await anna.hear("Beállítások")
    panni = await Reader().connect(callers, key=key)
    await panni.hear("A neved: Panni.")
    for label in ("Beállítások", Translator("hu")("member.delete")):
        await panni.choose(label)
    panni.type("igen")
    done = await panni.process.wait()
    await callers.lobby.flushed()
    assert callers.lobby.sql("SELECT name FROM members") == []
    assert "töröltük" in done.stderr


async def test_a_guest_at_a_rated_table_is_told_how_to_get_a_key(callers):
    bob = await callers.lobby.member("bob")
    room = await bob.open_table(short_config(), RoomOptions(rated=True))
    assert "ssh-keygen" in (await callers.run(f"plain {room.view.code}", typed="quit\n")).stdout


async def test_a_window_too_small_goes_on_with_the_same_game_in_lines(callers):
    anna = await callers.open(key=new_key())
    await anna.press("g", "Round ")
    anna.channel.change_terminal_size(30, 10)
    await anna.until("Play in lines of text")
    anna.type("l")
    await anna.until_sent("Type a number")
    assert len(callers.lobby.sql("SELECT id FROM games")) == 1


async def test_news_comes_as_lines_and_a_challenge_is_answered_by_a_word(callers):
    anna = await Reader().connect(callers, "plain")
    await anna.hear("a move, or help.")
    await callers.lobby.transport.request(Announce("Pizza"))
    await anna.hear("The host says: Pizza")
    bob, cili = await callers.lobby.members("bob", "cili")
    for rival, word, answer in ((bob, "decline", "You have declined."), (cili, "accept", "cili")):
        await rival.club.challenge("anna")
        await anna.hear(f"{rival.me.name} challenges you")
        anna.type(word)
        await anna.hear(answer)
    anna.type("menu\naccept")
    await anna.hear("That challenge has lapsed")


async def test_the_lobby_has_a_chat_results_and_members_and_the_menu_who_waits(callers):
    bob, cili = await callers.lobby.members("bob", "cili")
    await play_together(await callers.lobby.table(bob, cili))
    await cili.open_table(short_config(), RoomOptions())
    await seen(bob.club.views(), lambda club: club.waiting)
    await seen(bob.club.news(), lambda news: news.results)
    anna = await Reader().connect(callers)
    anna.type("night")
    await anna.hear("no club night yet")
    anna.type("help")
    for label in ("Lobby", "Chat"):
        await anna.choose(label)
    anna.type("hello\n")
    for label in (
        "Recent results",
        ("bob, cili", "cili, bob"),
        "Hear it turn by turn",
        "All the rest",
    ):
        await anna.choose(label)
    await anna.hear("The game is over")
    anna.type("menu")
    for label in ("Lobby", "Who is here", "bob"):
        await anna.choose(label)
    await anna.hear("On now.")
    anna.type("menu\njoin")
    await anna.hear("You have a seat.")
    assert (await seen(bob.club.news(), lambda news: news.chat)).chat[0].text == "hello"
