"""What one tab is showing, and so what it has yet to be sent."""

from collections.abc import Iterator

from markupsafe import Markup

from ddd_tui.config.settings import THEMES
from ddd_tui.pages.blocks.analysis import Diagram, RollGrid
from ddd_tui.pages.blocks.club import Night, Seats, TableTalk, Wall
from ddd_tui.pages.blocks.common import Choices, Logo
from ddd_tui.pages.blocks.game import Board, Podium
from ddd_tui.pages.navigator import MENU, Navigator
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Layout, PageView
from ddd_tui.text.club import challenge_facts
from ddd_tui.web.html.board import Announcer, BoardParts
from ddd_tui.web.html.parts import Part, render

_GAME = "Dice Domino Derby"
_TEMPLATES = {
    "common": "Choices Sections YesOrNo Text Transcript Logo Lineup RuleBook",
    "results": "Podium Rolls Chart Working",
    "training": "Ladder HorseLesson Day ProgressReport",
    "analysis": "RollGrid Diagram",
    "club": "Noticeboard TableTalk Chat SharedCode Seats People MemberCard Leaders",
    "night": "Night ScoreTable WayBack Wall",
}
MACROS = {kind: f"{name}.{kind}" for name, kinds in _TEMPLATES.items() for kind in kinds.split()}
"""By the name of a kind of block."""


def titled(words: str) -> str:
    return f"{words} · {_GAME}" if words else _GAME


def root_of(user: User) -> dict[str, str]:
    """The attributes of `<html>`. Its script has no words but these."""
    say, settings = user.say, user.settings
    return {
        "lang": say.language,
        "data-theme": settings.theme if settings.theme in THEMES else "auto",
        "data-speed": settings.speed,
        "data-bell": "on" if settings.bell else "off",
        "data-lost": say("web.reconnecting"),
        "data-copied": say("share.copied"),
    }


class Screen:
    """Each call of `changes` gives the keys of a message that the page does not have yet."""

    def __init__(self, navigator: Navigator) -> None:
        self.title = _GAME
        self.loading = False
        self._navigator, self._user = navigator, navigator.user
        self._parts: dict[str, Part] = {}
        self._frame: object = None
        self._sent: dict[str, object] = {}
        self._once: dict[str, object] = {}
        self._announcer = Announcer()

    def whole(self) -> Markup:
        view = self._navigator.page.view()
        return self._laid_out(view, self._parts_of(view))

    def changes(self) -> dict[str, object]:
        navigator, user = self._navigator, self._user
        if navigator.moving:  # which may take a while, and then the news says why
            return self._changed_parts({**self._parts, "news": self._news()}) if self._parts else {}
        page, (number, question) = navigator.page, navigator.question
        view = page.view()
        frame = (number, user.say, user.settings)
        if self._only_beat_is_new(
            view, (frame, question, page.notice, page.calls, self._news(), user.lobby.me.agenda)
        ):
            return {}
        parts = self._parts_of(view)
        if frame == self._frame and parts.keys() == self._parts.keys():
            changes = self._changed_parts(parts)
        else:
            changes = {"body": self._laid_out(view, parts), "root": root_of(user)}
            self._parts, self._frame = parts, frame
        state = {"page": number, "question": str(question), "trail": navigator.trail}
        for name, value in (*state.items(), ("title", self.title)):
            if self._sent.get(name) != value:
                changes[name] = self._sent[name] = value
        if "page" in changes:
            self._announcer = Announcer()
        if self._is_new("focus", page.focus) and page.focus:
            changes["focus"] = page.focus.id
        if lines := [*self._announcer.news(user.say, view)]:
            changes["say"] = lines
        challenger = navigator.news and navigator.news.challenger
        begins = "page" in changes and view.layout is Layout.BOARD
        calls = self._is_new("calls", page.calls and (number, page.calls))
        if self._is_new("challenger", challenger) or calls or begins:
            changes["call"] = "always" if calls or challenger else "unseen"
        return changes

    def _only_beat_is_new(self, view: PageView, beside: object) -> bool:
        """The style sheet animates, so half of a board's changes need no rendering at all."""
        if not (board := view.block(Board)):
            return False
        still = view._replace(blocks=(board._replace(beat=None), *view.blocks[1:]))
        return not self._is_new("board", (still, bool(board.beat), beside))

    def _is_new(self, name: str, value: object) -> bool:
        """Whether there is one, and it is not the one of last time."""
        before, self._once[name] = self._once.get(name), value
        return bool(value) and value != before

    def _changed_parts(self, parts: dict[str, Part]) -> dict[str, object]:
        say, before, self._parts = self._user.say, self._parts, parts
        changed = {id_: render(say, part) for id_, part in parts.items() if part != before[id_]}
        return {"parts": changed} if changed else {}

    def _laid_out(self, view: PageView, parts: dict[str, Part]) -> Markup:
        say = self._user.say
        html = {id_: render(say, part) for id_, part in parts.items()}
        if board := view.block(Board):
            return render(say, ("layouts.board", html, board.moment.view.position.length // 2))
        if view.block(Wall):
            return render(say, ("layouts.wall", html))
        layout = "front" if view.block(Logo) else "sheet"
        if view.layout is Layout.COLUMNS or any(
            map(view.block, (Podium, Seats, RollGrid, Diagram))
        ):
            layout = "columns"
        seats = view.block(Seats)
        waits = bool(view.block(Night) or (seats and not seats.slow))
        return render(say, ("layouts.page", html, layout, waits))

    def _parts_of(self, view: PageView) -> dict[str, Part]:
        navigator, user = self._navigator, self._user
        say, pages, me = user.say, navigator.pages, user.lobby.me
        below = pages[-2].address if len(pages) > 1 else MENU
        parts: dict[str, Part] = {
            "back": ("layouts.back", view.back, below),
            "nav": ("layouts.nav", "" if me.nameless else me.name),
            "news": self._news(),
            "notice": ("layouts.notice", navigator.page.notice),
        }
        if board := view.block(Board):
            shown = BoardParts(say, view, board)
            parts, title = parts | shown.parts(), shown.title()
        else:
            title = "" if navigator.page.address == MENU else view.title
            parts |= dict(_sheet(view))
        if challenger := navigator.news and navigator.news.challenger:
            title = say("challenge.banner", **challenge_facts(say, challenger))
        count = me.agenda.moves + me.agenda.challenges
        self.title = f"({count}) " * bool(count) + titled(title)
        self.loading = view.loading and not board
        return parts

    def _news(self) -> Part:
        if not (news := self._navigator.news):
            return ("layouts.news", False, None, None)
        challenge = news.challenger and challenge_facts(self._user.say, news.challenger)
        return ("layouts.news", news.reconnecting, news.announcement, challenge)


def _sheet(view: PageView) -> Iterator[tuple[str, Part]]:
    """A block's part is named for its kind, of which a page has one."""
    yield "heading", ("layouts.heading", view.title)
    for block in view.blocks:
        kind = type(block).__name__
        if isinstance(block, TableTalk):
            yield kind, (MACROS[kind], block, view.offer("say"), view.offer("mute"))
        elif type(block) is Choices:
            yield kind, (MACROS[kind], block, bool(view.block(Logo)))
        else:
            yield kind, (MACROS[kind], block)
    yield "offers", ("layouts.offers", () if view.block(Wall) else view.offers)
