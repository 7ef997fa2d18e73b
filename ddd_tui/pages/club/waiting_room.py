"""Before a game between people: they sit down, add their words to the seed, and start."""

from collections.abc import Iterator

from ddd_tui.bus.room_view import LONGEST_WORD, WaitingView
from ddd_tui.client.games import RoomLink, read_or_tick
from ddd_tui.client.room import RoomClient
from ddd_tui.pages.blocks.club import Seats, SharedCode
from ddd_tui.pages.blocks.common import Choices, Item
from ddd_tui.pages.draft import Draft, match_words
from ddd_tui.pages.page import Back, Go, Page
from ddd_tui.pages.room import Talk, address_of_room, granted, handed_on, leave_room
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView


class WaitingRoomPage(Page):
    """Reads the room for as long as people are waiting, and then hands it on."""

    def __init__(self, user: User, room: RoomLink) -> None:
        super().__init__(user)
        assert isinstance(room, RoomClient)
        assert isinstance(room.view.stage, WaitingView)
        self._room, self._waiting, self._talk = room, room.view.stage, Talk(user, room)
        self.address, self._word = address_of_room(user, room), ""

    async def run(self) -> None:
        while isinstance(stage := self._room.view.stage, WaitingView):
            self._waiting = stage
            self.changed()
            await read_or_tick(self._room)
        self.go(handed_on(self._room))

    def view(self) -> PageView:
        say, waiting, view = self.say, self._waiting, self._room.view
        address, config = self.user.server.address, waiting.config
        link, command = address.link("join", view.code), address.joining(view.code)
        invitation = SharedCode(view.code, link, command, say("share.scan"))
        rating = "rated" if view.rated else "pending" if waiting.may_be_rated else "friendly"
        terms = say(f"room.{rating}")
        if seconds := view.options.turn_seconds:
            terms += f" · {say('table.clock', seconds=seconds)}"
        seats = Seats(
            waiting,
            invitation,
            view.rated,
            say("room.private" if view.options.private else "room.public"),
            (
                f"{match_words(say, config.target)} · {say('new.spaces', count=config.length)}",
                terms,
            ),
            say("room.watchers", names=", ".join(view.watchers)) if view.watchers else "",
        )
        names = [seat.name or waiting.challenged or "" for seat in waiting.seats]
        talk = self._talk.block()
        blocks = (
            Draft.of(config).lineup(say, names),
            seats,
            Choices(tuple(self._items(invitation))),
            talk if self.user.in_lines else talk._replace(way_back=""),
        )
        offers = self._talk.offers()
        return PageView(
            self._title(), blocks, offers, back=say("do.leave"), parting=say("line.left_table")
        )

    async def act(self, action: Action) -> Go:
        match action.id:
            case "word":
                await granted(self._room.add_word(action.text))
                self._word = action.text
                self.focus = self.focus if action.typing else Focus("go")
            case "go":
                await granted(self._room.ready())
            case "leave":
                return Back()
            case _:
                return await self._talk.act(action)
        return None

    async def leave(self) -> None:
        leave_room(self.user, self._room)

    def _title(self) -> str:
        waiting = self._waiting
        if (seconds := self._room.seconds_left) is None:
            return self.say("room.rematch" if waiting.rematch else "room.title")
        key = "room.seeking" if waiting.seeking else "room.starting"
        return self.say("challenge.awaiting" if waiting.challenged else key, seconds=seconds)

    def _items(self, invitation: SharedCode) -> Iterator[Item]:
        say, waiting = self.say, self._waiting
        yield self._go_item()
        if not waiting.challenged:
            label = say("share.copy_link" if invitation.link else "share.copy_command")
            yield Item("copy", label, say("share.copy_about"), copies=invitation.text)
        checks = [Item("seal", say("room.seal"), waiting.seal, enabled=False)]
        if waiting.own_seat is not None:
            word = Item("word", say("room.word"), say("room.word_about"), text=self._word)
            checks.append(word._replace(longest=LONGEST_WORD, live=True))
        yield Item("dice", say("room.dice"), say("room.dice_about"), items=tuple(checks))
        if waiting.challenged:
            yield Item("leave", say("challenge.withdraw"))
        else:
            yield Item("leave", say("room.leave"), say("room.leave_about"))

    def _go_item(self) -> Item:
        say, waiting = self.say, self._waiting
        if waiting.challenged:
            about = say("challenge.awaiting_about", name=waiting.challenged)
            return Item("go", say("challenge.awaited"), about, enabled=False)
        if waiting.may_start:
            return Item("go", say("room.start"), say("room.host_about"))
        if waiting.own_seat is None:
            about = say("room.keys_only" if waiting.needs_key else "room.watch_about")
            return Item("go", say("room.watch"), about, enabled=False)
        if waiting.seeking:
            step = "give_up"
        elif waiting.opener == waiting.own_seat:
            step = "start"
        else:
            step = "wait" if waiting.seats[waiting.own_seat].ready else "ready"
        about = say("room.full_about" if waiting.starts_when_full else f"room.{step}_about")
        return Item("go", say(f"room.{step}"), about, enabled=step != "wait")
