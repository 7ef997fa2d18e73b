"""Which address opens which page. A page's module is imported when it is first opened."""

import re
from asyncio import iscoroutine
from pkgutil import resolve_name
from typing import cast
from urllib.parse import quote, unquote

from ddd_tui.bus.problems import ProblemError
from ddd_tui.pages.page import Open, Page
from ddd_tui.pages.user import User

_PART, _DATE = r"([^/]+)", r"(\d{4}-\d\d-\d\d)"
ROUTES = {
    "/": "menu:MenuPage",
    "/new": "new_game:NewGamePage",
    "/new/([0-5])": "new_game:SeatPage",
    "/settings": "settings:SettingsPage",
    "/rules": "rules:RulesPage",
    f"/table(?:/{_PART})?": "table:table",
    r"/tutorial(?:/(\d\d?))?": "board.tutorial:tutorial",
    f"/podium(?:/{_PART})?": "podium:stored_podium",
    f"/rolls(?:/{_PART})?": "rolls:rolls",
    f"/past(?:/{_PART})?": "past_games:PastGamesPage",
    f"/game(?:/{_PART})?": "board.replay:replay",
    f"/review(?:/{_PART})?": "board.replay:review",
    f"/record(?:/{_PART})?": "stored:record",
    "/progress": "progress:ProgressPage",
    "/ladder": "ladder:LadderPage",
    "/ladder/([1-6])": "ladder:LessonPage",
    "/ladder/([1-6])/try": "ladder:try_lesson",
    f"/puzzles(?:/{_DATE})?": "puzzles:DayPage",
    f"/puzzles/{_DATE}/next": "puzzles:next_puzzle",
    f"/puzzles/{_DATE}/([1-5])": "puzzles:look_back",
    "/practice/kinds": "puzzles:KindsPage",
    f"/practice(?:/{_PART})?": "puzzles:practice",
    f"/position(?:/{_PART})?": "board.analysis:analysis",
    f"/position/{_PART}/rolls": "board.analysis:roll_table",
    f"/setup(?:/{_PART})?": "setup:SetupPage",
    "/lobby": "club.lobby:LobbyPage",
    "/host(?:/(slow))?": "club.open_table:OpenTablePage",
    "/chat": "club.chat:ChatPage",
    "/members": "club.members:MembersPage",
    f"/member/{_PART}": "club.members:MemberPage",
    f"/member/{_PART}/games": "club.history:MemberGamesPage",
    "/challenge": "club.challenge:ChallengePage",
    f"/challenge/{_PART}": "club.challenge:TermsPage",
    "/slow": "slow_games:SlowGamesPage",
    f"/slow/{_PART}": "club.offer:offer",
    "/news": "club.arrival:ArrivalPage",
    "/leaders(?:/(recent))?": "club.leaders:LeadersPage",
    "/results": "club.history:ResultsPage",
    "/nights": "club.history:NightsPage",
    r"/nights/(\d{1,9}|latest)": "club.history:PastNightPage",
    "/night": "club.night:night",
    "/standings": "club.projector:ProjectorPage",
    f"/join(?:/{_PART})?": "club.welcome:WelcomePage",
    f"/link/{_PART}": "club.devices:link",
}
"""Each opener takes the user, the parts of its address, and `given` if there is any. It gives a
page, or an `Open` that leads on to another, and may be a coroutine."""


def address_of(*parts: object) -> str:
    """Empty parts are left out, and no part can pass for two."""
    return "/" + "/".join(quote(str(part), safe="") for part in parts if part != "")


def is_address(address: str) -> bool:
    return any(re.fullmatch(pattern, address) for pattern in ROUTES)


async def page_at(user: User, address: str, given: object = None) -> Page | Open:
    for pattern, name in ROUTES.items():
        if address[:3] == pattern[:3] and (found := re.fullmatch(pattern, address)):
            parts = [unquote(part) for part in found.groups() if part]
            extra = {} if given is None else {"given": given}
            opened = resolve_name(f"ddd_tui.pages.{name}")(user, *parts, **extra)
            return cast(Page | Open, await opened if iscoroutine(opened) else opened)
    raise ProblemError("page.unknown")
