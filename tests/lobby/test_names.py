import unicodedata

import pytest

from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.storage.server.names import likeness
from tests.support.lobby import refused, short_config


@pytest.fixture(autouse=True)
async def _alice_has_been_here(lobby):
    await (await lobby.member("alice")).disconnect()


async def name_of(connecting):
    return (await connecting).me.name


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
async def test_the_login_name_is_the_suggested_nickname(lobby, login, name):
    assert await name_of(lobby.member(login)) == name


@pytest.mark.parametrize("name", ["Alice", "a1ice", "aIice", "аlicе", "álice_", "You", "Expert2"])
async def test_nobody_can_pass_as_another_player_or_a_bot(lobby, name):
    for impostor in (await lobby.member("eve"), await lobby.guest("eve")):
        with refused(r"name\.taken"):
            await impostor.rename(name)


@pytest.mark.parametrize("name", ["", "ａｌｉｃｅ", "two words", "a\u202eb", "\u3164", "x" * 16])
async def test_a_name_that_is_not_plain_is_refused(lobby, name):
    with refused(r"name\.unfit"):
        await (await lobby.member("eve")).rename(name)


async def test_a_key_keeps_its_name_and_a_guest_frees_theirs(lobby):
    await (await lobby.member("alice")).rename("ally")
    guest = await lobby.guest("bob")
    assert await name_of(lobby.member("alice")) == "ally"
    assert await name_of(lobby.guest("bob")) == "~bob2"
    assert await guest.disconnect() is None
    assert await name_of(lobby.guest("bob")) == "~bob"
    assert await name_of(lobby.member("bob")) == "bob"


async def test_a_name_stays_while_its_owner_is_at_a_table(lobby):
    here, there = await lobby.members("alice", "alice")
    await here.open_table(short_config(), RoomOptions())
    with refused("at_table"):
        await there.rename("ally")


@pytest.mark.parametrize("name", ["अनिल", "தமிழ்", "น้ำ", "မြို့", "مُحَمَّد", "שָׂרָה", "Ọ̀ṣun"])
async def test_a_name_keeps_its_marks_in_every_script(lobby, name):
    whole, client = unicodedata.normalize("NFC", name), await lobby.member(name)
    assert client.me.name == whole
    await client.rename(unicodedata.normalize("NFD", name))
    assert client.me.name == whole


async def test_a_vowel_sign_makes_another_name_and_an_accent_does_not(lobby):
    logins = ("जरा", "ज\u093cरा", "राम", "रमा", "रोमा", "alice\u093e", "alice\u0331")
    names = [await name_of(lobby.member(login)) for login in logins]
    assert names == ["जरा", "ज\u093cरा2", "राम", "रमा", "रोमा", "alice\u093e2", "alice\u03313"]


@pytest.mark.parametrize(
    ("login", "name"),
    [("anna❤\ufe0f", "anna"), ("\u0301bob", "bob"), ("x" + "\u0301" * 40, "x" + "\u0301" * 5)],
)
async def test_marks_without_a_letter_or_in_heaps_are_dropped(lobby, login, name):
    assert await name_of(lobby.member(login)) == name


@pytest.mark.parametrize(("name", "stored"), [("ဦဘ", "ဥဘ"), ("ஔவ", "ஒவ"), ("Zsófi", "zsofl")])
def test_a_name_from_the_first_release_keeps_its_stored_likeness(name, stored):
    assert likeness(name) == stored


async def test_an_address_is_no_name(lobby):
    client = await lobby.member("192.0.2.7")
    assert "192" not in client.me.name
    with refused("unfit"):
        await client.rename("10.0.0.1")
