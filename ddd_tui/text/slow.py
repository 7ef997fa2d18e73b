"""Slow games and a member's news in words."""

import time

from ddd_tui.bus.lobby_view import Agenda
from ddd_tui.bus.slow_view import Ended, SlowOffer
from ddd_tui.text.translator import Translator

_HOUR = 3600


def time_left(say: Translator, seconds: float) -> str:
    """Rounded down, so that nobody counts on more than they have."""
    hours = round(seconds / _HOUR)  # but three days that have only just begun are not two
    if hours >= 48:
        return say("slow.days_left", count=hours // 24)
    if hours > 2:
        return say("slow.hours_left", count=int(seconds + 60) // _HOUR)
    return say("slow.minutes_left", count=max(int(seconds) // 60, 1))


def time_until(say: Translator, deadline: float) -> str:
    return time_left(say, deadline - time.time())


def agenda_line(say: Translator, agenda: Agenda) -> str:
    """Empty if nothing waits for the member."""
    moves = [f"{say('slow.your_moves', count=agenda.moves)}."] * bool(agenda.moves)
    challenges = [say("slow.challenges_wait", count=agenda.challenges)] * bool(agenda.challenges)
    return " ".join(moves + challenges)


def terms(say: Translator, offer: SlowOffer) -> str:
    """Such as "a rated duel, 3 days a turn"."""
    game = game_terms(say, rated=offer.options.rated, target=offer.config.target)
    return f"{game}, {say('slow.pace', count=offer.options.days)}"


def game_terms(say: Translator, *, rated: bool, target: int) -> str:
    kind = say("challenge.kind_rated" if rated else "challenge.kind_friendly")
    return say("challenge.match" if target > 1 else "challenge.duel", kind=kind, count=target)


def ending(say: Translator, ended: Ended) -> str:
    if not ended.against:
        return say("ended.table_lapsed")
    return say(f"ended.{ended.how}", names=", ".join(ended.against))
