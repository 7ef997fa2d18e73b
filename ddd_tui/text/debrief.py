"""The end of a game in words, for the podium and the line mode alike."""

from collections.abc import Iterator
from typing import NamedTuple

from ai.accuracy import ROUNDING
from ai.findings import Decision, Review
from ddd_tui.text.accuracy import accuracy_line
from ddd_tui.text.advice import move_words
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.progress import figure
from ddd_tui.text.summary import percent, points
from ddd_tui.text.translator import Translator
from ddd_tui.training.debrief import Debrief, mistakes
from ddd_tui.training.figures import shown
from ddd_tui.training.ladder import DUELS, Rung


class Remark(NamedTuple):
    text: str
    is_feat: bool = False


def accuracies(review: Review) -> dict[int, float]:
    """By seat, the highest first. A player with nothing at stake has none."""
    every = ((seat, review.accuracy(seat)) for seat in range(len(review.seats)))
    known = [(seat, accuracy) for seat, accuracy in every if accuracy is not None]
    return dict(sorted(known, key=lambda each: -each[1]))


def headline(narrator: Narrator, review: Review) -> str:
    """The result, and who played better."""
    say, you, winner = narrator.say, narrator.you, narrator.view.winner
    figures = {seat: shown(accuracy) for seat, accuracy in accuracies(review).items()}
    if not figures:
        return narrator.verdict()
    if you is None or you not in figures or winner is None or len(figures) == 1:
        top = max(figures.values())
        names = ", ".join(narrator.short_name(seat) for seat in figures if figures[seat] == top)
        return f"{narrator.verdict()} {say('debrief.best', names=names, accuracy=top)}"
    own = figures.pop(you)
    rival, theirs = next(iter(figures.items()))
    result = "won" if winner == you else "lost"
    play = "better" if own > theirs else "worse" if own < theirs else "level" if own else "blind"
    facts = {"name": narrator.name(rival), "own": own, "theirs": theirs}
    return say(f"debrief.{result}_{play}", count=len(review.seats) - 1, **facts)


def skill_and_luck(narrator: Narrator, review: Review) -> str:
    """What each did to the reader's chance. Empty unless the reader had exactly one seat."""
    if narrator.you is None:
        return ""
    say, given_away = narrator.say, review.seats[narrator.you].loss
    _, luck, *_ = points(review.seats[narrator.you], review.exact)
    dice = "unlucky" if luck < 0 else "lucky"
    cost = percent(say, given_away) if given_away < 0.01 else f"{given_away:.0%}"
    if not review.exact:
        return say("debrief.gave_about", cost=cost) if given_away >= ROUNDING else ""
    if given_away < ROUNDING:
        return say(f"debrief.only_{dice}", luck=abs(luck))
    return say(f"debrief.gave_{dice}", cost=cost, luck=abs(luck))


def remarks(narrator: Narrator, debrief: Debrief) -> Iterator[Remark]:
    """What the game means for the reader's progress."""
    say, you, review = narrator.say, narrator.you, debrief.review
    if review and you is not None and narrator.view.helped:
        yield Remark(say("debrief.helped"))
    elif review and you is not None and review.accuracy(you) is None:
        erred = mistakes(review, frozenset({you}))
        yield Remark(say("debrief.no_stakes_counted" if erred else "debrief.no_stakes"))
    if debrief.personal_best:
        yield Remark(say("debrief.personal_best"), is_feat=True)
    if debrief.rung:
        yield Remark(_climb(say, debrief.rung, debrief.newly_beaten), debrief.newly_beaten)
    if debrief.problem:
        yield Remark(say.problem(debrief.problem))


def debrief_lines(narrator: Narrator, debrief: Debrief, seats: frozenset[int]) -> Iterator[str]:
    """All that the podium says. Those of a later debrief of the game only add to them."""
    if review := debrief.review:
        yield f"{headline(narrator, review)} {skill_and_luck(narrator, review)}".strip()
        for seat, accuracy in accuracies(review).items():
            yield accuracy_line(
                narrator.say, narrator.short_name(seat), accuracy, exact=review.exact
            )
        for costliest in mistakes(review, seats)[:1]:
            yield _mistake_line(narrator, costliest)
    yield from (remark.text for remark in remarks(narrator, debrief))


def _mistake_line(narrator: Narrator, mistake: Decision) -> str:
    say = narrator.say
    played, best = (move_words(say, mistake.position, m) for m in (mistake.played, mistake.best))
    facts = {"number": mistake.turn, "loss": percent(say, mistake.loss)}
    return narrator.about(mistake.seat, "debrief.mistake", played=played, best=best, **facts)


def _climb(say: Translator, rung: Rung, newly_beaten: bool) -> str:
    stage = "beaten" if newly_beaten else "stays_beaten" if rung.beaten else "climbing"
    figures = {"accuracy": figure(say, rung.accuracy or 0), "target": figure(say, rung.target)}
    horse = say(f"level.{rung.kind}")
    return say(f"debrief.ladder_{stage}", horse=horse, duels=rung.duels, total=DUELS, **figures)
