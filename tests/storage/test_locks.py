from ddd_tui.storage.folders import Folders
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.storage.locks import try_lock
from ddd_tui.storage.server.folder import ServerFolder
from tests.support.program import read_to_prompt, started


def test_a_lock_keeps_others_out_until_it_is_released_and_leaves_nothing(tmp_path):
    path = tmp_path / "locks" / "game.lock"
    release = try_lock(path)
    assert try_lock(path) is None
    release()
    try_lock(path)()
    assert not path.exists()


async def test_continue_passes_over_a_game_that_another_window_is_playing():
    with started("play", "--plain", "--seed", "left") as earlier:
        read_to_prompt(earlier)
    with started("play", "--plain", "--seed", "live") as window:
        read_to_prompt(window)
        assert (
            await HomeLibrary(Folders.of_user()).unfinished()
        ).latest.record.seed.secret == "left"
    assert (await HomeLibrary(Folders.of_user()).unfinished()).latest.record.seed.secret == "live"


def test_a_servers_folder_stays_locked_when_its_lock_file_is_deleted(tmp_path):
    folder = ServerFolder(tmp_path / "server")
    release = folder.lock()
    (folder.path / "server.lock").unlink()
    assert folder.lock() is None
    release()
    assert not folder.in_use()
