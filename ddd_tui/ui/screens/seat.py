"""One seat of a new game: its name, who plays it, and its colours."""

from textual.app import ComposeResult

from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.engine.dice import COLOURS
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.model.draft import KINDS, Draft
from ddd_tui.ui.model.teams import teams
from ddd_tui.ui.screens.base import GO_BACK, BaseScreen, stepped
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu


class SeatScreen(BaseScreen[Draft]):
    """Edits one seat of a draft, and is dismissed with the changed draft, however it is left."""

    def __init__(self, draft: Draft, seat: int) -> None:
        super().__init__()
        self.draft = draft
        self.seat = seat

    def body(self) -> ComposeResult:
        yield DiceBanner()
        yield Menu(longest_text=LONGEST_NAME)

    def fill(self) -> None:
        say, player = self.say, self.draft.seats[self.seat]
        hints = (KeyHint("up_down", "choose"), KeyHint("left_right", "change"), GO_BACK)
        self.frame(say("seat.title", number=self.seat + 1), *hints)
        self.query_one(DiceBanner).show(teams(say, self.draft))
        kind = say(f"level.{player.kind}")
        colours = [
            Item(
                str(index),
                say("seat.colour"),
                say("seat.colour_about"),
                say("seat.colour_name", colour=colour),
                badge=markers((colour,)),
            )
            for index, colour in enumerate(self.draft.seating.seats[self.seat])
        ]
        about_name = say("seat.name_about", count=LONGEST_NAME)
        name = Item("name", say("seat.name"), about_name, text=player.name)
        if self.seat == self.draft.members_seat:
            own = (Span(self.draft.member),)
            name = Item("member", name.label, say("seat.name_is_yours"), badge=own, enabled=False)
        self.query_one(Menu).offer(
            [
                name,
                Item("kind", say("seat.kind"), say(f"expect.{player.kind}"), kind),
                *colours,
                Item("done", say("seat.done")),
            ]
        )

    def on_menu_typed(self, event: Menu.Typed) -> None:
        player = self.draft.seats[self.seat]
        self.draft = self.draft.with_seat(self.seat, player._replace(name=event.text))
        self.query_one(DiceBanner).show(teams(self.say, self.draft))

    def on_menu_stepped(self, event: Menu.Stepped) -> None:
        draft, player = self.draft, self.draft.seats[self.seat]
        if event.id == "kind":
            kind = stepped(KINDS, player.kind, event.step)
            self.draft = draft.with_seat(self.seat, player._replace(kind=kind))
        else:
            own = draft.seating.seats[self.seat]
            colour = own[int(event.id)]
            others = [other for other in COLOURS if other == colour or other not in own]
            self.draft = draft.swapping(colour, stepped(others, colour, event.step))
        self.fill()

    def on_menu_chosen(self) -> None:
        self.action_leave()

    def action_leave(self) -> None:
        self.finish(self.draft)
