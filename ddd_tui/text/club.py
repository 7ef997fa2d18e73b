"""The club's daily life in words, for the screens and the line mode alike."""

from datetime import datetime

from ddd_tui.bus.club_view import MemberView, RecentResult
from ddd_tui.bus.lobby_view import Challenger, RoomSummary
from ddd_tui.bus.night_view import NightStage, NightSummary
from ddd_tui.bus.room_view import ChatMessage
from ddd_tui.text.night import title
from ddd_tui.text.slow import game_terms
from ddd_tui.text.translator import Translator
from ddd_tui.training.figures import shown

_UNITS = ((86400, "ago.days"), (3600, "ago.hours"), (60, "ago.minutes"))


def ago(say: Translator, seconds: int) -> str:
    spans = (say(key, count=seconds // unit) for unit, key in _UNITS if seconds >= unit)
    return next(spans, say("ago.just_now"))


def said_at(say: Translator, line: ChatMessage) -> str:
    return say.brief_time(datetime.fromtimestamp(line.said)) if line.said else ""


def clock_words(say: Translator, seconds: int | None, days: int | None) -> str:
    if days:
        return say("slow.pace", count=days)
    return say("table.clock", seconds=seconds) if seconds else say("open_table.usual_clock")


def waiting_words(say: Translator, table: RoomSummary) -> str:
    if table.days:
        return say("noticeboard.slow", name=table.names[0], count=table.days)
    if not table.names:
        return say("noticeboard.table_open", count=table.seats)
    return say("noticeboard.waits", names=", ".join(table.names), count=len(table.names))


def coming_night(say: Translator, night: NightSummary) -> str:
    """Its time, or that it is on."""
    return say.brief_time(night.starts) if night.stage is NightStage.PLANNED else say("night.now")


def night_about(say: Translator, night: NightSummary) -> str:
    key = "night.planned_about" if night.stage is NightStage.PLANNED else "night.running_about"
    key = "night.planned_for" if night.stage is NightStage.PLANNED and not night.players else key
    return say(key, name=title(say, night), starts=night.starts, count=night.players)


def past_night_words(say: Translator, night: NightSummary) -> str:
    return f"{say('record.players', count=night.players)}, {_winner(say, night.winner)}."


def result_words(say: Translator, result: RecentResult) -> str:
    return f"{_winner(say, result.winner)}, {ago(say, result.seconds_ago)}."


def member_lines(say: Translator, page: MemberView, *, own: bool) -> list[str]:
    rated = "member_page.provisional" if page.provisional else "member_page.rating"
    lines = [
        say("member_page.is_on")
        if page.seconds_away is None
        else say("member_page.last_here", when=ago(say, page.seconds_away)),
        say("member_page.no_rating")
        if page.points is None
        else say(rated, points=page.points, count=page.rated_games),
    ]
    if page.accuracy is not None:
        lines.append(say("member_page.form", accuracy=shown(page.accuracy)))
    if page.blocked:
        lines.append(say("member_page.is_blocked"))
    if not own:
        score = "member_page.score" if page.your_wins or page.their_wins else "member_page.no_score"
        lines.append(say(score, own=page.your_wins, theirs=page.their_wins))
    return lines


def challenge_facts(say: Translator, challenger: Challenger) -> dict[str, str]:
    """For the sentences that bring a challenge."""
    terms = game_terms(say, rated=challenger.rated, target=challenger.target)
    return {"name": challenger.name, "terms": terms}


def _winner(say: Translator, name: str | None) -> str:
    return say("past.won.other", name=name) if name else say("past.nobody")
