"""Setting up a game, and each of its seats."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.engine import Colour
from ddd_tui.engine.dice import COLOURS
from ddd_tui.pages.blocks.common import Choices, Item, Phrase, with_options
from ddd_tui.pages.draft import Draft, horses, kinds, level_labels
from ddd_tui.pages.page import Back, Go, Open, Page, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView


class NewGamePage(Page):
    """Begins with the last game that was set up."""

    address = "/new"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        me = user.online and user.lobby.me
        member = "" if not me else self.say("name.you") if me.nameless else me.name
        self.draft = replace(Draft.of(user.settings.last_config), member=member)

    def view(self) -> PageView:
        say, draft = self.say, self.draft
        about = say("new.start_real" if draft.real_dice else "new.start_about")
        items = [Item("start", say("new.start"), about), *draft.size_items(say), *self._seats()]
        if phantoms := draft.seating.phantoms:
            about = f"{say('new.phantoms_about')} {say(f'expect.{draft.phantoms}')}"
            item = Item("phantoms", say("new.phantoms"), about, colours=phantoms)
            items.append(
                with_options(item, level_labels(say, horses(draft.phantoms)), draft.phantoms)
            )
        about = say("new.real_about" if draft.real_dice else "new.rolled_about")
        dice = {False: say("new.rolled"), True: say("new.real")}
        items += draft.race_items(say)
        items.append(with_options(Item("real_dice", say("new.dice"), about), dice, draft.real_dice))
        return PageView(say("menu.new"), (draft.lineup(say), Choices(tuple(items), "start")))

    async def act(self, action: Action) -> Go:
        draft = self.draft
        match action.id.split(":"):
            case ["start"]:
                with suppress(ProblemError):  # the settings' own page says what is wrong
                    await self.user.change_settings(last_config=draft.config())
                return Replace("/table", draft.config(self.say))
            case ["seat", seat] if action.text:
                self.draft = draft.with_kind(int(seat), action)
            case ["seat", seat]:
                return Open(f"/new/{seat}", self)
            case _:
                self.draft = draft.changed(action)
        return None

    def _seats(self) -> Iterator[Item]:
        say, config = self.say, self.draft.config(self.say)
        for seat, player in enumerate(config.players[: self.draft.players]):
            about = f"{say(f'expect.{player.kind}')} {say('new.seat_about')}"
            colours = config.seating.seats[seat]
            title = say("seat.title", number=seat + 1)
            name = f"{title}, {player.name}" if self.user.in_lines else f"  {player.name}"
            item = Item(f"seat:{seat}", name, about, colours=colours, opens=True)
            yield with_options(item, level_labels(say, kinds(player.kind)), player.kind)


class SeatPage(Page):
    """A seat's name, who plays it, and its colours. It changes the draft of the page below."""

    def __init__(self, user: User, seat: str, given: NewGamePage | None = None) -> None:
        super().__init__(user)
        self._game = given or NewGamePage(user)
        self._seat = min(int(seat), self._game.draft.players - 1)
        self.address = f"/new/{self._seat}"

    def view(self) -> PageView:
        say, draft = self.say, self._game.draft
        player = draft.seats[self._seat]
        about = say("seat.name_about", count=LONGEST_NAME)
        name = Item(
            "name", say("seat.name"), about, text=player.name, longest=LONGEST_NAME, live=True
        )
        if self._seat == draft.members_seat:
            own = (Phrase(draft.member),)
            name = Item("own", name.label, say("seat.name_is_yours"), own, enabled=False)
        kind = Item("kind", say("seat.kind"), say(f"expect.{player.kind}"))
        items = [name, with_options(kind, level_labels(say, kinds(player.kind)), player.kind)]
        for index, colour in enumerate(draft.seating.seats[self._seat]):
            item = Item(
                f"colour:{index}", say("seat.colour"), say("seat.colour_about"), (), (colour,)
            )
            labels = {
                each: say("seat.colour_name", colour=each) for each in self._instead_of(colour)
            }
            items.append(with_options(item, labels, colour))
        choices = Choices((*items, Item("done", say("seat.done"))))
        return PageView(say("seat.title", number=self._seat + 1), (draft.lineup(say), choices))

    async def act(self, action: Action) -> Go:
        game, draft = self._game, self._game.draft
        match action.id.split(":"):
            case ["name"]:
                game.draft = draft.with_seat(self._seat, name=action.text[:LONGEST_NAME])
                self.focus = self.focus if action.typing else Focus("kind")
            case ["kind"]:
                game.draft = draft.with_kind(self._seat, action)
            case ["colour", index]:
                colour = draft.seating.seats[self._seat][int(index)]
                game.draft = draft.swapping(colour, action.pick(self._instead_of(colour)))
            case _:
                return Back()
        return None

    def _instead_of(self, colour: Colour) -> list[Colour]:
        own = self._game.draft.seating.seats[self._seat]
        return [other for other in COLOURS if other == colour or other not in own]
