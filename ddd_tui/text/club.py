"""The club's daily life in words, for the screens and the line mode alike."""

from ddd_tui.bus.club_view import MemberPage, RecentResult
from ddd_tui.bus.lobby_view import Challenger, RoomSummary
from ddd_tui.bus.night_view import NightStage, NightSummary
from ddd_tui.text.night import title
from ddd_tui.text.translator import Translator
from ddd_tui.training.figures import shown

_UNITS = ((86400, "evening.days_ago"), (3600, "evening.hours_ago"), (60, "evening.minutes_ago"))


def ago(say: Translator, seconds: int) -> str:
    spans = (say(key, count=seconds // unit) for unit, key in _UNITS if seconds >= unit)
    return next(spans, say("evening.just_now"))


def clock_words(say: Translator, seconds: int | None) -> str:
    return say("table.clock", seconds=seconds) if seconds else say("evening.usual_clock")


def waiting_words(say: Translator, table: RoomSummary) -> str:
    if not table.names:
        return say("evening.table_open", count=table.seats)
    return say("evening.waits", names=", ".join(table.names), count=len(table.names))


def coming_night(say: Translator, night: NightSummary) -> str:
    """Its time, or that it is on."""
    return night.starts[-5:] if night.stage is NightStage.PLANNED else say("evening.now")


def night_about(say: Translator, night: NightSummary) -> str:
    key = "evening.planned_about" if night.stage is NightStage.PLANNED else "evening.running_about"
    return say(key, name=title(say, night), starts=night.starts, count=night.players)


def past_night_words(say: Translator, night: NightSummary) -> str:
    return f"{say('record.players', count=night.players)}, {_winner(say, night.winner)}."


def result_words(say: Translator, result: RecentResult) -> str:
    return f"{_winner(say, result.winner)}, {ago(say, result.seconds_ago)}."


def member_lines(say: Translator, page: MemberPage, *, own: bool) -> list[str]:
    rated = "evening.provisional" if page.provisional else "evening.rating"
    lines = [
        say("evening.is_on")
        if page.seconds_away is None
        else say("evening.last_here", when=ago(say, page.seconds_away)),
        say("evening.no_rating")
        if page.points is None
        else say(rated, points=page.points, count=page.rated_games),
    ]
    if page.accuracy is not None:
        lines.append(say("evening.form", accuracy=shown(page.accuracy)))
    if not own:
        score = "evening.score" if page.your_wins or page.their_wins else "evening.no_score"
        lines.append(say(score, own=page.your_wins, theirs=page.their_wins))
    return lines


def challenge_facts(say: Translator, challenger: Challenger) -> dict[str, str]:
    """For the sentences that bring a challenge."""
    kind = "evening.kind_rated" if challenger.rated else "evening.kind_friendly"
    return {"name": challenger.name, "kind": say(kind)}


def _winner(say: Translator, name: str | None) -> str:
    return say("past.won.other", name=name) if name else say("past.nobody")
