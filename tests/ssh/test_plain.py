import re

from ddd_tui.bus.rooms import Terms
from ddd_tui.engine import read_record
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.table.member import Member
from tests.support.hall import eventually, play, short_config
from tests.support.server import new_key, server


async def test_a_script_plays_a_whole_game_whose_record_can_then_be_fetched(home):
    async with server(home, input_rate=10_000) as host:
        played = await host.run("plain", typed="1\n" * 50_000)
        assert (played.exit_status, "\x1b" in played.stdout) == (0, False)
        printed = await host.run(re.search(r"record \w+", played.stdout)[0])
        assert read_record(printed.stdout, check_seed=True).position.finished


async def test_an_unfinished_game_waits_and_its_record_is_not_given_out(home):
    async with server(home) as host:
        key = new_key()
        first = await host.run("plain", key=key, typed="1\nquit\n")
        second = await host.run("plain", key=key, typed="quit\n")
        assert first.stdout.splitlines()[-5:] == second.stdout.splitlines()[-5:]
        (game,) = host.venue.games.unfinished(key.get_fingerprint())
        refused = await host.run(f"record {game}")
        assert (refused.exit_status, refused.stdout) == (1, "")


async def test_with_a_terminal_lines_are_echoed_and_can_be_edited(home):
    async with server(home) as host:
        anna = await host.open(command="plain", then="Type a number")
        await anna.press(b"hx\x7f\xff\x1b[Delp\r", "rules")
        assert "help" in [line.strip() for line in anna.lines]
        anna.type("\x03")
        await anna.channel.wait_closed()
        assert b"Come back to your game with" in anna.raw


async def test_the_line_mode_sits_at_a_shared_table_with_a_word_and_chat(home):
    async with server(home, input_rate=10_000) as host:
        opener = Member(host.venue.hall, "SHA256:anna", "anna", TokenBucket(1, 1))
        anna = opener.host(short_config(), Terms())
        bob = await host.open("bob", command=f"plain {anna.room.value.code}", then="Type a word")
        bob.type("say hello\rpaprika\r" + "1\r" * 100)
        await eventually(lambda: anna.room.value.waiting.chairs[1].gave_word)
        anna.say("good luck")
        await bob.until_sent("anna says: good luck")
        anna.ready()
        await play(anna.link)
        await bob.until_sent("The game is over.")
        assert anna.room.value.chat[0] == ("~bob", "hello")
        assert "seed-word: paprika" in host.venue.games.published(anna.room.value.result.record_id)


async def test_a_solo_game_in_lines_has_hints(home):
    async with server(home) as host:
        assert "Your chance of winning" in (await host.run("plain", typed="hint\nquit\n")).stdout
