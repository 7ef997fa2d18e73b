import re

import pytest

from ddd_tui.bus.commands import Resign
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.requests import FetchRecord
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.engine import read_record
from tests.support.lobby import asking, eventually, play, play_together, short_config, until
from tests.support.server import LOOPBACK, new_key, server


async def test_a_script_plays_a_whole_game_whose_record_can_then_be_fetched(home):
    async with server(home, busy=None, input_rate=10_000) as host:
        played = await host.run("plain", typed="1\n" * 50_000)
        assert (played.exit_status, "\x1b" in played.stdout) == (0, False)
        printed = await host.run(re.search(r"record \w+", played.stdout)[0])
        assert read_record(printed.stdout, check_seed=True).position.finished


async def test_an_unfinished_game_waits_and_its_record_is_not_given_out(home):
    async with server(home, busy=None) as host:
        key = new_key()
        first = await host.run("plain", key=key, typed="1\nquit\n")
        second = await host.run("plain", key=key, typed="quit\n")
        assert first.stdout.splitlines()[-5:] == second.stdout.splitlines()[-5:]
        ((game,),) = host.lobby.sql("SELECT id FROM games")
        refused = await host.run(f"record {game}")
        assert (refused.exit_status, refused.stdout) == (1, "")


async def test_with_a_terminal_lines_are_echoed_and_can_be_edited(home):
    async with server(home, busy=None) as host:
        anna = await host.open(command="plain", then="Type a number")
        await anna.press(b"hx\x7f\xffep\x1b[Dl\r", "rules")
        assert "help" in [line.strip() for line in anna.lines]
        anna.type("\x03")
        await anna.channel.wait_closed()
        assert b"Come back to your game with" in anna.raw


async def test_the_line_mode_sits_at_a_shared_table_with_a_word_and_chat(home):
    async with server(home, busy=None, input_rate=10_000) as host:
        anna = await (await host.lobby.member("anna")).open_table(short_config(), RoomOptions())
        bob = await host.open(
            "bob", command=f"plain {anna.view.code}", then="Type a word", term_type=None
        )
        bob.type("say hello\npaprika\n" + "1\n" * 100)
        await until(anna, lambda view: view.stage.seats[1].gave_word)
        await anna.say("good luck")
        await bob.until_sent("anna says: good luck")
        await anna.ready()
        await play(anna)
        await bob.until_sent("The game is over.")
        assert anna.view.chat[0][:3] == (1, "~bob", "hello")
        fetch = FetchRecord(anna.view.stage.result.record_id)
        assert "seed-word: paprika" in await host.lobby.transport.request(fetch)


async def test_a_solo_game_in_lines_has_hints(home):
    async with server(home, busy=None) as host:
        assert "Your chance of winning" in (await host.run("plain", typed="hint\nquit\n")).stdout


async def test_the_coach_is_silent_while_the_member_is_at_a_rated_game_elsewhere(home):
    async with server(home, busy=None) as host:
        key = new_key()
        solo = await host.open("anna", key, command="plain", then="Type a number")
        anna = await host.lobby.connect(Identity(LOOPBACK, key.get_fingerprint()))
        rooms = await host.lobby.table(anna, await host.lobby.member("bob"), rated=True)
        solo.type("hint\r")
        await solo.until_sent("The coach is silent")
        assert b"chance of winning" not in solo.raw
        await play_together(rooms)
        solo.type("hint\r")
        await solo.until_sent("Your chance of winning")


async def test_the_editors_echo_counts_as_unread_output(home, monkeypatch):
    async with server(home) as host:
        anna = await host.open(command="plain", then="Type a number", window=1024)
        monkeypatch.setattr("ddd_tui.ssh.session.MOST_UNSENT", 20_000)
        anna.channel.pause_reading()
        anna.type("x" * 70 + "\x12" * 2000)  # each Ctrl+R draws the line again
        await eventually(lambda: not host.ssh.connections)


async def test_ctrl_d_on_an_empty_line_leaves(home):
    async with server(home) as host:
        anna = await host.open(command="plain", then="Type a number")
        await anna.press("\x04", "The game is saved")
        await anna.channel.wait_closed()
        assert anna.channel.get_exit_status() == 0


TERMINAL_OR_PIPE = pytest.mark.parametrize("term", ["xterm", None], ids=["terminal", "pipe"])


async def at_annas_table(host, term):
    member = await host.lobby.member("anna")
    anna = await member.open_table(short_config(length=12), RoomOptions())
    bob = await host.open("bob", command=f"plain {anna.view.code}", then="", term_type=term)
    await bob.until_sent("You have a seat")
    return anna, bob


async def while_anna_thinks(anna, bob):
    """Start the game, and answer for Bob until it is Anna who is asked."""
    bob.type("\n")
    await bob.until_sent("You are ready")
    await anna.ready()
    answers = 0
    while not (view := (await asking(anna)).view).asks(anna.view.role.seats):
        await eventually(lambda answers=answers: bob.raw.count(b"Type a number") > answers)
        bob.type("1\n")
        answers += 1
        await until(anna, lambda now, before=view: now.update.view.position != before.position)


@TERMINAL_OR_PIPE
@pytest.mark.parametrize("typed", ["help\nquit\n", "paprika\nhelp\nquit\n"])
async def test_words_in_the_waiting_room_are_obeyed_and_are_no_seed_words(home, term, typed):
    async with server(home) as host:
        anna, bob = await at_annas_table(host, term)
        bob.type(typed)
        await bob.until_sent("You have left the table.")
        assert b"has not begun" in bob.raw
        assert (b"You are ready" in bob.raw) == ("paprika" in typed)
        await until(anna, lambda view: view.stage.seats[1].name)
        await until(anna, lambda view: not view.stage.seats[1].name)


@TERMINAL_OR_PIPE
async def test_words_are_obeyed_while_somebody_else_moves(home, term):
    async with server(home) as host:
        anna, bob = await at_annas_table(host, term)
        await while_anna_thinks(anna, bob)
        bob.type("\nrules\nsay hurry up\n")
        assert (await until(anna, lambda view: view.chat)).chat[0].text == "hurry up"
        await bob.until_sent("The dice race along six lanes")
        bob.type("quit\n")
        await bob.channel.wait_closed()
        assert bob.channel.get_exit_status() == 0


async def test_in_a_terminal_a_number_typed_while_somebody_else_moves_is_not_kept(home):
    async with server(home) as host:
        anna, bob = await at_annas_table(host, "xterm")
        await while_anna_thinks(anna, bob)
        bob.type("2\r")
        await bob.until_sent('"2" was not played')


async def test_a_watcher_can_talk_and_quit(home):
    async with server(home) as host:
        anna, _ = await host.lobby.table(*await host.lobby.members("anna", "bob"))
        cleo = await host.open("cleo", command=f"plain {anna.view.code}", then="finish is space")
        cleo.type("say hello\rquit\r")
        await cleo.channel.wait_closed()
        assert (await until(anna, lambda view: view.chat)).chat[0].name == "~cleo"


async def test_in_a_terminal_only_the_question_that_was_seen_is_answered(home):
    async with server(home) as host:
        anna = await host.open(command="plain", then="Type a number")
        anna.type("1\r1\r")
        await anna.until_sent('"1" was not played')
        assert max(map(len, anna.raw.decode().splitlines())) <= 80


@pytest.mark.parametrize("keys", ["\x03", "\r\x03", "1\r\x03"])
async def test_ctrl_c_leaves_without_another_prompt(home, keys):
    async with server(home, input_rate=1_000_000) as host:
        anna = await host.open(command="plain", then="Type a number")
        anna.type(keys)
        await anna.channel.wait_closed()
        assert anna.raw.count(b"Type a number") == 1


async def test_a_player_at_a_question_hears_at_once_that_the_other_has_resigned(home):
    async with server(home) as host:
        anna, bob = await at_annas_table(host, "xterm")
        await while_anna_thinks(anna, bob)
        bob.raw = b""
        await play(anna, lambda view: view.asks(frozenset({0, 1}) - anna.view.role.seats))
        await bob.until_sent("Type a number")
        await anna.send(Resign(*anna.view.role.seats))
        await bob.until_sent("The game is over.")


async def test_a_player_can_resign_while_somebody_else_moves(home):
    async with server(home) as host:
        anna, bob = await at_annas_table(host, "xterm")
        await while_anna_thinks(anna, bob)
        bob.type("resign\r")
        await bob.until_sent("The game is over.")
        assert (await play(anna)).view.forfeits == {0, 1} - anna.view.role.seats
        await bob.until_sent("It is called off")
