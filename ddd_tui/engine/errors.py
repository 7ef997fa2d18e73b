"""Why a step or a record is refused, as data. The sentences are in `ddd_tui.text`."""

from enum import StrEnum, auto


class Fault(StrEnum):
    """The rule that was broken."""

    # Setting up
    BAD_LENGTH = auto()
    BAD_SEATING = auto()
    COLOUR_TWICE = auto()
    COLOUR_UNSEATED = auto()
    COLOUR_NOT_IN_ORDER = auto()
    NOT_ALTERNATING = auto()
    NEUTRAL_NOT_LAST = auto()

    # Playing
    GAME_OVER = auto()
    OUT_OF_TURN = auto()
    NEUTRAL_HAS_NO_TURN = auto()
    MUST_TAKE = auto()
    MUST_ROLL = auto()
    MUST_PLACE = auto()
    ROUND_ONE = auto()
    ROUND_TWO = auto()
    TWO_DICE = auto()
    NONE_IN_POOL = auto()
    ONE_IN_POOL = auto()
    NOT_THE_DICE_TAKEN = auto()
    NOT_THE_DICE_ROLLED = auto()
    BAD_NUMBER = auto()
    BAD_LANE = auto()
    START_TAKEN = auto()
    LANE_EMPTY = auto()
    LANE_CLOSED = auto()
    NO_MATCH = auto()
    WRONG_WAY_ROUND = auto()
    CANNOT_PASS = auto()

    # Reading a record
    TOO_BIG = auto()
    NOT_TEXT = auto()
    NOT_UNICODE = auto()
    NEWER_FORMAT = auto()
    NO_ORDER = auto()
    BAD_HEADER = auto()
    HEADER_TWICE = auto()
    HEADER_TOO_LATE = auto()
    BAD_COLOUR = auto()
    BAD_MOVE = auto()
    BAD_LINE = auto()
    ROLL_NOT_LAST = auto()
    EARLY_RESULT = auto()
    WRONG_RESULT = auto()
    NOT_FROM_SEED = auto()

    # A position's ID
    NO_ID_YET = auto()
    NOT_AN_ID = auto()
    BAD_OWNERS = auto()
    SIX_LANES = auto()
    NO_UNUSED_LANE = auto()
    BAD_LANE_ENTRY = auto()
    BAD_SPACE = auto()
    DICE_ON_LANE = auto()
    BAD_DICE = auto()
    NOT_IN_PLAY = auto()
    FOURTH_DIE = auto()
    PLACES_AND_LANES = auto()
    ONE_COLOUR = auto()


class RuleError(ValueError):
    """A broken rule: `fault` names it, `facts` say how, and `line` or `field` where."""

    def __init__(self, fault: Fault, **facts: object) -> None:
        super().__init__(fault)
        self.fault = fault
        self.facts = facts
        self.line: int | None = None
        """Of a record."""
        self.field: str | None = None
        """Of a position's ID."""

    def at(self, line: int) -> "RuleError":
        """The same error, placed on a line of a record."""
        self.line = line
        return self
