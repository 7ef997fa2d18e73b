"""The parts of a page that has the board on it, and what a screen reader is told of its game."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ddd_tui.engine import Colour, Die, Lane, Pass, Phase, Place, Take
from ddd_tui.engine.dice import sort_dice
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.engine.position import LANES
from ddd_tui.pages.blocks import captions
from ddd_tui.pages.blocks.club import TableTalk
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import (
    Ask,
    Board,
    Choose,
    RankedMoves,
    by_owner,
    lane_of,
    safest,
    seats_in_order,
)
from ddd_tui.pages.view import PageView
from ddd_tui.text import Translator
from ddd_tui.text.advice import move_words
from ddd_tui.text.story import turn_in_full, two_dice
from ddd_tui.web.html.parts import Part

_TURNS_LISTED = 6
# Of a page's offers: the first of these is its main button, and the first two stand beside that.
_MAIN = ("reclaim", "next_turn", "next", "following", "autoplay")
_BESIDE = (
    *("say", "step_back", "table", "hint", "undo", "previous", "pause_after", "play_after"),
    *("mistake", "answer", "analyse"),
)


class MovePreview(NamedTuple):
    """A move that can be previewed. The page's script knows it by its index."""

    outcome: Outcome
    label: str
    """For the button that plays it."""
    effect: Phrase
    about: str
    chance: str = ""
    mark: str = ""


class Words(NamedTuple):
    """What a prompt of any kind may say."""

    lesson: str
    question: str
    note: Phrase | None
    comment: Phrase


class Seat(NamedTuple):
    name: str
    colours: tuple[Colour, ...]
    moves: bool
    is_own: bool
    wins: int | None
    absence: str
    places: tuple[int, ...]
    chance: float | None


class BoardParts:
    """Each part takes no more than it shows, so that most are unchanged by a turn."""

    def __init__(self, say: Translator, view: PageView, board: Board) -> None:
        self._say, self._page, self._board, self._moment = say, view, board, board.moment
        self._position, self._own = board.moment.view.position, board.moment.own
        self._narrator = board.moment.narrator(say)
        self._asks = _kind_of_question(board)
        self._choices = tuple(self._previews())

    def title(self) -> str:
        board, narrator = self._board, self._narrator
        if board.timeline:
            names = map(narrator.name, range(self._position.seating.players))
            return f"{self._say('replay.title')}: {', '.join(names)}"
        return (board.heading or captions.round_and_turn(self._say, self._moment))[-1].text

    def parts(self) -> dict[str, Part]:
        say, board, moment, talk = self._say, self._board, self._moment, self._page.block(TableTalk)
        offers = [offer for offer in self._page.offers if offer.id not in ("skip", "move")]
        beside = [offer for id_ in _BESIDE for offer in offers if offer.id == id_ and offer.label][
            :2
        ]
        turn = moment.shown_turn
        cheers = (
            turn and turn.outcome.home and moment.is_cause_to_cheer(self._seat_of(turn.outcome))
        )
        return {
            "heading": ("board.heading", board.heading or captions.round_and_turn(say, moment)),
            "facts": ("board.facts", board.lead, talk and talk.aside, self._narrator.score()),
            "clock": ("board.clock", board.clock),
            "players": ("board.players", tuple(self._seats())),
            **{f"lane-{number}": self._lane(number) for number in LANES},
            "hand": self._hand(),
            "pool": self._pool(),
            "turns": ("board.turns", self._turns(), self._own),
            "prompt": self._prompt(),
            "status": ("board.status", talk and talk.status, bool(self._page.offer("reclaim"))),
            "beside": ("board.beside", tuple(beside)),
            "main": self._main_button(),
            "more": ("board.more", tuple(offer for offer in offers if offer not in beside)),
            "talk": ("board.talk", talk and talk.company and talk.lines),
            "cheer": ("dice.confetti", bool(cheers)),
        }

    def _seat_of(self, outcome: Outcome) -> int | None:
        return self._position.seating.seat_of(outcome.home) if outcome.home else None

    def _previews(self) -> Iterator[MovePreview]:
        match self._board.asked:
            case Choose() if self._asks == "place":
                yield from map(self._choice, sorted(self._moment.view.choices, key=lane_of))
            case RankedMoves(rows=rows):
                for row in rows:
                    mark = row.label or self._say("replay.was_played") * row.played
                    yield self._choice(row.outcome)._replace(chance=row.chance, mark=mark)
            case Ask(about=about) if about:
                yield self._choice(about)

    def _choice(self, outcome: Outcome) -> MovePreview:
        say, move, narrator = self._say, outcome.move, self._narrator
        if isinstance(move, Take):
            words = say(f"take.own_{sum(colour in self._own for colour in move.colours)}")
            if self._position.seating.players == 2:
                words = move_words(say, self._position, move).capitalize()
            return MovePreview(outcome, say("take.roll"), Phrase(words), "")
        if isinstance(move, Pass):
            return MovePreview(outcome, say("turns.pass").capitalize(), Phrase(""), "")
        label = say("place.play", lane=lane_of(outcome))
        if not isinstance(move, Place):
            return MovePreview(outcome, label, Phrase(""), "")
        tone = "danger" if outcome.gift else "good" if outcome.home else "text"
        return MovePreview(
            outcome, label, Phrase(narrator.effect(outcome), tone), narrator.aftermath(outcome)
        )

    def _seats(self) -> Iterator[Seat]:
        say, moment, view = self._say, self._moment, self._moment.view
        seating, chances = self._position.seating, self._board.chances
        scored = view.match.target > 1 or sum(view.match.wins) > (view.winner is not None)
        sides, home = (
            dict(by_owner(self._position, None)),
            () if view.called_off else view.position.places,
        )
        actor, viewer = None if view.position.finished else moment.actor, moment.viewer
        for seat in seats_in_order(seating):
            plays = seat is not None and seat < seating.players
            gone = "score.out" if seat in view.forfeits else "score.away" * (seat in moment.away)
            yield Seat(
                self._narrator.short_name(seat),
                sides[seat],
                seat is not None and seat == actor,
                seat is not None and seat == viewer,
                view.match.wins[seat or 0] if scored and plays else None,
                gone and say(gone),
                tuple(place for place, colour in enumerate(home, 1) if colour in sides[seat]),
                chances[seat or 0] if chances and plays else None,
            )

    def _lane(self, number: int) -> Part:
        lane = self._position.lane(number)
        ghosts = tuple(
            (index, choice.outcome)
            for index, choice in enumerate(self._choices)
            if getattr(choice.outcome.move, "lane", None) == number
        )
        is_open = bool(ghosts) and self._asks in ("place", "ranked")
        to_go = self._position.to_go(lane)
        return (
            "track.lane",
            number,
            lane,
            to_go,
            self._own,
            self._home(number, lane),
            ghosts,
            is_open,
        )

    def _home(self, number: int, lane: Lane) -> tuple[Die, int] | None:
        """The die that has closed a lane, and its place."""
        for turn in self._moment.view.turns if lane.closed else ():
            if (
                isinstance(move := turn.outcome.move, Place)
                and turn.outcome.home
                and move.lane == number
            ):
                return move.lead, turn.outcome.place
        return None

    def _hand(self) -> Part:
        """Dice tumble when they come onto the page, so they are named for their turn."""
        moment, position, turn = self._moment, self._position, self._moment.shown_turn
        dice = position.roll
        if turn and not isinstance(turn.outcome.move, Take):
            dice = sort_dice(turn.outcome.move.dice)
        title = "roll.yours" if moment.seats == {moment.actor} else "roll.rolled"
        number = position.turns - bool(turn)
        if self._board.explores and not dice:
            dice = tuple(Die(colour, 0) for colour in position.hand)
        return (
            "board.hand",
            title if dice and dice[0].number else "roll.hand",
            dice,
            self._own,
            number,
        )

    def _pool(self) -> Part:
        position, viewer = self._position, self._moment.viewer
        pool = Counter(position.pool) - Counter(position.taken)
        colours = (colour for _, side in by_owner(position, viewer) for colour in side)
        stacks, own = tuple((each, pool[each]) for each in colours), sum(pool[c] for c in self._own)
        whose = (
            ""
            if viewer is None
            else self._narrator.about(viewer, "pool.own" if own else "pool.none", count=own)
        )
        return ("board.pool", stacks, self._own, whose, self._asks == "pick")

    def _turns(self) -> tuple[object, ...]:
        turns, name = self._moment.view.turns[-_TURNS_LISTED:], self._narrator.short_name
        return tuple((name(turn.seat), turn) for turn in reversed(turns))

    def _prompt(self) -> Part:
        say, board, moment, asked = self._say, self._board, self._moment, self._board.asked
        begins = self._asks in ("pick", "roll")
        note = board.note or captions.trouble(say, moment)
        said = captions.commentary(say, moment, asked=bool(asked), turn_begins=begins)
        words = Words(lesson_of(say, board), question_of(say, board), note, said)
        one_try = isinstance(asked, Choose) and asked.one_try
        match asked:
            case Ask(options=options, reason=reason):
                return ("board.ask", words, options, reason)
            case RankedMoves(rows=rows, at=at):
                reasons = tuple(row.reason for row in rows)
                return ("board.ranked", words, self._choices, self._own, at, reasons)
            case Choose() if self._asks == "place":
                outcomes = [choice.outcome for choice in self._choices]
                is_test = one_try or (board.lesson and board.lesson.asks)
                first = None if is_test else outcomes.index(safest(moment.view.choices))
                return ("board.placing", words, self._choices, self._own, first, one_try)
            case Choose() if self._asks == "pick":
                facts = captions.before_a_pick(say, self._position)
                return ("board.picking", words, facts, moment.picks, one_try)
            case Choose():
                return ("board.typing", words, self._position.hand, self._own)
        if board.timeline:
            return ("board.timeline", board.timeline, note)
        doing = captions.going_on(say, moment, tumbling=board.beat is not None)
        return ("board.watching", words, doing)

    def _main_button(self) -> Part:
        """It is always there, so that the focus can stay on it."""
        say, page, asked = self._say, self._page, self._board.asked
        if isinstance(asked, Ask):
            return ("board.main", asked.options[0])
        if page.offer("move"):
            labels = {"pick": "take.roll", "roll": "real.enter"}
            label = say(labels.get(self._asks, "place.choose"))
            is_try = isinstance(asked, Choose) and asked.one_try and self._asks == "pick"
            return ("board.main", Offer("move", say("puzzle.sure") if is_try else label))
        if offer := next(filter(None, map(page.offer, _MAIN)), None):
            return ("board.main", offer._replace(label=offer.label or say("table.take_back")))
        return ("board.main", Offer("skip", captions.round_and_turn(say, self._moment)[-1].text))


class Announcer:
    """Tells each turn once, and then what is asked."""

    def __init__(self) -> None:
        self._turns: int | None = None
        self._asked: object = None

    def news(self, say: Translator, view: PageView) -> Iterator[str]:
        if not (board := view.block(Board)):
            return
        turns, told, narrator = board.moment.view.turns, self._turns, board.moment.narrator(say)
        for turn in turns[len(turns) if told is None else told :][-_TURNS_LISTED:]:
            yield from turn_in_full(narrator, turn)
        asked, position = (board.asked, board.lesson), board.moment.view.position
        if board.asked and asked != self._asked:
            if isinstance(board.asked, Choose) and len(position.roll) == 2:
                yield narrator.about(position.mover, "plain.rolled", **two_dice(position.roll))
            reason = board.asked.reason if isinstance(board.asked, Ask) else ""
            if isinstance(board.asked, RankedMoves):
                reason = board.asked.rows[board.asked.at].reason
            yield from filter(None, (lesson_of(say, board), question_of(say, board), reason))
        self._turns, self._asked = len(turns), asked


def lesson_of(say: Translator, board: Board) -> str:
    if not (board.lesson and board.lesson.step):
        return ""
    step, again, asks = board.lesson
    if not asks:
        return say(f"lesson.{step}")
    if again:
        return say(f"lesson.{step}_again_tap")
    return say(f"lesson.{step}_line" if board.moment.view.position.roll else f"lesson.{step}_tap")


def question_of(say: Translator, board: Board) -> str:
    """A lesson that only waits to be read asks nothing."""
    asked, position = board.asked, board.moment.view.position
    if not isinstance(asked, Choose):
        is_lesson = board.lesson and isinstance(asked, Ask) and len(asked.options) == 1
        return asked.title if asked and not is_lesson else ""
    keys = {"roll": "ask.roll", "pick": "ask.take", "place": f"ask.place_{len(position.roll)}"}
    key = keys[_kind_of_question(board)]
    return board.moment.narrator(say).about(position.mover, key, count=len(position.hand))


def _kind_of_question(board: Board) -> str:
    position = board.moment.view.position
    if not isinstance(board.asked, Choose):
        return "ranked" if isinstance(board.asked, RankedMoves) else ""
    return "roll" if position.phase is Phase.ROLL else "place" if position.roll else "pick"
