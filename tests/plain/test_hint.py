from ai import hints
from ddd_tui.engine import read_record, write_record
from tests.support import moments
from tests.support.program import run


def test_a_hint_is_told_marks_the_game_and_costs_no_answer(home, tmp_path):
    record = moments.game_until(moments.placing)
    best = hints.hint(record.position).choices[0]
    (tmp_path / "game.ddd").write_text(write_record(record))
    ran = run("resume", tmp_path / "game.ddd", "--plain", typed=f"hint\n{best.move}\n".encode())
    assert f"Your chance of winning:\n{best.move}: {best.chance:.1%}\n" in ran.out
    assert "moved on" not in ran.out
    (saved,) = (read_record(path.read_bytes()) for path in home.glob("games/*.ddd"))
    assert saved.steps[len(record.steps)] == best.move
    assert saved.extra("helped") == "yes"


def test_the_language_follows_the_flag_then_the_settings_then_the_locale(home, monkeypatch):
    def hungarian(*flags):
        return "A cél mezője" in run(*flags[:2], "play", "--plain", *flags[2:]).out

    assert not hungarian()
    assert hungarian("--lang", "hu")
    monkeypatch.setenv("LANGUAGE", "hu_HU.UTF-8")
    assert hungarian()
    (home / "settings.json").write_text('{"language": "en"}')
    assert not hungarian()
    assert "A cél mezője" in run("play", "--plain", "--lang", "hu").out
