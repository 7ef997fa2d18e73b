"""The analysis board: any move for either side, any roll, and a way back to try another."""

import secrets
from contextlib import suppress
from datetime import datetime

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.bus.view import View
from ddd_tui.engine import (
    Phase,
    Roll,
    RuleError,
    Step,
    legal_moves,
    possible_rolls,
    read_position,
    write_position,
)
from ddd_tui.engine.variation import Variation
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.captions import ranked_moves
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import Ask, Asked, Board, Choose, Moment
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import BoardPage, Part, played
from ddd_tui.pages.board.replay import second_try
from ddd_tui.pages.page import Back, Go, Open, Page, Restart
from ddd_tui.pages.roll_table import RollTablePage
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Notice, PageView

InGame = tuple[Saved, int]
"""After so many of a game's steps. The rest of them can be stepped through."""


def position_in(text: str) -> Variation:
    """From an ID or a link. Raises `ProblemError` for one that leaves nothing to analyse."""
    try:
        position = read_position(text)
    except RuleError as error:
        raise ProblemError("analysis.bad_id", rule=Problem.of(error)) from None
    if position.finished:
        raise ProblemError("analysis.finished")
    return Variation.at(position)


async def analysis(
    user: User, id_: str = "", given: Variation | InGame | None = None
) -> Page | Open:
    if not (id_ or given):
        return Open("/setup")
    game = ShownGame(user)
    if isinstance(given, tuple):
        saved, steps = given
        await (part := Analysing(game, Variation.of(saved.record), saved.seat)).show(steps)
    else:
        variation = given or position_in(id_)
        await (part := Analysing(game, variation)).show(len(variation.steps))
    return BoardPage("/position", game, part)


async def roll_table(user: User, id_: str) -> Page:
    variation = position_in(id_)
    everybody = frozenset(range(len(variation.players)))
    moment = Moment(View.after(variation), everybody)
    return RollTablePage(user, address_of("position", id_, "rolls"), moment, "")


class Analysing(Part):
    """Stands somewhere on one variation. Another step than its next begins a new one there."""

    def __init__(self, game: ShownGame, variation: Variation, seat: int | None = None) -> None:
        super().__init__(game)
        self._variation = self._original = self._here = variation
        self._seat = seat

    async def show(self, steps: int, variation: Variation | None = None, way: int = 1) -> None:
        """Nothing changes if the coach refuses. The neutral colour's turn is passed this `way`."""
        variation = variation or self._variation
        while (here := variation.cut(steps)).position.mover is None and not here.position.finished:
            if way > 0 and steps == len(variation.steps):
                rolls = possible_rolls(here.position)
                variation = here.then(secrets.choice(rolls or legal_moves(here.position)))
            steps += way
        moment = Moment(View.after(here), frozenset(range(len(here.players))))
        asked = await self._question(moment, here, next(iter(variation.steps[steps:]), None))
        self._variation, self._here = variation, here
        self.game.present(moment, asked)
        self.game.rest()

    def address(self) -> str:
        return address_of("position", self._id)

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say, here, position = self.say, self._here, self._here.position
        offers = [offer for offer in view.offers if offer.id != "rolls"]
        if here.steps:
            offers.append(Offer("step_back", say("do.step_back"), say("analysis.step_back")))
        if here != self._variation:
            offers.append(Offer("step_on", say("do.step_on"), say("analysis.step_on")))
        if self._id and not position.finished:
            offers.append(Offer("edit", say("do.edit"), say("analysis.edit")))
            offers.append(Offer("copy_id", say("do.copy_id"), say("analysis.copy_id"), self._id))
            if link := self.user.online and self.user.online.address.link("position", self._id):
                offers.append(Offer("copy_link", say("do.copy_link"), say("analysis.link"), link))
        if here.record and not position.finished:
            offers.append(Offer("play_from", say("do.play_on"), say("replay.play_from")))
        turn = say("replay.look", number=position.turns + 1) if here.record else ""
        whose = board.moment.narrator(say).about(position.mover, "head.turn")
        heading = (
            Phrase(" · ".join(filter(None, (say("analysis.title"), turn))), "dim"),
            Phrase(say("head.over") if position.finished else whose, "accent", strong=True),
        )
        return view._replace(offers=tuple(offers)), board._replace(heading=heading, explores=True)

    async def act(self, action: Action) -> Go:
        game, here, steps = self.game, self._here, len(self._here.steps)
        assert game.moment
        match action.id:
            case "move" if action.move:
                await self._play((action.move,))
            case "fall":
                await self._play((secrets.choice(possible_rolls(here.position)),))
            case "choose_roll":
                game.present(game.moment, Choose())
            case "step_on" | "step_back":
                way = 1 if action.id == "step_on" else -1
                await self.show(steps + way, way=way)
            case "table":
                address = address_of("position", self._id, "rolls" * bool(self._id))
                return Open(
                    RollTablePage(self.user, address, game.moment, action.text, self._follow)
                )
            case "edit":
                return Open(address_of("setup", self._id))
            case "copy_id" | "copy_link":
                link = self.user.online and self.user.online.address.link("position", self._id)
                return Notice((link if link and action.id == "copy_link" else self._id,), "text")
            case "play_from" if record := here.record:
                saved = Saved("", second_try(record, self._seat), datetime.now())
                return Restart(Open("/table", saved))
        return None

    @property
    def _id(self) -> str:
        """Before round 3 there is none."""
        with suppress(RuleError):
            return write_position(self._here.position)
        return ""

    async def _follow(self, steps: tuple[Step, ...]) -> Go:
        await self._play(steps)
        return Back()

    async def _play(self, steps: tuple[Step, ...]) -> None:
        new = played(self._here, *steps)
        count = len(new.steps)
        known = (each for each in (self._original, self._variation) if each.cut(count) == new)
        await self.show(count, next(known, new))

    async def _question(self, moment: Moment, here: Variation, next_step: Step | None) -> Asked:
        say, position, narrator = self.say, here.position, moment.narrator(self.say)
        back = Offer("step_back", say("analysis.step_back"))
        if position.finished:
            return Ask(narrator.verdict(), (back,), reason=say("analysis.finished"))
        if position.phase is Phase.ROLL:
            options = [
                Offer("fall", say("analysis.fall")),
                Offer("choose_roll", say("analysis.choose")),
            ]
            if isinstance(next_step, Roll):
                dice = " ".join(map(str, next_step.dice))
                options.insert(0, Offer("step_on", say("analysis.as_before", dice=dice)))
            title = narrator.about(position.mover, "ask.roll", count=len(position.hand))
            return Ask(title, (*options, *[back] * (self.user.in_lines and bool(here.steps))))
        is_original = self._original.cut(len(here.steps)) == here
        made = next(iter(self._original.steps[len(here.steps) :]), None) if is_original else None
        hint = await self.user.coach.hint(position)
        ranking = ranked_moves(narrator, hint, None if isinstance(made, Roll) else made)
        return ranking._replace(playable=True)
