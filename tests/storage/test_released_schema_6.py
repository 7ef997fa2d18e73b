"""What commit 4c7a5bf wrote keeps opening, and says what it said then."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ddd_tui.bus.admin_requests import ForgetMember, ListBans, ListMembers
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.requests import FetchRecord
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.storage.progress import write_progress
from tests.support.lobby import ADDRESS, first, key_of, lobby_in, play_together
from tests.support.moments import NEW_IN_FORMAT_2
from tests.support.night import standings
from tests.support.slow import games_of, slow_table

DATA = Path(__file__).parents[1] / "data" / "4c7a5bf"
EXPECTED = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def path(tmp_path):
    path = Path(shutil.copy(DATA / "server" / "server.sqlite3", tmp_path))
    with closing(sqlite3.connect(path)) as sql, sql:  # an invitation lasts a week
        sql.execute(
            "UPDATE link_codes SET expires = expires + strftime('%s') - ?",
            (EXPECTED["written_at"],),
        )
    return path


@pytest.fixture
async def lobby(path):
    async with lobby_in(path.parent, keep_days=100_000) as started:
        yield started


async def test_members_bans_records_chat_and_the_night_are_as_they_were(lobby):
    ask = lobby.transport.request
    assert [
        {"name": m.name, "points": m.points, "games": m.games, "devices": sorted(m.devices)}
        for m in await ask(ListMembers())
    ] == EXPECTED["members"]
    assert [[ban.target, ban.name] for ban in await ask(ListBans())] == EXPECTED["bans"]
    assert {id_: await ask(FetchRecord(id_)) for id_ in EXPECTED["records"]} == EXPECTED["records"]
    night = await standings(lobby)
    assert {"name": night.night.name, "rows": [[*row[:6]] for row in night.rows]} == EXPECTED[
        "night"
    ]
    anna = await lobby.browser("phone")
    assert [[*line[1:3]] for line in (await first(anna.club.news())).chat] == EXPECTED["chat"]
    assert (
        json.loads(write_progress(await anna.progress())) == EXPECTED["progress"] | NEW_IN_FORMAT_2
    )
    assert lobby.sql("PRAGMA foreign_key_check") == []


async def test_the_invitation_works_and_the_game_goes_on(lobby):
    invitation, game = EXPECTED["invitation"], EXPECTED["under_way"]
    assert await (await lobby.browser("new")).link(invitation["code"]) == invitation["name"]
    rooms = [await (await lobby.connect(Identity(ADDRESS, key))).rejoin() for key in game["keys"]]
    view = rooms[0].view
    assert (view.code, view.update.view.position.turns) == (game["code"], game["turns"])
    await play_together(rooms)
    assert rooms[0].view.stage.result.points


async def test_only_a_rated_game_without_a_forfeit_counts_as_played_out(lobby):
    query = "SELECT name FROM members WHERE played_out ORDER BY id"
    assert lobby.sql(query) == [("anna",), ("Győző",)]


@pytest.mark.usefixtures("keeping_deleted_bytes")
@pytest.mark.parametrize(
    ("data", "member", "words"),
    [
        (DATA, "polite", ["polite", "rude"]),
        (DATA, "Győző", ["Győző", "Jó estét", key_of("Győző")]),
        (DATA.with_name("1.0.0"), "anna", ["human anna", "annaanna"]),
    ],
)
async def test_after_an_upgrade_a_deleted_member_is_in_no_file(tmp_path, data, member, words):
    path = shutil.copy(data / "server" / "server.sqlite3", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:  # as an earlier upgrade did
        sql.execute("CREATE TABLE old AS SELECT ? || zeroblob(9000)", (" ".join(words) * 900,))
        sql.execute("DROP TABLE old")
    async with lobby_in(tmp_path, keep_days=100_000) as lobby:
        assert list(tmp_path.glob("*.schema-*"))
        await lobby.transport.request(ForgetMember(member))
        stored = b"".join(each.read_bytes() for each in tmp_path.iterdir() if each.is_file())
    assert [word for word in words if word.encode() in stored] == []


async def test_the_progress_and_last_game_of_home_open(home):
    shutil.copytree(DATA, home)
    library = HomeLibrary(Folders.of_user())
    progress = await library.progress()
    stored = json.loads((DATA / "progress.json").read_text())
    assert json.loads(write_progress(progress)) == stored | NEW_IN_FORMAT_2
    assert [game.id for game in (await library.games()).games] == [progress.grades[0].game]
    assert (await library.unfinished()).problems == ()


async def test_its_members_have_no_old_news_and_can_play_slow_games(lobby):
    first_two = (await lobby.transport.request(ListMembers()))[:2]
    people = [await lobby.connect(Identity(ADDRESS, each.devices[0])) for each in first_two]
    assert (await people[0].club.read_news()).is_empty
    assert {line.said for line in (await first(people[0].club.news())).chat} == {None}
    code = await slow_table(*people)
    assert [game.code for game in await games_of(people[1])] == [code]
