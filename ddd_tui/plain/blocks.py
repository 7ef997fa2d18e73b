"""Each kind of block in sentences. A picture that only decorates has none."""

import time
from collections.abc import Iterable, Iterator

from ddd_tui.bus.lobby_view import LeaderboardPage
from ddd_tui.bus.room_view import ChatMessage
from ddd_tui.pages.blocks.analysis import Diagram, RollGrid
from ddd_tui.pages.blocks.club import (
    Leaders,
    MemberCard,
    Night,
    Noticeboard,
    Seats,
    SharedCode,
    Wall,
    leaders_figure,
)
from ddd_tui.pages.blocks.common import RuleBook, Text, Transcript
from ddd_tui.pages.blocks.game import Chart, Podium, Rolls, Working
from ddd_tui.pages.blocks.training import Day, HorseLesson, Ladder, ProgressReport
from ddd_tui.text import Translator
from ddd_tui.text import progress as progress_words
from ddd_tui.text.club import ago
from ddd_tui.text.debrief import debrief_lines
from ddd_tui.text.night import standings_lines
from ddd_tui.text.summary import report
from ddd_tui.training.figures import RECENT_GAMES

LEADERS_AT_A_TIME = 10


def words_of(say: Translator, block: object, *, loading: bool = False) -> Iterable[str]:
    match block:
        case Text(text) | Working(text, _):
            return filter(None, [text])
        case Transcript(lines) | Diagram(lines=lines):
            return lines
        case RollGrid():
            return ("", block.headline, block.about, *block.groups)
        case RuleBook(chapters):
            return (
                line
                for each in chapters
                for line in ("", each.title, *each.paragraphs, *each.rulings)
            )
    return _of_club(say, block) or _of_play(say, block, loading=loading)


def _of_club(say: Translator, block: object) -> Iterable[str]:
    match block:
        case MemberCard(name, facts, ratings):
            history = say(
                "member_page.ratings", figures=", ".join(map(str, ratings[-RECENT_GAMES:]))
            )
            return (name, *facts, *[history] * bool(ratings))
        case Seats():
            return _offer(say, block)
        case Noticeboard(name, message):
            return filter(None, (name, *message))
        case SharedCode(code, _, _, about):
            return (code, about, *ways_to_use(say, block))
        case Leaders(page, footnote):
            empty = say("leaders.none_lately" if page.recent else "leaders.empty")
            return _leaders(say, page) if page.total else (empty, footnote)
        case Night(standings) | Wall(standings) if standings:
            return standings_lines(say, standings)
    return ()


def _of_play(say: Translator, block: object, *, loading: bool) -> Iterable[str]:
    match block:
        case Podium(moment, debrief, _, rating):
            told = debrief_lines(moment.narrator(say), debrief, moment.seats) if debrief else ()
            return (*told, *[rating] * bool(rating and not loading))
        case Rolls():
            return _rolls(say, block)
        case Chart(record, seats, review):
            return report(say, record, review, seats)
        case Ladder(standing=standing):
            return () if loading else (standing, say("ladder.rule"))
        case HorseLesson(rung):
            return ("", *progress_words.lesson(say, rung))
        case Day(_, result, streak, scores, share):
            return ("", result, *filter(None, (streak, scores, share)))
        case ProgressReport(survey, done):
            status = filter(None, [progress_words.survey_status(say, survey)])
            return (*status, *_form(say, block)) if done else status
    return ()


def said(say: Translator, messages: Iterable[ChatMessage]) -> list[str]:
    """A line that is not fresh comes with its age."""
    ages = ((each, int(time.time() - (each.said or time.time()))) for each in messages)
    return [
        say(
            "line.said" if age < 60 else "line.said_ago",
            when=ago(say, age),
            name=each.name,
            text=each.text,
        )
        for each, age in ages
    ]


def _offer(say: Translator, seats: Seats) -> Iterator[str]:
    waiting, names = seats.waiting, [seat.name for seat in seats.waiting.seats if seat.name]
    if waiting.challenged:
        yield say("slow.line_challenge", name=names[0], rival=waiting.challenged)
    else:
        yield say("slow.line_table", names=", ".join(names), seats=len(waiting.seats))
    yield from (f"{fact.replace(' · ', ', ')}." for fact in seats.facts)
    if not waiting.challenged and waiting.own_seat is not None:
        yield say("slow.done_about")
        yield from ways_to_use(say, seats.invitation)


def ways_to_use(say: Translator, invitation: SharedCode) -> Iterator[str]:
    if invitation.link:
        yield say("link.by_browser", link=invitation.link)
    yield say("link.by_ssh", command=invitation.command)


def _rolls(say: Translator, rolls: Rolls) -> Iterator[str]:
    narrator = rolls.moment.narrator(say)
    for seat, (counts, passes) in enumerate(rolls.counts):
        each = ", ".join(map(str, counts))
        yield say("line.rolls", name=narrator.short_name(seat), counts=each, passes=passes)
    if seal := rolls.moment.view.seal:
        yield f"{say('dice.sealed')} {seal}"
    yield rolls.check


def _leaders(say: Translator, page: LeaderboardPage) -> Iterator[str]:
    if page.own and not page.skipped:
        yield say("line.own_rank", rank=page.own.rank, total=page.total)
    for row in page.rows[:LEADERS_AT_A_TIME]:
        key = "line.leader_provisional" if row.provisional else "line.leader"
        figures = row._asdict() | {"change": page.recent and leaders_figure(row, "change")}
        line = say("line.leader_recent" if page.recent else key, **figures)
        accuracy = leaders_figure(row, "accuracy")
        yield f"{line} {say('line.leader_accuracy', accuracy=accuracy)}" if accuracy else line


def _form(say: Translator, report: ProgressReport) -> Iterator[str]:
    survey = report.survey
    for size, chart in report.charts.items():
        yield from ("", f"{say(f'progress.size_{size}')}:")
        yield from [*progress_words.form_lines(say, survey.progress, size)] or [
            say("record.no_games")
        ]
        if latest := ", ".join(map(str, chart[-RECENT_GAMES:])):
            yield say("progress.history", figures=latest)
    if rated := [*progress_words.practice_lines(say, survey.progress)]:
        yield from ("", f"{say('menu.practice')}:", *rated)
        yield say("progress.by_day", figures=", ".join(map(str, report.ratings[-RECENT_GAMES:])))
    yield from ("", *progress_words.training_lines(say, survey.progress))
    if wins := [f"{who}: {score}." for who, score in progress_words.win_rows(say, survey.wins)]:
        yield from ("", f"{say('record.wins').capitalize()}:", *wins)
    if survey.wins.helped:
        yield say("record.helped", count=survey.wins.helped)
