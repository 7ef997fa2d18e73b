"""The screen of a game, however it is played or looked at."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar
from weakref import WeakKeyDictionary

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import AwaitMount, Widget

from ddd_tui.config.keys import KEYS
from ddd_tui.engine import Move, Phase, Roll
from ddd_tui.pages.blocks.club import Chat, TableTalk
from ddd_tui.pages.blocks.common import Offer, Phrase
from ddd_tui.pages.blocks.game import Ask, Asked, Beat, Board, Choose, RankedMoves
from ddd_tui.pages.page import Page
from ddd_tui.pages.view import Action, Notice
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ui.drawing.chances import chance_bar
from ddd_tui.ui.drawing.pages import PageTurn
from ddd_tui.ui.drawing.text import Line, Span, span_of, width_of
from ddd_tui.ui.keys import GO_BACK, KeyHint
from ddd_tui.ui.model.cursors import Answer, Asking, Cursor, Picking, Placing, Ranked, Typing
from ddd_tui.ui.model.prompts import Prompter, Reveal
from ddd_tui.ui.model.scene import Motion, Note, Scene
from ddd_tui.ui.model.slider import replay_prompt
from ddd_tui.ui.screens.base import CHAT_LINE, PageScreen
from ddd_tui.ui.screens.board_hints import buttons_for, hints_for
from ddd_tui.ui.widgets.board import BoardPanels

_LESSON = "lesson_card:LessonCard"
_CHAT_LOG = "online.chat_log:ChatLog"
_DETAILS = "details_sheet:DetailsSheet"
# These work during an animation too. Any other key skips it, and does nothing else.
_ALWAYS = ("escape", "question_mark", "f1", "d", "i", "t", "m", "s", "n")
_NOTICE_SECONDS = 12
_SHORT_OF_TIME = 10
_SURE, _AGAIN = "sure", "again"


@dataclass
class _Answering:
    """How far the player has got with what a page asks. It lasts while the page is covered."""

    asked: Asked | None = None
    cursor: Cursor | None = None
    choosing: tuple[Choose, Cursor] | None = None
    """To go back to, after a hint or a question."""
    inputs: int = 0
    """At this question, beside Enter. There is one try at a puzzle, which habit must not spend."""
    notice: Notice | None = None


class BoardScreen(PageScreen):
    """Keys and clicks steer a cursor, and the page hears only what that decides."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(0, -1)", id="game.up"),
        Binding("down", "step(0, 1)", id="game.down"),
        Binding("left", "step(-1, 0)", id="game.left"),
        Binding("right", "step(1, 0)", id="game.right"),
        Binding("enter,space", "confirm", id="game.confirm"),
        Binding("backspace,delete", "back", id="game.back"),
        Binding("i", "details(True)", id="board.details"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.board = BoardPanels()
        self._block: Board | None = None
        self._memories = WeakKeyDictionary[Page, _Answering]()
        self._memory = _Answering()
        self._motion: Motion | None = None
        self._frames, self._fading = OneShotTimer(), OneShotTimer()
        self._shows_details = False

    @property
    def question(self) -> object:
        cursor = self._memory.cursor
        return self._shows_details, cursor and (type(cursor), cursor.shown, cursor.ready)

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.board
        yield self.key_hints

    def place(self, name: str, widget: Widget) -> AwaitMount:
        if name == _CHAT_LOG:
            return self.board.add_panel(widget)
        return self.mount(widget, before=self.board if name == _LESSON else self.key_hints)

    def clear(self) -> None:
        super().clear()
        self._frames.cancel()
        self._fading.cancel()
        self.scene = self._block = self._motion = None
        self._shows_details = False

    def on_unmount(self) -> None:
        self.clear()

    async def fill(self) -> None:
        page, board, talk = self.page, self.view.block(Board), self.view.block(TableTalk)
        before, self._block = self._block, board
        if not (page and board):
            self.scene = None
            self.board.blank()
            return
        self._memory = memory = self._memories.setdefault(page, _Answering())
        names = [_LESSON] * bool(board.lesson) + [CHAT_LINE] * bool(talk)
        names += [_CHAT_LOG] * bool(talk and talk.company) + [_DETAILS] * self._shows_details
        classes = ["-tutorial"] * bool(board.lesson) + ["-details"] * self._shows_details
        await self.use(names, *classes, *["-puzzle"] * bool(board.heading and not board.lesson))
        if notice := self.news_of(page):
            memory.notice = notice
            self._fading.set(_NOTICE_SECONDS, self._drop_notice)
        if board.asked is not memory.asked:
            self._begin(board)
        if not before or board.beat is not before.beat:
            self._show_frame(board.beat, 0)
        self._draw()

    # From the player

    async def press(self, key: str, character: str | None) -> None:
        self._memory.notice = None
        self._memory.inputs += 2 * (key not in ("enter", "space") and not self._is_asking)
        if self._shows_details:
            await self._press_in_details(key)
        else:
            await super().press(key, character)

    async def obey_first(self, key: str) -> bool:
        view, cursor = self.view, self._memory.cursor
        if view.offer("reclaim") and key not in ("escape", "t", "m"):
            await self.context.act(Action("reclaim"))
        elif view.offer("skip") and key not in _ALWAYS:
            await self.context.act(Action("skip"))
        elif key == "u" and cursor and cursor.back() != cursor:
            await self.action_back()  # a die in hand is the latest thing to take back
        elif key == KEYS["table"] and view.offer("table") and isinstance(cursor, Ranked):
            await self.context.act(Action("table", str(cursor.rows[cursor.at].outcome.move)))
        else:
            return await super().obey_first(key)
        return True

    async def obey(self, key: str, character: str | None) -> None:
        await self._steer(lambda cursor: cursor.type(key if len(key) == 1 else ""))

    async def point(self, widget: Widget, target: object, *, clicked: bool) -> None:
        view = self.view
        if isinstance(target, PageTurn | KeyHint | Action):
            await super().point(widget, target, clicked=clicked)
        elif isinstance(target, Reveal):
            if clicked:
                await self._steer(lambda cursor: cursor.point(target.target, clicked=False))
        elif offer := view.offer("reclaim") or view.offer("skip"):
            if clicked:
                await self.context.act(Action(offer.id))
        elif not self._shows_details:
            self._memory.inputs += clicked and target is not None and not self._is_asking
            await self._steer(lambda cursor: cursor.point(target, clicked))

    async def action_step(self, across: int, down: int) -> None:
        await self._steer(lambda cursor: cursor.step(across, down))

    async def action_confirm(self) -> None:
        await self._steer(lambda cursor: cursor.confirm())

    async def action_back(self) -> None:
        await self._steer(lambda cursor: cursor.back())

    async def action_details(self, shown: bool) -> None:
        self._shows_details = shown
        await self.context.refill()

    @property
    def _is_asking(self) -> bool:
        return isinstance(self._memory.cursor, Asking)

    async def _press_in_details(self, key: str) -> None:
        if step := {"up": -1, "left": -1, "down": 1, "right": 1}.get(key):
            self.in_use[_DETAILS].turn_page(step)
        elif is_button := any(key == button.key for button in self._buttons()[1]):
            await self.action_details(False)
            if self.view.offer("skip") and key not in _ALWAYS:  # or that is all the key would do
                await self.context.act(Action("skip"))
            await self.press(key, None)
        if not (step or is_button) and key in ("escape", "enter", "i"):
            await self.action_details(False)

    async def _steer(self, change: Callable[[Cursor], Cursor | Answer]) -> None:
        memory = self._memory
        result = memory.cursor and change(memory.cursor)
        if not isinstance(result, Answer):
            memory.cursor = result
            if result and isinstance(memory.asked, Choose) and not self._is_asking:
                memory.choosing = (memory.asked, result)
            self._draw()
        elif isinstance(result.value, Offer):
            await self._reply(result.value)
        elif isinstance(memory.asked, Choose) and memory.asked.one_try and memory.inputs < 2:
            self._make_sure(result.value)
        else:
            await self._answer(result.value)

    async def _reply(self, option: Offer) -> None:
        cursor = self._memory.cursor
        if option.id == _SURE and isinstance(cursor, Asking) and cursor.about:
            await self._answer(cursor.about.move)
        elif option.id == _AGAIN:
            self._memory.asked = self._memory.choosing = None
            await self.context.refill()
        else:
            await self.context.act(Action(option.id))

    async def _answer(self, step: Move | Roll) -> None:
        """If the page asks the same again, the dice in hand have been put back."""
        memory, asked = self._memory, self._memory.asked
        if memory.choosing and not isinstance(memory.choosing[1], Placing):
            memory.choosing = None
        await self.context.act(Action("move", move=step))
        if memory is self._memory and memory.asked is asked and self.page:
            memory.asked = None
            await self.context.refill()

    def _make_sure(self, move: Move | Roll) -> None:
        assert self.scene
        say, choices = self.say, self.scene.view.choices
        options = (Offer(_AGAIN, say("tutor.again")), Offer(_SURE, say("puzzle.sure")))
        about = next(choice for choice in choices if choice.move == move)
        self._memory.cursor = Asking(say("puzzle.ask_sure"), options, about=about)
        self.asked_at = events.Event().time
        self._draw()

    # Drawing

    def _begin(self, board: Board) -> None:
        """The cursor with which the player begins to answer."""
        memory, view = self._memory, board.moment.view
        cursor: Cursor | None = None
        match asked := board.asked:
            case Choose() if memory.choosing and memory.choosing[0] is asked:
                cursor = memory.choosing[1]
            case Choose():
                memory.inputs *= memory.asked is None and asked.one_try and self._is_asking
                if view.position.phase is Phase.ROLL:
                    cursor = Typing(view.position.hand)
                else:
                    cursor = (
                        Placing.begin(view.choices)
                        if view.position.roll
                        else Picking.begin(view.position, board.moment.picks)
                    )
            case Ask(title, options, about, reason):
                cursor = Asking(title, options, about=about, reason=reason)
            case RankedMoves():
                cursor = Ranked(*asked)
        memory.asked, memory.cursor = asked, cursor
        # A click that was meant for what came before must not answer it.
        self.asked_at = events.Event().time if cursor and cursor.at_one_click else None

    def _show_frame(self, beat: Beat | None, frame: int) -> None:
        self._frames.cancel()
        self._motion = (
            Motion(beat.kind, frame, beat.frames, beat.leaving) if beat and beat.kind else None
        )
        if beat and self._motion and frame + 1 < beat.frames:
            self._frames.set(beat.seconds / beat.frames, partial(self._next_frame, beat, frame + 1))

    def _next_frame(self, beat: Beat, frame: int) -> None:
        self._show_frame(beat, frame)
        self._draw()

    def _drop_notice(self) -> None:
        self._memory.notice = None
        self._draw()

    def _draw(self) -> None:
        if not (board := self._block):
            return
        memory, context = self._memory, self.context
        note = memory.notice and Note(memory.notice.text, memory.notice.tone, board.explores)
        note = note or (board.note and Note(board.note.text, board.note.tone))
        self.scene = scene = Scene(
            **vars(board.moment), cursor=memory.cursor, motion=self._motion, note=note
        )
        prompter = Prompter(self.say, scene, small=context.small)
        if board.timeline and not scene.cursor:
            prompt, commentary = replay_prompt(
                prompter, board.timeline, self.app.size.width, context.small
            )
        else:
            prompt, commentary = prompter.prompt(), prompter.commentary()
        self.board.show(scene, prompt, self._with_talk(commentary))
        if card := self.in_use.get(_LESSON):
            card.show(board.lesson)
        if details := self.in_use.get(_DETAILS):
            details.show((scene, self.view.block(TableTalk)))
            self.frame((Span(self.say("details.title")),), (*self._buttons()[1], GO_BACK))
        else:
            hints = self._buttons()[0] if context.small else hints_for(scene, self.view)
            self.frame(self._heading(board, prompter), hints)

    def _buttons(self) -> tuple[tuple[KeyHint, ...], tuple[KeyHint, ...]]:
        return buttons_for(self.say, self.view, self.app.size.width)

    def _with_talk(self, usual: Note) -> Note:
        """Fills the chat's widgets. A small screen has no row for its line, and uses the note's."""
        talk, chat, context = self.view.block(TableTalk), self.chat, self.context
        if not (talk and chat and self.scene):
            return usual
        asleep = self.view.offer("reclaim") is not None
        wake = asleep and Phrase(
            self.say("tap.wake" if context.small else "table.wake"), "danger", True
        )
        chat.show_urgent(talk, wake or None)
        if log := self.in_use.get(_CHAT_LOG):
            hint = (
                ""
                if context.small
                else self.say("chat.muted" if context.settings.muted else "chat.empty")
            )
            log.show(Chat(talk.lines, empty=hint))
        # The line lies over the commentary's second row, and gives way when that is needed.
        crowded = cell_len(usual.text) > self.app.size.width - 4
        chat.give_way(
            not (chat.line or talk.aside)
            or (crowded and (bool(self.scene.view.stalled) or not asleep))
        )
        if not (context.small and chat.line) or self.scene.note:
            return usual
        if usual.text and chat.line[0].pen == "dim":
            return usual
        return Note("".join(span.text for span in chat.line), chat.line[0].pen)

    def _heading(self, board: Board, prompter: Prompter) -> Line:
        width, seating = self.app.size.width, board.moment.view.position.seating
        if board.heading:
            *lead, last = map(span_of, board.heading)
            return (*(span._replace(text=f"{span.text} · ") for span in lead), last)
        line = prompter.heading()
        if board.chances and self.context.small:  # the prompt says whose turn it is too
            line = chance_bar(seating, board.chances, width - 2)
        elif board.chances:
            bar = chance_bar(seating, board.chances, max(min(width - 56, 60), 0))
            line = (*bar, Span(" " * max(34 - width_of(line), 1)), *line)
        elif board.lead:
            line = (Span(f"{board.lead} · ", "dim"), *line)
        if board.clock is None:
            return line
        pen = "danger bold" if board.clock <= _SHORT_OF_TIME else "text"
        return (*line, Span(" · ", "dim"), Span(self.say("table.clock", seconds=board.clock), pen))
