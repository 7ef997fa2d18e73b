import doctest
import re
import shlex
import subprocess
import sys
from dataclasses import replace

from ddd_tui import engine
from ddd_tui.engine import Roll, read_record, write_record
from ddd_tui.engine.header import EXAMPLES
from ddd_tui.engine.seeds import Seed
from tests.support.games import opening, random_game
from tests.support.program import ROOT, run


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_python_examples_run():
    result = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert result.failed == 0 < result.attempted


def test_the_python_page_lists_exactly_the_public_api():
    assert sorted(re.findall(r"^\| `(\w+)", page("python.md"), re.MULTILINE)) == sorted(
        engine.__all__
    )


def test_the_example_record_is_in_the_shape_that_is_written():
    text = example("records.md", "ddd")
    assert write_record(read_record(text)) == text


def test_the_records_page_has_every_header_line():
    assert [key for key in EXAMPLES if f"| `{key}: " not in page("records.md")] == []


def test_the_dice_script_gives_the_engines_rolls():
    seed = Seed("paprika", words=("só",))
    game = random_game(replace(opening(length=12), seed=seed))
    arguments = [seed.secret, str(game.position.turns), *seed.words]
    command = [sys.executable, "-c", example("dice.md", "python"), *arguments]
    seal, *lines = subprocess.check_output(command, text=True).splitlines()
    assert seal == f"hash {seed.seal}"
    hands = [position.hand for position, step in game.history() if isinstance(step, Roll)]
    printed = [
        Roll(tuple(map(engine.Die, hand, map(int, line.split()[1:]))))
        for hand, line in zip(hands, lines, strict=True)
    ]
    assert printed == [step for step in game.steps if isinstance(step, Roll)]


def test_the_example_bot_plays_in_the_arena(tmp_path):
    (tmp_path / "bot.py").write_text(example("bots.md", "python"))
    command = shlex.join([sys.executable, str(tmp_path / "bot.py")])
    status, out, err = run("arena", "--bots", f"exec:{command},random", "--games", 4)
    assert (status, err) == (0, "")
    assert "4 games took" in out


def test_every_link_in_the_manual_leads_somewhere():
    def headings(path):
        titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w-]", "", title.lower().replace(" ", "-")) for title in titles}

    broken = []
    for source in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!https:)(.+?)\)", source.read_text(encoding="utf-8")):
            file, _, heading = link.partition("#")
            target = source.parent / file if file else source
            if not target.exists() or (heading and heading not in headings(target)):
                broken.append((source.name, link))
    assert broken == []
