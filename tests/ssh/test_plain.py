import re

from ddd_tui.bus.requests import FetchRecord, Identity
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.engine import read_record
from tests.support.lobby import eventually, play, play_together, short_config, until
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
        bob = await host.open("bob", command=f"plain {anna.view.code}", then="Type a word")
        bob.type("say hello\rpaprika\r" + "1\r" * 100)
        await until(anna, lambda view: view.stage.seats[1].gave_word)
        await anna.say("good luck")
        await bob.until_sent("anna says: good luck")
        await anna.ready()
        await play(anna)
        await bob.until_sent("The game is over.")
        assert anna.view.chat[0] == (1, "~bob", "hello")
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
