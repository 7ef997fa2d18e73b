import pytest

from ddd_tui.engine import Fault, Seating
from ddd_tui.engine.notation import read_colours
from tests.support.boards import refused
from tests.support.games import SEATINGS


def seating(order, seats, phantoms="", neutral=None):
    sides = tuple(map(read_colours, seats.split()))
    return Seating(read_colours(order), sides, read_colours(phantoms), neutral)


@pytest.mark.parametrize(
    ("players", "colours", "expected"),
    [
        (2, 6, seating("RBGYPO", "RGP BYO")),
        (3, 6, seating("RBGYPO", "RY BP GO")),
        (4, 5, seating("RBGYP", "R B G Y", phantoms="P")),
        (4, 6, seating("RBGYPO", "R B G Y", phantoms="PO")),
        (5, 5, seating("RBGYP", "R B G Y P")),
        (5, 6, seating("RBGYPO", "R B G Y P", neutral="O")),
        (6, 6, seating("RBGYPO", "R B G Y P O")),
    ],
)
def test_the_seven_seatings(players, colours, expected):
    assert Seating.standard(players, colours) == expected


@pytest.mark.parametrize(("players", "colours"), [(1, 6), (2, 5), (3, 5), (6, 5), (7, 6), (4, 4)])
def test_there_is_no_other_standard_seating(players, colours):
    with refused(Fault.BAD_SEATING):
        Seating.standard(players, colours)


@pytest.mark.parametrize(
    ("parts", "fault"),
    [
        (("RBGYPO", "RBG YPO"), Fault.NOT_ALTERNATING),
        (("RBGYPO", "RY BO GP"), Fault.NOT_ALTERNATING),
        (("RBGYPO", "RGPO BY"), Fault.BAD_SEATING),
        (("RBGYPO", "RGP BYR"), Fault.COLOUR_TWICE),
        (("RBGYPO", "RGP BY"), Fault.COLOUR_UNSEATED),
        (("RBGYP", "RGP BYO"), Fault.COLOUR_NOT_IN_ORDER),
        (("ORBGYP", "R B G Y P", "", "O"), Fault.NEUTRAL_NOT_LAST),
    ],
)
def test_a_wrong_seating_names_its_rule(parts, fault):
    with refused(fault):
        seating(*parts)


def test_a_phantom_may_stand_anywhere_and_has_a_seat_but_owns_nothing():
    first = seating("PRBGY", "R B G Y", phantoms="P")
    assert (first.lineup, first.seat_of("P"), first.owner("P")) == ((0, 1, 2, 3), 4, None)


@pytest.mark.parametrize("standard", SEATINGS)
def test_rotation_gives_each_player_the_start_and_leaves_phantoms_last(standard):
    for by in range(standard.players):
        rotated = standard.rotated(by)
        assert (rotated.owner(rotated.order[0]), rotated.seats) == (by, standard.seats)
        assert all(rotated.order.index(colour) >= 4 for colour in rotated.phantoms)
