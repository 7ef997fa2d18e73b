"""Setting up a position, and each of its lanes."""

from collections.abc import Iterator

from ddd_tui.bus.problems import Problem
from ddd_tui.bus.view import View
from ddd_tui.engine import (
    Colour,
    Die,
    Lane,
    Position,
    RuleError,
    Seating,
    read_position,
    write_position,
)
from ddd_tui.engine.dice import COLOURS, NUMBERS
from ddd_tui.engine.position import LANES, LENGTHS, PLACES
from ddd_tui.engine.position_id import read_seating, turns_before
from ddd_tui.engine.seating import SHAPES
from ddd_tui.engine.variation import Variation
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.analysis import Diagram
from ddd_tui.pages.blocks.common import Choices, Item, Offer, group, with_options
from ddd_tui.pages.board.analysis import position_in
from ddd_tui.pages.page import Back, Go, Open, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView
from ddd_tui.text import Translator
from ddd_tui.text.board import lane_in_words
from ddd_tui.text.narrator import Narrator

_EXAMPLE = "RBGYPO.010101.12.4Y2R5-8B3G1-6P4O4-2G6Y3-8O1R6-4B5P2.x.R"
_LONGEST_LINK = 400


class SetupPage(Page):
    """`draft` may be impossible, and then the page says why. Its pool is left out of account."""

    def __init__(self, user: User, id_: str = _EXAMPLE) -> None:
        super().__init__(user)
        self.draft = position_in(id_).start

    @property
    def address(self) -> str:  # type: ignore[override]
        return address_of("setup", "" if self.fault else write_position(self.draft))

    @property
    def fault(self) -> str:
        try:
            read_position(write_position(self.draft))
        except RuleError as error:
            return self.say.problem(Problem.of(error))
        return ""

    async def load(self) -> None:
        if self.user.online:
            await self.user.lobby.check_coach()

    def diagram(self, lane: int = 0) -> Diagram:
        draft = self.draft
        lanes = zip(LANES, draft.lanes, strict=True)
        lines = (lane_in_words(self.say, number, each, draft.to_go(each)) for number, each in lanes)
        return Diagram(draft, frozenset(draft.seating.sides[draft.mover or 0]), tuple(lines), lane)

    def view(self) -> PageView:
        say, draft, diagram = self.say, self.draft, self.diagram()
        lanes = (
            Item(str(number), say("place.lane", lane=number), words, spoken=words)
            for number, words in zip(LANES, diagram.lines, strict=True)
        )
        movers = {c: self._owned(c) for c in draft.seating.order if c != draft.seating.neutral}
        items = (
            Item("go", say("setup.go"), say("setup.go_about")),
            Item("lanes", say("setup.lanes"), say("setup.lanes_about"), items=tuple(lanes)),
            with_options(
                Item("turn", say("setup.turn"), say("setup.turn_about")), movers, draft.colour
            ),
            self._group("roll", *self._roll_items()),
            self._group("places", *self._place_items()),
            self._group("seating", *self._seating_items()),
            self._group("order", *self._order_items()),
            Item("id", say("setup.id"), say("setup.id_about"), text="", longest=_LONGEST_LINK),
        )
        return PageView(say("setup.title"), (diagram, Choices(items, "go", self.fault)))

    async def act(self, action: Action) -> Go:
        draft, seating = self.draft, self.draft.seating
        match action.id.split(":"):
            case ["go"]:
                return Open("/position", position_in(write_position(draft)))
            case ["id"]:
                self.draft = (variation := position_in(action.text)).start
                return Open("/position", variation)
            case ["turn"]:
                self.draft = draft._replace(turns=turns_before(seating, action.pick(seating.order)))
            case ["rolled" | "number" as part, index]:
                self.draft = draft._replace(roll=self._rolled(part, int(index), action))
            case ["place", index]:
                chosen = action.pick((None, *seating.order))
                before, after = draft.places[: int(index)], draft.places[int(index) + 1 :]
                self.draft = draft._replace(places=(*before, chosen, *after) if chosen else before)
            case ["shape"]:
                self.draft = _seated(draft, Seating.standard(*action.pick(SHAPES)))
            case ["length"]:
                self.draft = _with_length(draft, action.pick(LENGTHS))
            case ["order", index]:
                self.draft = _swapped(draft, seating.order[int(index)], action.pick(COLOURS))
            case [lane]:
                return Open(LanePage(self, int(lane)))
        return None

    def _group(self, name: str, *items: Item) -> Item:
        label = self.say(f"setup.{name}")
        return group(name, label, *items)._replace(
            about=self.say(f"setup.{name}_about"), spoken=label
        )

    def _owned(self, colour: Colour) -> str:
        return f"{self.say('seat.colour_name', colour=colour)} · {self._owner(colour)}"

    def _owner(self, colour: Colour) -> str:
        seating = self.draft.seating
        view = View.after(Variation.at(Position.opening(seating)))
        return Narrator(self.say, view, frozenset()).short_name(seating.seat_of(colour))

    def _roll_items(self) -> Iterator[Item]:
        say, roll, colours = self.say, self.draft.roll, _names(self.say, self.draft.seating.order)
        first = Item("rolled:0", say("setup.first_die"), say("setup.roll_about"))
        yield with_options(
            first, {None: say("setup.not_rolled")} | colours, roll and roll[0].colour
        )
        if roll:
            yield _number_item(say, "number:0", "setup.first_number", roll[0])
            yield with_options(Item("rolled:1", say("setup.second_die")), colours, roll[1].colour)
            yield _number_item(say, "number:1", "setup.second_number", roll[1])

    def _rolled(self, part: str, index: int, action: Action) -> tuple[Die, ...]:
        order, dice = self.draft.seating.order, list(self.draft.roll)
        if part == "number":
            dice[index] = dice[index]._replace(number=action.pick(NUMBERS))
        elif colour := action.pick(order if index else (None, *order)):
            dice = dice or [Die(colour, 1), Die(order[order.index(colour) - 1], 1)]
            dice[index] = dice[index]._replace(colour=colour)
        else:
            return ()
        return tuple(dice)

    def _place_items(self) -> Iterator[Item]:
        say, places = self.say, self.draft.places
        labels = {None: say("setup.open")} | _names(say, self.draft.seating.order)
        for index, colour in enumerate((*places, None)[: PLACES - 1]):
            item = Item(f"place:{index}", say(f"place.{index + 1}"), say("setup.places_about"))
            yield with_options(item, labels, colour)

    def _seating_items(self) -> Iterator[Item]:
        say, seating = self.say, self.draft.seating
        shape = (seating.players, len(seating.order))
        shapes = {each: say("setup.shape", players=each[0], colours=each[1]) for each in SHAPES}
        about = say(f"new.shape_{shape[0]}_{shape[1]}")
        yield with_options(Item("shape", say("new.players"), about), shapes, shape)
        lengths = {each: say("new.spaces", count=each) for each in LENGTHS}
        yield with_options(Item("length", say("new.length")), lengths, self.draft.length)

    def _order_items(self) -> Iterator[Item]:
        for index, colour in enumerate(self.draft.seating.order):
            label = f"{index + 1}. {self._owner(colour)}"
            item = Item(f"order:{index}", label, self.say("setup.order_about"), colours=(colour,))
            yield with_options(item, _names(self.say, COLOURS), colour)


class LanePage(Page):
    """It changes the draft of the page below."""

    def __init__(self, setup: SetupPage, number: int) -> None:
        super().__init__(setup.user)
        self._setup, self._number = setup, number

    @property
    def address(self) -> str:  # type: ignore[override]
        return self._setup.address

    def view(self) -> PageView:
        say, draft, number = self.say, self._setup.draft, self._number
        lane, colours = draft.lane(number), _names(say, draft.seating.order)
        spaces = {
            space: say("board.to_go", count=(draft.length - space) // 2) for space in self._spaces
        }
        spaces |= {0: say("setup.on_start"), draft.length: say("setup.closed")}
        stands = Item("space", say("setup.stands"), say("setup.stands_about"))
        items = [with_options(stands, spaces, lane.space if lane.dice else draft.length)]
        for name, die in zip(("front", "rear"), reversed(lane.dice), strict=False):
            item = Item(f"{name}:colour", say(f"setup.{name}"), colours=(die.colour,))
            items.append(with_options(item, colours, die.colour))
            items.append(_number_item(say, f"{name}:number", f"setup.{name}_number", die))
        items.append(Item("next", say("seat.done" if number == LANES[-1] else "setup.next_lane")))
        blocks = (self._setup.diagram(number), Choices(tuple(items), "next", self._setup.fault))
        others = tuple(Offer(str(each)) for each in LANES)
        return PageView(say("place.lane", lane=number), blocks, others)

    async def act(self, action: Action) -> Go:
        draft, index = self._setup.draft, self._number - 1
        lane = draft.lanes[index]
        match action.id.split(":"):
            case ["space"]:
                lane = _standing(lane, action.pick(self._spaces), draft)
            case [which, part]:
                dice, at = list(lane.dice), -1 if which == "front" else 0
                colour, number = dice[at]
                dice[at] = (
                    Die(action.pick(draft.seating.order), number)
                    if part == "colour"
                    else Die(colour, action.pick(NUMBERS))
                )
                lane = lane._replace(dice=tuple(dice))
            case ["next"] if self._number == LANES[-1]:
                return Back()
            case [number]:
                self._number = self._number + 1 if number == "next" else int(number)
                self.focus = Focus("space")
                return None
        self._setup.draft = draft._replace(
            lanes=(*draft.lanes[:index], lane, *draft.lanes[index + 1 :])
        )
        return None

    @property
    def _spaces(self) -> range:
        return range(0, self._setup.draft.length + 1, 2)


def _names(say: Translator, colours: tuple[Colour, ...]) -> dict[Colour | None, str]:
    return {colour: say("seat.colour_name", colour=colour) for colour in colours}


def _number_item(say: Translator, id_: str, key: str, die: Die) -> Item:
    return with_options(Item(id_, say(key)), {n: str(n) for n in NUMBERS}, die.number)


def _standing(lane: Lane, space: int, draft: Position) -> Lane:
    """With as many dice as that space takes."""
    if space == draft.length:
        return Lane(space)
    dice = (*[Die(colour, 1) for colour in draft.seating.order[:2]], *lane.dice)
    return Lane(space, dice[-2:] if space else dice[-1:])


def _with_length(draft: Position, length: int) -> Position:
    """Each lane keeps what it has to go, as far as the new track allows."""
    changed = draft._replace(length=length)
    spaces = (
        max(length - 2 * draft.to_go(lane), 0) if lane.dice else length for lane in draft.lanes
    )
    return changed._replace(
        lanes=tuple(map(_standing, draft.lanes, spaces, [changed] * len(LANES)))
    )


def _seated(draft: Position, seating: Seating) -> Position:
    """Other colours begin again from the start."""
    changed = draft._replace(seating=seating, turns=turns_before(seating, seating.order[0]))
    if set(seating.order) == set(draft.seating.order):
        return changed
    starts = [Lane(0, (Die(colour, number),)) for number, colour in enumerate(seating.order, 1)]
    return changed._replace(lanes=(*starts, Lane())[: len(LANES)], places=(), roll=())


def _swapped(draft: Position, one: Colour, other: Colour) -> Position:
    """Two colours change seats and turns. One that was not in play also takes over the dice."""
    order, owners, *_ = write_position(draft).split(".")
    swap = str.maketrans(one + other, other + one)
    if other not in order:
        lanes = tuple(ln._replace(dice=_painted(ln.dice, one, other)) for ln in draft.lanes)
        places = tuple(other if colour == one else colour for colour in draft.places)
        draft = draft._replace(lanes=lanes, places=places, roll=_painted(draft.roll, one, other))
    return draft._replace(seating=read_seating(order.translate(swap), owners))


def _painted(dice: tuple[Die, ...], old: Colour, new: Colour) -> tuple[Die, ...]:
    return tuple(
        Die(new, number) if colour == old else Die(colour, number) for colour, number in dice
    )
