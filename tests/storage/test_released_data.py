"""What version 1.0.0 wrote keeps opening, and says what it said then."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from ddd_tui.bus.admin_requests import ListBans
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.requests import FetchRecord
from ddd_tui.config.setup import has_real_dice
from ddd_tui.engine import Record, read_record, write_record
from ddd_tui.engine.extras import is_helped, match_before
from ddd_tui.engine.forfeits import forfeits
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.storage.server import migrations
from ddd_tui.storage.server.database import Database
from tests.support.lobby import lobby_in, play, play_together, refused

DATA = Path(__file__).parents[1] / "data" / "1.0.0"
OLD_DATABASE = DATA / "server" / "server.sqlite3"
EXPECTED = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))
GAMES = EXPECTED["games"]
MEMBERS = [person for person in EXPECTED["people"] if not person["guest"]]


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(OLD_DATABASE, tmp_path))


@pytest.fixture
async def lobby(path):
    async with lobby_in(path.parent, keep_days=100_000) as started:
        yield started


def with_key(lobby, key):
    return lobby.connect(Identity("203.0.113.1", key, "somebody"))


def dump(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone(), list(sql.iterdump())


def as_stored(settings):
    values = asdict(settings)
    del values["last_config"]
    if config := settings.last_config:
        header = write_record(Record(config.seating, config.players, config.length))
        rest = {"length": config.length, "target": config.target, "real_dice": config.real_dice}
        return values | {"plan": {"header": header} | rest}
    return values | {"plan": None}


async def test_each_player_is_a_member_with_one_device_and_all_that_was_theirs(lobby):
    devices = lobby.sql("SELECT devices.id, name FROM members JOIN devices ON members.id = member")
    assert sorted(devices) == sorted((each["id"], each["name"]) for each in EXPECTED["people"])
    for person in MEMBERS:
        client = await with_key(lobby, person["id"])
        assert (client.me.name, client.me.points) == (person["name"], person["points"])
        assert person["settings"] in (None, as_stored(client.welcome.settings))
        games = (await client.games()).games
        assert [game.key for game in games if game.finished] == person["finished"]
        assert [game.key for game in games if not game.finished] == person["unfinished"]
        assert [game.key for game in (await client.unfinished()).games] == person["unfinished"][:1]
    rows = (await client.leaderboard()).rows
    assert [row[:5] for row in rows] == [tuple(row.values()) for row in EXPECTED["leaderboard"]]
    assert lobby.sql("PRAGMA foreign_key_check") == []


async def test_the_bans_hold(path):
    async with lobby_in(path.parent, keep_days=100_000) as lobby:
        bans = await lobby.transport.request(ListBans())
        assert [ban.target for ban in bans] == EXPECTED["bans"]
        with refused("banned"):
            await with_key(lobby, EXPECTED["bans"][0])


async def test_each_record_is_the_same_and_now_says_who_forfeited(lobby):
    for game in (game for game in GAMES.values() if game["finished"]):
        text = await lobby.transport.request(FetchRecord(game["id"]))
        added = [f"forfeit: {seat} after {game['turns']}, absent\n" for seat in game["forfeits"]]
        assert text == game["record"].replace("\n\n", "\n" + "".join(added) + "\n")
        assert sorted(forfeits(read_record(text))) == game["forfeits"]


@pytest.mark.parametrize("name", ["rated_unfinished", "match_under_way"])
async def test_a_shared_game_goes_on_at_its_table(lobby, name):
    game = GAMES[name]
    clients = [await with_key(lobby, key) for key in game["people"]]
    rooms = [await client.rejoin() for client in clients]
    view = rooms[0].view
    assert (view.code, view.rated) == (game["code"], game["rated"])
    assert view.update.view.position.turns == game["turns"]
    assert list(view.update.view.match.wins) == game["match_before"]["wins"]
    await play_together(rooms)
    assert bool(rooms[0].view.stage.result.points) == game["rated"]
    latest = (await clients[1].unfinished()).latest
    assert (latest and latest.key) == (game["id"] if name == "match_under_way" else None)


@pytest.mark.parametrize("name", EXPECTED["return_codes"])
async def test_a_guests_return_code_still_works(lobby, name):
    guest, client = EXPECTED["return_codes"][name], await lobby.guest("somebody")
    view = (await client.join(guest["code"])).view
    assert (client.me.name, view.role.seats) == (
        guest["name"],
        {GAMES[name]["people"][guest["person"]]},
    )
    assert view.update.view.position.turns == GAMES[name]["turns"]


async def test_a_game_at_one_keyboard_is_played_to_its_end(lobby):
    (key,) = GAMES["hot_seat_unfinished"]["people"]
    client = await with_key(lobby, key)
    room = await client.resume((await client.unfinished()).latest)
    assert room.view.role.seats == {0, 1}
    assert (await play(room)).view.position.finished


def test_a_private_copy_of_the_old_file_is_kept(path):
    Database(path).close()
    copy = path.with_name("server.sqlite3.schema-1")
    assert dump(copy) == dump(shutil.copy(OLD_DATABASE, path.with_name("original")))
    assert (copy.stat().st_mode & 0o077, dump(path)[0]) == (0, (migrations.VERSION,))


def test_a_migration_that_fails_changes_nothing(path, tmp_path, monkeypatch):
    first, second = migrations.SCRIPTS[:2]
    broken = tmp_path / "broken.sql"
    broken.write_text(second.read_text() + "SELECT * FROM nowhere;")
    monkeypatch.setattr(migrations, "SCRIPTS", (first, broken))
    before = dump(path)
    with refused(r"store\.unusable"):
        Database(path)
    assert dump(path) == before


def test_a_newer_database_is_refused_untouched(tmp_path):
    path = tmp_path / "server.sqlite3"
    with closing(sqlite3.connect(path)) as newer:
        newer.execute(f"PRAGMA user_version = {migrations.VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(ProblemError, match=r"store\.newer"):
        Database(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "server.sqlite3"
    path.write_text("a shopping list\n" * 20)
    with pytest.raises(ProblemError, match=r"store\.unusable"):
        Database(path)
    assert path.read_text() == "a shopping list\n" * 20


async def test_the_saves_and_settings_of_home_open(home):
    shutil.copytree(DATA, home)
    library = HomeLibrary(Folders.of_user())
    assert as_stored(library.load_settings()) == EXPECTED["settings"]
    found = {
        Path(game.key).name: {
            "finished": game.record.position.finished,
            "turns": game.record.position.turns,
            "winner": game.record.position.winner,
            "seat": game.seat,
            "waiting_roll": list(map(str, game.record.position.roll)),
            "helped": is_helped(game.record),
            "real_dice": has_real_dice(game.record),
            "match_before": {
                "target": (match := match_before(game.record)).target,
                "wins": [*match.wins],
            },
        }
        for game in [await library.game(each.key) for each in (await library.games()).games]
    }
    assert found == EXPECTED["saves"]
