"""Past games as rows of a list, in which a match is one."""

from collections.abc import Iterable
from typing import NamedTuple

from ddd_tui.bus.saves import PastGame
from ddd_tui.bus.view import View
from ddd_tui.engine.extras import is_helped, match_before, match_id
from ddd_tui.engine.forfeits import forfeits, is_called_off
from ddd_tui.runtime.recency import recency
from ddd_tui.text import Translator
from ddd_tui.text.narrator import Narrator
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.text import Line, Span, fit

_RESULT_WIDTH = 20
_NO_MARKER = (Span("   "),)


class Entry(NamedTuple):
    """A game, or else the games of one match, the first first."""

    games: tuple[PastGame, ...]
    is_match: bool = False

    @property
    def latest(self) -> PastGame:
        return self.games[-1]

    @property
    def can_go_on(self) -> bool:
        return not self.latest.finished or (self.is_match and self.latest.match.goes_on)


class EntryText(NamedTuple):
    label: str
    about: str
    badge: Line


def entries(games: Iterable[PastGame]) -> list[Entry]:
    """The newest first, without what was left before it had begun."""
    groups: dict[tuple[bool, str], list[PastGame]] = {}
    for game in games:
        match = match_id(game.header)
        groups.setdefault((bool(match), match or game.key), []).append(game)
    found = (
        Entry(tuple(sorted(group, key=_order_in_match)), is_match)
        for (is_match, _), group in groups.items()
        if any(game.begun for game in group)
    )
    return sorted(found, key=lambda entry: recency(entry.latest.when), reverse=True)


def describe(say: Translator, entry: Entry, accuracy: int | None, *, small: bool) -> EntryText:
    """`accuracy` is the reader's in the latest game. A `small` list has no room for its column."""
    game, header = entry.latest, entry.latest.header
    count = header.seating.players
    narrator = Narrator(say, View.of(header), game.seats)
    names = ", ".join(map(narrator.short_name, range(count)))
    who = names if count == 2 else say("record.players", count=count)
    about, badge = _of_match(narrator, entry) if entry.is_match else _of_game(narrator, game)
    if accuracy is not None and not entry.is_match:
        words = say("past.accuracy", accuracy=accuracy)
        about.append(f"{words.capitalize()}.")
        badge = badge if small else (Span(f"{words}  ", "dim"), *badge)
    sentences = filter(None, (f"{names}.", *about))
    return EntryText(f"{game.when:%Y-%m-%d %H:%M}  {who}", " ".join(sentences), badge)


def _of_game(narrator: Narrator, game: PastGame) -> tuple[list[str], Line]:
    say, header = narrator.say, game.header
    forfeited = forfeits(header)
    if is_called_off(header):
        result = Span(say("past.called_off"), "dim")
    elif game.seat in forfeited:
        result = Span(say("past.forfeited"))
    elif game.winner is not None:
        result = _won(narrator, game.winner)
    else:
        result = Span(say("past.nobody" if game.finished else "past.unfinished"), "dim")
    owner = header.seating.owner
    home = tuple(c for c in game.places if game.winner is not None and owner(c) == game.winner)
    key = "past.helped" if is_helped(header) else "past.about"
    about = [say(key, count=game.turns, length=header.length), narrator.forfeited(forfeited)]
    return about, (result, Span(" "), *(markers(home[:1]) or _NO_MARKER))


def _of_match(narrator: Narrator, entry: Entry) -> tuple[list[str], Line]:
    say, match = narrator.say, entry.latest.match
    score = Span(say("past.score", score="-".join(map(str, match.wins))) + "  ", "accent")
    if match.champion is None:
        result = Span(say("past.unfinished"), "dim")
    else:
        result = _won(narrator, match.champion)
    return [say("past.match", count=match.target)], (score, result, Span(" "), *_NO_MARKER)


def _won(narrator: Narrator, seat: int) -> Span:
    text = fit(narrator.about(seat, "past.won"), _RESULT_WIDTH)
    return Span(text, "good" if seat == narrator.you else "text")


def _order_in_match(game: PastGame) -> tuple[object, ...]:
    return sum(match_before(game.header).wins), not game.decided, game.when
