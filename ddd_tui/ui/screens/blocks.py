"""The screens for pages that are made of blocks: one under another, or in two columns."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar
from weakref import WeakKeyDictionary

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import AwaitMount, Widget

from ddd_tui.pages.blocks.club import Seats, SharedCode
from ddd_tui.pages.blocks.common import Choices, Item, Lineup
from ddd_tui.pages.page import Page
from ddd_tui.pages.view import Action
from ddd_tui.ui.drawing.pages import PageTurn
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.keys import CHOOSE, CONFIRM, GO_BACK, KeyHint, back_hint, hints_of, offer_for
from ddd_tui.ui.screens.base import CHAT_LINE, PageScreen
from ddd_tui.ui.widgets.group import Group
from ddd_tui.ui.widgets.menu.entries import Memory
from ddd_tui.ui.widgets.menu.widget import Menu
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.text_field import TextField

WIDGETS = {
    "Logo": "logo:LogoBanner",
    "Lineup": "dice_banner:DiceBanner",
    "Noticeboard": "online.noticeboard:NoticeboardBanner",
    "Text": "prose:Prose",
    "Transcript": "prose:TranscriptSheet",
    "RuleBook": "rule_book:RuleSheet",
    "Podium": "podium:PodiumSheet",
    "Rolls": "dice_sheet:DiceSheet",
    "Chart": "review_sheet:ReviewSheet",
    "Working": "review_sheet:ReviewSheet",
    "RollGrid": "roll_grid:RollGridSheet",
    "Diagram": "diagram:DiagramSheet",
    "HorseLesson": "training.lesson_sheet:LessonSheet",
    "Day": "training.day_sheet:DaySheet",
    "ProgressReport": "training.progress_sheet:ProgressSheet",
    "Chat": "online.chat_log:ChatLog",
    "People": "online.who_is_here:WhoIsHere",
    "Seats": "online.room_sheet:RoomSheet",
    "SharedCode": "online.invitation_sheet:InvitationSheet",
    "MemberCard": "online.member_sheet:MemberSheet",
    "Leaders": "online.leaderboard_table:LeaderboardTable",
    "Night": "night.card:NightCard",
    "ScoreTable": "night.standings_table:StandingsTable",
    "Wall": "night.projector_sheet:ProjectorSheet",
    "Choices": "menu.widget:Menu",
    "YesOrNo": "menu.widget:Menu",
    "Ladder": "training.ladder_menu:LadderMenu",
    "Sections": "online.lobby_menu:LobbyMenu",
    "WayBack": "night.return_line:ReturnLine",
    "TableTalk": CHAT_LINE,
}
"""The widget for each kind of block, from the top of the screen down. Each loads when needed."""

_CHANGE = (KeyHint("up_down", "choose"), KeyHint("left_right", "change"))
_QUIT = KeyHint("ctrl_c", "quit", "ctrl+c")
_COPY = KeyHint("c", "copy", "c")
_QR = "qr"


class SheetScreen(PageScreen):
    """Its keys work the page's menu. Without one, they turn the pages of what has no room."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)", id="menu.previous"),
        Binding("down,tab", "move(1)", id="menu.next"),
        Binding("left", "step(-1)", id="menu.less"),
        Binding("right", "step(1)", id="menu.more"),
        Binding("enter,space", "choose", id="menu.choose"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._memories = WeakKeyDictionary[Page, Memory]()
        self._memory = Memory()

    @property
    def menu(self) -> Menu | None:
        return next((each for each in self.in_use.values() if isinstance(each, Menu)), None)

    @property
    def field(self) -> "TextField | None":
        return super().field or (self.menu.field if self.menu else None)

    @property
    def question(self) -> object:
        return self._memory.group

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.key_hints

    def place(self, name: str, widget: Widget) -> AwaitMount:
        order = list(dict.fromkeys(WIDGETS.values()))
        later = (self._mounted.get(each) for each in order[order.index(name) + 1 :])
        return self.mount(widget, before=next(filter(None, later), self.key_hints))

    async def fill(self) -> None:
        if not (page := self.page):
            return
        self._memory = memory = self._memories.setdefault(page, Memory())
        blocks = {type(block).__name__: block for block in self._blocks()}
        classes = [f"-{kind.lower()}" for kind in blocks]
        await self.use(map(WIDGETS.__getitem__, blocks), *classes, *self._further_classes())
        notice = self.news_of(page)
        for kind, block in blocks.items():
            widget = self.in_use[WIDGETS[kind]]
            if isinstance(block, Choices) and isinstance(widget, Menu):
                self._copy_a_finished_day()
                widget.offer(self._as_shown(block), memory, page.focus, notice)
            else:
                widget.show(block)
        if notice and not self.menu:
            self.flash(notice)
        self._frame()

    async def obey_first(self, key: str) -> bool:
        item = self.menu and self.menu.current
        if item and key != "enter" and (offer := offer_for(key, item.also)):
            await self.context.act(Action(offer.id, item.id))
            return True
        for widget in self.in_use.values():
            if obeyed := widget.press(key):
                await self._do(obeyed if isinstance(obeyed, Action) else None)
                return True
        if key == _COPY.key and not self.menu and (invitation := self._invitation):
            await self._copy(invitation.text)
            return True
        return await super().obey_first(key)

    async def obey(self, key: str, character: str | None) -> None:
        if self.menu:
            await self._do(self.menu.shortcut(key))

    async def point(self, widget: Widget, target: object, *, clicked: bool) -> None:
        menu = self.menu
        if clicked and menu and widget is menu.field:
            menu.begin_typing()
        elif isinstance(widget, Painted) and not isinstance(target, PageTurn | KeyHint | Action):
            await self._do(widget.point(target, clicked))
        else:
            await super().point(widget, target, clicked=clicked)

    async def roll_wheel(self, step: int) -> None:
        if self.menu:
            self.menu.move(step, wrap=False)
            self._frame()
        else:
            await super().roll_wheel(step)

    async def typed(self) -> None:
        await super().typed()
        if self.menu:
            await self._do(self.menu.take_text())

    async def action_move(self, step: int) -> None:
        if self.menu:
            self.menu.move(step)
            self._frame()
        else:
            self.action_read(step)

    async def action_step(self, step: int) -> None:
        if self.menu:
            await self._do(self.menu.step(step))
        else:
            self.action_read(step)

    async def action_choose(self) -> None:
        if self.menu:
            await self._do(self.menu.choose())
        elif self.view.back == "":  # leaving that has a name of its own is not for habit
            await self.action_leave()

    async def action_leave(self) -> None:
        if self._memory.shows_qr:
            self._memory.shows_qr = False
            await self.context.refill()
        elif self.menu and self.menu.back():
            self._frame()
        else:
            await super().action_leave()

    async def _do(self, action: Action | None) -> None:
        """Some items are the screen's own business."""
        page, memory, choices = self.page, self._memory, self.view.block(Choices)
        item = (
            next((i for i in choices.every() if i.id == action.id), None)
            if action and choices
            else None
        )
        if not (page and action):
            self._frame()
        elif action.id == _QR:
            memory.shows_qr = True
            await self.context.refill()
        elif item and item.copies:
            await self._copy(item.copies)
        else:
            await self.context.act(action)
            if item and item.text is not None and not (action.typing or item.live or page.notice):
                memory.typed.pop(item.id, None)
                await self.context.refill()

    async def _copy(self, text: str) -> None:
        self.context.display.copy(self.app, text)
        self._memory.copied = True
        await self.context.refill()

    def _copy_a_finished_day(self) -> None:
        for block in self.view.blocks:
            if getattr(block, "just_finished", False) and not self._memory.copied:
                self.context.display.copy(self.app, self.context.user.parting)
                self._memory.copied = True

    @property
    def _invitation(self) -> SharedCode | None:
        seats = self.view.block(Seats)
        return seats.invitation if seats else self.view.block(SharedCode)

    def _blocks(self) -> tuple[object, ...]:
        """The QR code is in place of the rest, and on no page of its own: the game may start."""
        return (self._invitation,) if self._memory.shows_qr else self.view.blocks

    def _further_classes(self) -> Iterator[str]:
        choices, lineup = self.view.block(Choices), self.view.block(Lineup)
        if choices and (choices.empty or choices.items[-1].also):
            yield "-list"
        if lineup and any(team.name for team in lineup.teams) and not self.view.block(Seats):
            yield "-setup"

    def _as_shown(self, choices: Choices) -> Choices:
        say, invitation, items = self.say, self._invitation, []
        if not (invitation or self._memory.copied or self.chat):
            return choices
        for item in choices.items:
            if not (item.id in ("menu", "leave") and self.context.small and self.chat):  # a button
                copied = item.copies and self._memory.copied
                items.append(item._replace(label=say("share.copied")) if copied else item)
            if item.copies and invitation and invitation.link and self.context.look.unicode:
                items.append(Item(_QR, say("share.qr"), say("share.qr_about")))
        return replace(choices, items=tuple(items))

    def _frame(self) -> None:
        view, menu, title = self.view, self.menu, self.view.title
        hints = [hint for widget in self.in_use.values() for hint in widget.hints()]
        if menu and menu.has_options:
            hints += (*_CHANGE, *[CONFIRM] * bool(menu.choices.submits))
        elif menu:
            item = menu.current
            hints += (CHOOSE, *(hints_of(item.also) if item and item.also else (CONFIRM,)))
        elif self._invitation:
            hints.append(_COPY)
            title = self.say("share.copied") if self._memory.copied else title
        if self._memory.shows_qr:
            hints.append(GO_BACK)
        else:
            hints += (*hints_of(view.offers), *(back_hint(view) or [_QUIT] * bool(view.offers)))
        self.frame((Span(title),), tuple(hints))


class ColumnsScreen(SheetScreen):
    """The page's main block has the left, and the others stand at its right."""

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Group(Group(id="right"), id="columns")
        yield self.key_hints

    def place(self, name: str, widget: Widget) -> AwaitMount:
        columns, right = self.query_one("#columns"), self.query_one("#right")
        if name in (WIDGETS["Sections"], WIDGETS["Night"]):
            return columns.mount(widget, before=right)
        if name in (WIDGETS["Lineup"], WIDGETS["WayBack"]):
            return self.mount(
                widget, before=columns if name == WIDGETS["Lineup"] else self.key_hints
            )
        return right.mount(widget)
