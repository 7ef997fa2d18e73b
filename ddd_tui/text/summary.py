"""The coach's figures in a few words, for the screen and the command line alike."""

from collections.abc import Iterator

from ai.accuracy import ABOUT_EQUAL
from ai.findings import Account, Decision, Review
from ddd_tui.bus.view import View
from ddd_tui.engine import Record
from ddd_tui.text.accuracy import accuracy_line
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.translator import Translator

MOST_DECISIONS = 5


def percent(say: Translator, chance: float) -> str:
    """A chance as a percentage with one decimal. It reads 0 or 100 only if it is certain."""
    tenths = round(chance * 1000)
    if 0 < chance < 1:
        tenths = min(max(tenths, 1), 999)
    return say("hint.percent", whole=tenths // 10, tenth=tenths % 10)


def points(account: Account, exact: bool) -> list[int]:
    """Start, luck, own moves, others' moves and end, in whole points that add up.

    An estimate can be trusted only for the player's own moves. So its luck stands for all the rest,
    and it has no figure for others' moves.
    """
    parts = (account.start, -account.loss, account.errors + account.loss, account.end)
    start, own, others, end = (round(100 * part) for part in parts)
    rest = end - start - own
    return [start, rest - others, own, others, end] if exact else [start, rest, own, end]


def columns(review: Review) -> tuple[str, ...]:
    """The names of `points`."""
    return ("start", *(("luck", "skill", "others") if review.exact else ("rest", "skill")), "end")


def unclaimed(review: Review) -> tuple[int, int]:
    """The chance that nobody wins, at the start and the end: what the players leave of 100."""
    figures = [points(account, review.exact) for account in review.seats]
    start, end = (max(100 - sum(each[index] for each in figures), 0) for index in (0, -1))
    return start, end


def costliest(review: Review, seat: int | None = None) -> list[Decision]:
    """The decisions that gave away most: those of `seat`, unless it has no costly one."""
    costly = [decision for decision in review.decisions if decision.loss >= ABOUT_EQUAL]
    own = [decision for decision in costly if decision.seat == seat]
    return sorted(own or costly, key=lambda decision: -decision.loss)[:MOST_DECISIONS]


def summary(narrator: Narrator, review: Review) -> str:
    """Sums up the luck and errors of the reader, or of the winner if the reader has no seat."""
    seat = narrator.you if narrator.you is not None else narrator.view.winner or 0
    _, luck, own, *_ = points(review.seats[seat], review.exact)
    loss = -own
    key = "summary.lucky" if luck >= 0 else "summary.unlucky"
    dice = narrator.about(
        seat, key if review.exact else "summary.rest", count=abs(luck), change=f"{luck:+}"
    )
    moves = narrator.about(seat, "summary.lost" if loss else "summary.flawless", count=loss)
    return f"{dice} {moves}"


def report(
    say: Translator, record: Record, review: Review, seats: frozenset[int] = frozenset()
) -> Iterator[str]:
    """The whole review as lines of text, for a reader who had these seats."""
    narrator = Narrator(say, View.of(record), seats)
    yield say("review.exact" if review.exact else "review.estimate")
    for seat, account in enumerate(review.seats):
        start, *changes, end = points(account, review.exact)
        names = columns(review)[1:]
        figures = {name: f"{change:+}" for name, change in zip(names, changes, strict=False)}
        key = "review.account" if review.exact else "review.account_estimate"
        yield say(key, name=narrator.short_name(seat), start=start, end=end, **figures)
    if record.seating.phantoms or record.seating.neutral:
        start, end = unclaimed(review)
        yield say("review.nobody_account", start=start, end=end)
    for seat in range(len(review.seats)):
        if (accuracy := review.accuracy(seat)) is not None:
            yield accuracy_line(say, narrator.short_name(seat), accuracy, exact=review.exact)
    yield summary(narrator, review)
    yield ""
    decisions = costliest(review, narrator.you)
    yield say("review.costliest" if decisions else "review.flawless")
    for each in decisions:
        moves = {"played": each.played, "best": each.best, "loss": percent(say, each.loss)}
        yield say("review.line", number=each.turn, name=narrator.short_name(each.seat), **moves)
