import psutil
import pytest

from ddd_tui.bots import outside
from ddd_tui.bots.outside import OutsideBot
from ddd_tui.bus.problems import ProblemError
from ddd_tui.text import Translator
from tests.support.boards import board
from tests.support.program import FIRST_MOVE_BOT, python_bot

POSITION = board("B1 . . . .", pool="RGY")


async def test_one_process_answers_many_questions():
    bot = await OutsideBot.start(FIRST_MOVE_BOT)
    assert [str(await bot.choose(POSITION)) for _ in range(3)] == ["RG"] * 3
    await bot.close()


@pytest.mark.parametrize(
    ("code", "patience", "words"),
    [
        ("input(); print('BB')", 10, 'answered "BB"'),
        (r"import os; input(); os.write(1, b'\xff\x1b[2J\n')", 10, r'answered "\ufffd\x1b[2J"'),
        ("while True: print(end='R' * 999)", 10, "far too long"),
        ("pass", 10, "exited"),
        ("import time; time.sleep(60)", 0.05, "no answer in 0.05 seconds"),
    ],
)
async def test_a_fault_names_the_bot_and_leaves_no_process(code, patience, words, monkeypatch):
    monkeypatch.setattr(outside, "GRACE", 0.2)
    others = set(psutil.Process().children())
    bot = await OutsideBot.start(python_bot(code), patience)
    with pytest.raises(ProblemError) as caught:
        await bot.choose(POSITION)
    await bot.close()
    message = Translator().problem(caught.value.problem)
    assert words in message
    assert python_bot(code) in message
    assert not psutil.wait_procs(set(psutil.Process().children()) - others, timeout=10)[1]


async def test_a_program_that_is_not_there_is_named(tmp_path):
    with pytest.raises(ProblemError, match="cannot_start"):
        await OutsideBot.start(str(tmp_path / "absent"))
