import codecs
from random import Random

import pytest

from ddd_tui.bus.problems import Problem
from ddd_tui.engine import Fault, RuleError, read_record, write_record
from ddd_tui.text import Translator
from tests.support.boards import refused
from tests.support.games import HEADER, SHORT_GAME, short_game, short_record

ACCENTED = SHORT_GAME.replace("Anna", "Zoë Kővári")
CLEAN = read_record(ACCENTED)

TYPED = {
    "lower case": ACCENTED.lower().replace("zoë kővári", "Zoë Kővári").replace("bot", "Bot"),
    "upper case": ACCENTED.upper().replace("ZOË KŐVÁRI", "Zoë Kővári").replace("BOT", "Bot"),
    "no spaces": ACCENTED.replace(": ", ":").replace(" @", "@"),
    "more spaces": ACCENTED.replace(":", "  :  ").replace("@", " @ ").replace("\n", " \n "),
    "tabs": ACCENTED.replace(" ", "\t"),
    "non-breaking spaces": ACCENTED.replace(" ", "\xa0"),
    "empty lines": "\n" + ACCENTED.replace("\n", "\n\n"),
    "no empty line": ACCENTED.replace("\n\n", "\n").rstrip(),
    "CRLF": ACCENTED.replace("\n", "\r\n"),
    "CR": ACCENTED.replace("\n", "\r"),
    "byte-order mark": codecs.BOM_UTF8 + ACCENTED.encode(),
    "UTF-16": ACCENTED.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end": codecs.BOM_UTF16_BE + ACCENTED.encode("utf-16-be"),
    "UTF-16, no mark": ACCENTED.encode("utf-16-le"),
    "title": f"Friday at Zoë's\n\n{ACCENTED}",
    "title with a colon": f"Game 2: the rematch, 19:30\n{ACCENTED}",
    "zero for O": ACCENTED.replace("O", "0"),
    "no format": ACCENTED.replace("format: 1\n", ""),
    "no result": ACCENTED.replace("result: RBR\n", ""),
    "comments": "# above\n" + ACCENTED.replace("@1\n", "@1 # after: R1 @2\n# below\n"),
}


@pytest.mark.parametrize("form", TYPED)
def test_a_record_reads_the_same_however_it_is_typed(form):
    source = TYPED[form]
    record = read_record(source.encode() if isinstance(source, str) else source)
    assert (record.position, record.steps, record.players) == (
        CLEAN.position,
        CLEAN.steps,
        CLEAN.players,
    )


@pytest.mark.parametrize("ending", ["pass", "?"])
def test_unplaced_dice_may_come_in_either_order(ending):
    assert short_record(12, f"R: B6 R1 {ending}") == short_record(12, f"R: R1 B6 {ending}")


def test_the_length_is_twelve_unless_it_is_given():
    assert read_record(HEADER.replace("length: 4\n", "")).length == 12


@pytest.mark.parametrize("text", [SHORT_GAME, short_game(0, "R: R3 ?\n"), short_game(9)])
def test_a_clean_record_is_written_back_exactly(text):
    assert write_record(read_record(text)) == text


def test_unknown_header_keys_and_comments_are_kept():
    text = short_game(2, "# a long pause\n", header=f"{HEADER}Venue: the kitchen\n")
    assert write_record(read_record(text)) == text


def test_control_characters_in_a_name_are_dropped():
    assert read_record(HEADER.replace("Anna", "An\x1b\u202ena")).players[0].name == "Anna"


@pytest.mark.parametrize(
    ("source", "fault", "line"),
    [
        (b"#" * 1_000_001, Fault.TOO_BIG, None),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", Fault.NOT_TEXT, None),
        (SHORT_GAME.replace("Anna", "Zoë").encode("cp1252"), Fault.NOT_UNICODE, 4),
        ("a new shape\nformat: 2", Fault.NEWER_FORMAT, 2),
        ("", Fault.NO_ORDER, None),
        (HEADER.replace("4", "5"), Fault.BAD_LENGTH, 2),
        (HEADER.replace("RBGYPO", "RGBYPO"), Fault.NOT_ALTERNATING, 3),
        (HEADER.replace("RBGYPO", "RBGYPX"), Fault.BAD_COLOUR, 3),
        (HEADER + "seat: R", Fault.BAD_HEADER, 6),
        (HEADER + "seed: not a seed", Fault.BAD_HEADER, 6),
        (HEADER + "length: 4", Fault.HEADER_TWICE, 6),
        (short_game(1, "length: 4"), Fault.HEADER_TOO_LATE, 8),
        (short_game(1, "blue went next"), Fault.BAD_LINE, 8),
        (short_game(1, "B: two"), Fault.BAD_MOVE, 8),
        (short_game(1, "G: G2 @2"), Fault.OUT_OF_TURN, 8),
        (short_game(1, "B: B2 ?\nG: G3 @3"), Fault.ROLL_NOT_LAST, 9),
        (short_game(12, "R: RB"), Fault.BAD_MOVE, 19),
        (short_game(12, "R: R2 @1"), Fault.TWO_DICE, 19),
        (short_game(14, "result: RB"), Fault.EARLY_RESULT, 21),
        (short_game(15, "result: RRB"), Fault.WRONG_RESULT, 22),
        (short_game(15, "Y: R1 B1 pass"), Fault.GAME_OVER, 22),
    ],
    ids=lambda value: value if isinstance(value, Fault) else "",
)
def test_a_wrong_record_is_refused_at_its_line(source, fault, line):
    with refused(fault, line):
        read_record(source)


def test_the_neutral_colour_has_no_second_turn():
    seats = "".join(f"seat: {colour} human\n" for colour in "RBGYP")
    with refused(Fault.NEUTRAL_HAS_NO_TURN, 15):
        short_record(6, "O: O6 O6 pass", header=f"order: RBGYPO\n{seats}neutral: O\n")


def test_a_mangled_record_is_either_read_or_refused_with_a_sentence():
    random, say, faults = Random(1), Translator(), set()
    words = ("seed: a\n", "phantom: O x\n", "neutral:", "seed-from: 9\n", "ß", "٣", "\u200d", "{")
    scraps = [*(word.encode() for word in words), *(bytes([b]) for b in b"\0\xff\n\r:@#? 019RO")]
    for _ in range(2500):
        data = bytearray(SHORT_GAME.encode())
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data))
            data[at : at + random.choice((0, 1, 1, 9))] = random.choice(scraps)
        try:
            record = read_record(bytes(data), check_seed=True)
        except RuleError as error:
            faults.add(error.fault)
            sentence = say.problem(Problem.of(error))
        else:
            sentence = ""
            assert read_record(write_record(record)) == record
        assert sentence.replace("\u200d", "").isprintable()
    assert len(faults) > 20
