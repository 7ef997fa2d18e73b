import pytest

from ddd_tui.arena.entrants import label, read_entrants


@pytest.mark.parametrize(
    "bots",
    [
        ["random", "random", "heuristic"],
        ["exec:./a", "exec:./b --deep"],
        ["exec:./a --weights 1,2,3", "random"],
        ["random", "exec:./a --like 'beginner,random,heuristic'"],
        [r"exec:./a x\,random", "beginner"],
    ],
)
def test_commas_part_bots_but_not_a_command(bots):
    assert [label(entrant) for entrant in read_entrants(",".join(bots))] == bots


def test_spaces_around_a_bot_do_not_count():
    assert read_entrants("random, exec:./a , beginner") == read_entrants("random,exec:./a,beginner")
