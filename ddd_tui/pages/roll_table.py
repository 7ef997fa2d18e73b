"""The table of rolls: what each roll brings after a move, alone or beside another move."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from statistics import fmean

from ai.accuracy import ABOUT_EQUAL
from ai.findings import Hint, RollResult, RollTable, kind_of
from ddd_tui.engine import Move, Place, Roll, Step, Take, apply, legal_moves
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.engine.outcomes import outcome
from ddd_tui.engine.variation import Variation
from ddd_tui.pages.blocks.analysis import GridCell, RollGrid
from ddd_tui.pages.blocks.common import Choices, Item, Offer, Text, with_options
from ddd_tui.pages.blocks.game import Moment
from ddd_tui.pages.page import Go, Page, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text import advice
from ddd_tui.text.summary import percent

_SHADES = (0.02, 0.12)
"""How far from the mean, or from the other move, a chance must be for each deeper shade."""

FollowRoll = Callable[[tuple[Step, ...]], Awaitable[Go]]


class RollTablePage(Page):
    """It begins with the best move, beside the `chosen` one if that is another.

    Choosing a roll hands the steps up to it to `follow`, or else to a new analysis board.
    """

    def __init__(
        self,
        user: User,
        address: str,
        moment: Moment,
        chosen: str,
        follow: FollowRoll | None = None,
    ) -> None:
        super().__init__(user)
        self.address = address
        self._moment, self._position = moment, moment.view.position
        self._chosen, self._follow = chosen, follow
        self._hint: Hint
        self._moves: dict[Move, str] = {}
        self._shown: Move
        self._other: Move | None = None
        self._tables: dict[Move | None, RollTable | None] = {None: None}

    @property
    def question(self) -> object:
        return self._shown, self._other

    async def load(self) -> None:
        if self._moves:
            return
        position = self._position
        self._hint = hint = await self.user.coach.hint(position)
        self._moves = dict(advice.ranking(self.say, position.seating, hint))
        kinds = {kind_of(position.seating, move): move for move in self._moves}
        named = (move for move, _ in hint.choices if str(move) == self._chosen)
        chosen = kinds[kind_of(position.seating, next(named, hint.best))]
        await self._show(hint.best, None if chosen == hint.best else chosen)

    def view(self) -> PageView:
        say = self.say
        labels: dict[Move | None, str] = {
            move: f"{self._name(move)} · {chance}" for move, chance in self._moves.items()
        }
        about = advice.heading(self._moment.narrator(say), self._hint)
        items = [with_options(Item("shown", say("grid.move"), about), labels, self._shown)]
        if len(labels) > 1:
            compare = Item("other", say("grid.compare"), say("grid.compare_about"))
            others = {move: labels.get(move, say("grid.nothing")) for move in self._rivals()}
            items.append(with_options(compare, others, self._other))
        table = self._tables[self._shown]
        block = self._grid(table) if table else Text(say("grid.no_rolls"))
        return PageView(say("grid.title"), (block, Choices(tuple(items))), (Offer("roll"),))

    async def act(self, action: Action) -> Go:
        match action.id:
            case "shown":
                await self._show(action.pick(self._moves), self._other)
            case "other":
                await self._show(self._shown, action.pick(self._rivals()))
            case "roll" if (table := self._tables[self._shown]) and action.number < 36:
                return await self._go_on(table, Roll(table.results[action.number].dice))
        return None

    def _rivals(self) -> list[Move | None]:
        return [None, *(move for move in self._moves if move != self._shown)]

    async def _show(self, shown: Move, other: Move | None) -> None:
        for move in {shown, other} - self._tables.keys():
            assert move
            self._tables[move] = await self.user.coach.roll_table(self._position, move)
        self._shown, self._other = shown, None if other == shown else other

    async def _go_on(self, table: RollTable, roll: Roll) -> Go:
        replies = table.taken.taken and not isinstance(self._shown, Take)
        steps = (self._shown, *[Take(table.taken.taken)] * bool(replies), roll)
        if self._follow:
            return await self._follow(steps)
        variation = Variation(self._position, self._moment.view.players, steps)
        return Replace("/position", variation)

    def _name(self, move: Move) -> str:
        name = advice.move_name(self.say, self._position, move, brief=True)
        return name[0].upper() + name[1:]

    def _grid(self, table: RollTable) -> RollGrid:
        say, narrator, taken = self.say, self._moment.narrator(self.say), table.taken
        others = self._chances_after(self._other)
        mean = fmean(result.chance for result in table.results)
        cells = tuple(
            self._compared(result, others[index]) if others else self._cell(table, result, mean)
            for index, result in enumerate(table.results)
        )
        first, second = (die.colour for die in table.results[0].dice)
        rolls = narrator.about(taken.mover, "grid.rolls", first=first, second=second)
        if (other := self._tables[self._other]) and other.taken.hand != taken.hand:
            rolls = narrator.about(taken.mover, "grid.other_dice")
        if others and self._other:
            leads = [each.chance - other for each, other in zip(table.results, others, strict=True)]
            about = say(
                "grid.compared",
                move=self._name(self._shown),
                better=sum(lead >= ABOUT_EQUAL for lead in leads),
                worse=sum(lead <= -ABOUT_EQUAL for lead in leads),
            )
        else:
            about = f"{advice.heading(narrator, self._hint)}: {percent(say, mean)}."
        if others and not self._hint.exact:
            about += f" {say('grid.estimates')}"
        return RollGrid(rolls, about, cells, self._moment.own, tuple(self._groups(cells)))

    def _chances_after(self, move: Move | None) -> list[float]:
        """A move that settles the race has the same chance whatever is rolled."""
        if table := self._tables[move]:
            return [result.chance for result in table.results]
        return [self._hint.chance(move)] * 36 if move else []

    def _cell(self, table: RollTable, result: RollResult, mean: float) -> GridCell:
        say, (dice, best, chance) = self.say, result
        figure, lead = advice.whole_percent(chance), None
        detail = brief = spoken = say("turns.pass")
        if isinstance(best, Place):
            rolled = apply(table.taken, Roll(dice))
            effect, turned = outcome(rolled, best), Place(best.lead, best.match, best.lane)
            detail, brief = say("turns.lane", lane=best.lane), f"@{best.lane}"
            if effect.home or (turned != best and turned in legal_moves(rolled)):
                lead = best.lead
            spoken = say("grid.leads", lane=best.lane, colour=best.lead.colour)
            if effect.home:
                detail = brief = say("turns.home")
                spoken = say("effect.home", colour=effect.home)
        shade = _shade(chance - mean)
        return GridCell(dice, figure, detail, brief, lead, shade, f"{spoken}, {figure}")

    def _compared(self, result: RollResult, other: float) -> GridCell:
        lead = result.chance - other
        figure = (
            f"{round(100 * lead) or (1 if lead > 0 else -1):+}" if abs(lead) >= ABOUT_EQUAL else "="
        )
        own, theirs = (advice.whole_percent(each) for each in (result.chance, other))
        both = f"{own[:-1]}:{theirs[:-1]}"
        spoken = self.say("grid.against", own=own, other=theirs)
        return GridCell(
            result.dice, figure, both.replace(":", " : "), both, None, _shade(lead), spoken
        )

    def _groups(self, cells: tuple[GridCell, ...]) -> Iterator[str]:
        """The best first."""
        groups = defaultdict(list)
        for cell in sorted(cells, key=lambda cell: -int(cell.figure.strip("%=") or 0)):
            groups[cell.spoken].append(tuple(die.number for die in cell.dice))
        for spoken, rolls in groups.items():
            whole = [n for n in NUMBERS if sum(n in roll for roll in rolls) == 2 * len(NUMBERS) - 1]
            names = [self.say("grid.any", number=number) for number in whole]
            names += (f"{a}-{b}" for a, b in rolls if a not in whole and b not in whole)
            yield self.say("grid.group", count=len(rolls), rolls=", ".join(names), result=spoken)


def _shade(lead: float) -> int:
    depth = sum(abs(lead) >= least for least in _SHADES)
    return depth if lead > 0 else -depth
