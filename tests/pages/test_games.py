"""Games at home, from the menu to the podium and the list of past games."""

import errno
from dataclasses import replace

import pytest

from ddd_tui.bus.saves import PastGame
from ddd_tui.bus.view import View
from ddd_tui.config.settings import Speed
from ddd_tui.engine import Colour, Player, Take, read_record
from ddd_tui.engine.seating import SHAPES
from ddd_tui.pages.blocks.game import Choose, Moment, Podium, Rolls
from ddd_tui.pages.page import Open
from ddd_tui.storage.folders import Folders
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from ddd_tui.training import figures
from ddd_tui.training.tally import tally
from tests.support import moments
from tests.support.games import HEADER, SHORT_GAME, short_game
from tests.support.moments import game_until
from tests.support.pages import at_home, saved

pytestmark = pytest.mark.usefixtures("no_workers")


def short(**choices):
    return simple_config(Translator(), length=4, **choices)


def stored(home):
    return [read_record(path.read_bytes(), check_seed=True) for path in home.glob("games/*.ddd")]


def store(**games):
    folder = Folders.of_user().games
    folder.mkdir(parents=True)
    for name, text in games.items():
        (folder / f"{name}.ddd").write_text(text)
    return folder


def finished(*lines):
    return short_game(15, "result: RBR\n", HEADER + "".join(f"{line}\n" for line in lines))


@pytest.mark.parametrize(("players", "colours"), SHAPES)
async def test_every_seating_is_played_to_the_podium(home, players, colours):
    async with at_home(short(players=players, colours=colours)) as you:
        await you.play_out()
        assert you.stack == ["/", "/podium"]
        assert stored(home)[0].position == you.game.position


async def test_a_bot_that_thinks_in_a_worker_plays_too(home):
    async with at_home(short(level="expert")) as you:
        await you.play_out()
        assert stored(home)[0].players[1].kind == "expert"


async def test_round_one_asks_nothing():
    async with at_home(simple_config(Translator())) as you:
        await you.asked()
        assert you.game.position.round > 1


async def test_people_at_one_keyboard_are_each_asked():
    async with at_home(simple_config(Translator(), players=3, humans=3)) as you:
        movers = set()
        while isinstance(await you.asked(), Choose):
            movers.add(you.board.moment.viewer)
            await you.move()
        assert len(movers) > 1


async def test_the_winner_is_named_at_once_and_the_rest_can_be_skipped():
    async with at_home(saved(game_until(moments.about_to_win))) as you:
        await you.move()
        assert (await you.asked()).title == "You win!"
        assert len(you.game.position.places) == 1
        await you.do("finish")
        await you.until(lambda: you.address == "/podium")


async def test_a_match_passes_the_start_round_and_keeps_the_score(home):
    async with at_home(replace(short(), target=2)) as you:
        starters = []
        while True:
            await you.play_out()
            starters.append(you.game.position.seating.lineup[0])
            assert sum(you.game.match.wins) == len(starters)
            if you.game.match.champion is not None:
                break
            assert you.items["rematch"].label == "Next game"
            await you.do("rematch")
        assert starters[0] != starters[1]
        assert (len(stored(home)), len(you.stack)) == (len(starters), 2)


async def test_leaving_and_continuing_gives_the_same_position_in_the_same_file(home):
    async with at_home() as you:
        assert not you.items["continue"].enabled
        await you.do("quick")
        await you.move()
        await you.asked()
        position = you.game.position
        await you.back()
        assert you.focus == "continue"
        await you.do("continue")
        assert (you.game.position, len(stored(home))) == (position, 1)


async def test_a_new_game_is_set_up_as_chosen_and_remembered():
    async with at_home(Open("/new")) as you:
        await you.set("players", "4")
        await you.set("colours", "5")
        await you.do("seat:0")
        await you.do("name", "Zoé [")
        await you.set("colour:0", "Orange")
        await you.back()
        for item, label in {
            "seat:1": "Dobbin",
            "phantoms": "Drover",
            "length": "10 spaces",
        }.items():
            await you.set(item, label)
        await you.do("start")
        position = you.game.position
        assert you.game.players[0] == Player("human", "Zoé [")
        kinds = [player.kind for player in you.game.players[1:]]
        assert kinds == ["ladder1", "ladder5", "ladder5", "ladder4"]
        assert (position.seating.seats[0], position.length) == ((Colour.ORANGE,), 10)
    async with at_home(Open("/new")) as you:
        assert you.items["seat:0"].label.strip() == "Zoé ["
        assert you.items["length"].options[you.items["length"].chosen] == "10 spaces"


async def test_undo_takes_back_a_pick_but_not_its_numbers(home):
    record = game_until(lambda position: moments.placing(position) and len(set(position.pool)) > 3)
    async with at_home(saved(record)) as you:
        await you.do("undo")
        other = next(c.move for c in you.game.choices if c.move != Take(record.position.taken))
        await you.move(other)
        (again,) = stored(home)
        roll = again.steps[len(record.steps) - 1]
        assert sorted(die.number for die in roll.dice) == sorted(
            die.number for die in record.position.roll
        )
        assert (tuple(die.colour for die in roll.dice), again.extra("helped")) == (
            other.colours,
            "yes",
        )


async def test_a_hint_lists_picks_once_for_each_set_of_owners_and_closes_again():
    async with at_home(saved(game_until(moments.picking))) as you:
        choosing, question = await you.asked(), you.navigator.question
        await you.do("hint")
        assert len(you.board.asked.rows) <= 3 < len(you.game.choices)
        await you.do("hint")
        assert (you.board.asked, you.navigator.question) == (choosing, question)


async def test_the_tutor_lets_the_best_move_through():
    async with at_home(saved(game_until(moments.about_to_win)), tutor=True) as you:
        await you.move()
        assert you.game.winner == 0


async def test_marking_a_game_as_helped_behind_a_roll_does_not_hide_the_question():
    async with at_home(simple_config(Translator()), speed=Speed.FAST, chances=True) as you:
        await you.asked()
        await you.until(lambda: you.game.helped and you.board.chances)
        assert isinstance(you.board.asked, Choose)


async def test_every_die_that_was_rolled_is_counted_and_no_page_has_the_seed():
    record = game_until(moments.picking, players=4)
    async with at_home(saved(record)) as you:
        await you.do("rolls")
        assert (
            sum(sum(counts) for counts, _ in you.view.block(Rolls).counts)
            == 2 * record.position.turns - 6
        )
        assert record.seed.seal in you.text
        await you.open("/record")
        assert "R: " in you.text
        assert record.seed.secret not in you.text


async def test_a_match_goes_on_from_the_menu_and_is_listed_as_one():
    async with at_home(replace(simple_config(Translator()), target=2)) as you:
        await you.resign()
        await you.back()
        assert "The next game of the match, at 0-1" in you.text
        await you.do("continue")
        await you.resign()
        assert you.game.match.wins == (0, 2)
        await you.open("/past")
        (match,) = (item for item in you.items.values() if item.also)
        assert match.badge[0].text == "match 0-2"
        await you.do("match", match.id)
        assert [item.badge[0].text for item in you.items.values()] == ["forfeited"] * 2


async def test_a_game_with_a_winner_counts_and_one_that_was_forfeited_is_lost():
    store(won=short_game(13), lost=finished("forfeit: 0 after 7, absent"), unbegun=short_game(6))
    async with at_home(Open("/past")) as you:
        assert {item.badge[-1].text for item in you.items.values() if item.also} == {
            "you won",
            "forfeited",
        }
        await you.do("progress")
        await you.until("1 of 2")


async def test_every_one_of_many_games_is_listed_and_counted():
    store(**{f"game{number}": SHORT_GAME for number in range(520)})
    async with at_home(Open("/past")) as you:
        await you.loaded()
        assert len(you.items) == 521
        await you.do("progress")
        await you.until("520 of 520")


async def test_past_games_has_the_accuracy_that_the_podium_showed():
    async with at_home(saved(game_until(moments.won, player="random"))) as you:
        await you.loaded()
        accuracy = figures.shown(you.view.block(Podium).debrief.review.accuracy(0))
        await you.open("/past")
        assert f"accuracy {accuracy}" in you.text


def test_your_record_counts_finished_games_without_help_by_level_and_players():
    won = replace(saved(game_until(moments.won)), seat=0)
    games = [
        won,
        replace(won, record=game_until(lambda p: p.finished and p.winner == 1)),
        replace(won, record=game_until(moments.won, players=4, level="expert")),
        replace(won, record=won.record.with_extra("helped", "yes")),
        replace(won, record=game_until(moments.picking)),
        replace(won, seat=None),
    ]
    played, wins, helped = tally(list(map(PastGame.of, games)))
    assert played == {("heuristic", 2): 2, ("expert", 4): 1}
    assert (wins, helped) == ({("heuristic", 2): 1, ("expert", 4): 1}, 1)


@pytest.mark.parametrize("leaves", [False, True])
async def test_the_podium_warns_of_a_full_disk_and_the_game_is_saved_later(monkeypatch, leaves):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as disk:
        disk.setattr("os.fsync", full)
        async with at_home(saved(short_game(6))) as you:
            await you.resign()
            await you.until("not saved yet")
            if leaves:
                await you.back()
                assert "tried again until you quit" in you.notice
            disk.undo()
            if not leaves:
                await you.until(lambda: "not saved yet" not in you.text)
    (path,) = Folders.of_user().games.iterdir()
    assert "result:" in path.read_text()


async def test_with_real_dice_the_last_roll_is_taken_back_from_the_podium():
    record = replace(game_until(moments.won), seed=None).with_extra("dice", "real")
    async with at_home(saved(record)) as you:
        await you.do("undo")
        assert (you.address, you.game.position.finished) == ("/table", False)


async def test_a_match_left_when_the_winner_was_named_offers_the_podium_again():
    game = short_game(13, header=f"{HEADER}match: to 2, score 0-0\nmatch-id: m\n")
    async with at_home(saved(game)) as you:
        await you.do("finish")
        await you.until("Next game")


async def test_a_replay_shows_a_forfeit_from_its_turn_on():
    async with at_home(Open("/game", saved(finished("forfeit: 0 after 12, resigned")))) as you:
        await you.do("seek", "11")
        assert not you.game.forfeits
        await you.do("turn_on")
        assert you.game.forfeits == {0}


def test_confetti_is_for_the_winner_and_for_onlookers():
    view = View.of(read_record(finished()))
    cheers = [
        Moment(view, frozenset(seats)).is_cause_to_cheer(view.winner) for seats in ([0], [1], [])
    ]
    assert cheers == [True, False, True]
