import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.rooms import Terms
from tests.support.hall import clubhouse, short_config


@pytest.fixture
async def club(tmp_path):
    async with clubhouse(tmp_path) as opened:
        opened.member("alice").close()
        yield opened


@pytest.mark.parametrize(
    ("login", "name"),
    [
        ("Zsófi", "Zsófi"),
        ("ALICE", "ALICE2"),
        ("[b]x\x1b[0m", "bx0m"),
        ("~guest", "guest"),
        ("expert", "player"),
        ("...", "player"),
        ("x" * 99, "x" * 15),
    ],
)
async def test_the_login_name_is_the_suggested_nickname(club, login, name):
    assert club.member(login).person.name == name


@pytest.mark.parametrize("name", ["Alice", "a1ice", "aIice", "аlicе", "álice_", "You", "Expert2"])
async def test_nobody_can_pass_as_another_player_or_a_bot(club, name):
    for impostor in (club.member("eve"), club.guest("eve")):
        with pytest.raises(ProblemError, match=r"name\.taken"):
            impostor.rename(name)


@pytest.mark.parametrize("name", ["", "ａｌｉｃｅ", "two words", "a\u202eb", "\u3164", "x" * 16])
async def test_a_name_that_is_not_plain_is_refused(club, name):
    with pytest.raises(ProblemError, match=r"name\.unfit"):
        club.member("eve").rename(name)


async def test_a_key_keeps_its_name_and_a_guest_frees_theirs(club):
    club.member("alice").rename("ally")
    guest = club.guest("bob")
    assert [club.member("alice").person.name, club.guest("bob").person.name] == ["ally", "~bob2"]
    guest.close()
    assert [club.guest("bob").person.name, club.member("bob").person.name] == ["~bob", "bob"]


async def test_a_name_stays_while_its_owner_is_at_a_table(club):
    club.member("alice").host(short_config(), Terms())
    with pytest.raises(ProblemError, match="at_table"):
        club.member("alice").rename("ally")
