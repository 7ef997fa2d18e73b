"""The stack of pages: order, refusals, late actions, and what is freed."""

import asyncio
import gc
import weakref

import pytest

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.pages.blocks.common import Offer
from ddd_tui.pages.page import Back, Open, Page, Uncover
from ddd_tui.pages.view import Action, PageView
from tests.support.pages import at_home
from tests.support.tour import store_some_games


class Counting(Page):
    """Each action takes a moment."""

    address = "/counting"

    def __init__(self, user):
        super().__init__(user)
        self.heard, self.is_left, self.asked = [], False, 0

    @property
    def question(self):
        return self.asked

    def view(self):
        return PageView("", (), tuple(map(Offer, ("count", "refuse", "crash"))))

    async def act(self, action):
        if action.id == "refuse":
            raise ProblemError("refused.busy")
        await asyncio.sleep(0.01 * (3 - action.number))
        self.heard.append(action.number)

    async def leave(self):
        self.is_left = True


@pytest.fixture
async def you():
    async with at_home() as you:
        await you.open(Counting(you.user))
        yield you


async def test_actions_are_obeyed_one_at_a_time_and_in_order(you):
    await asyncio.gather(*(you.do("count", str(number)) for number in range(3)))
    assert you.navigator.page.heard == [0, 1, 2]


async def test_a_refusal_is_a_notice_until_the_next_action(you):
    await you.do("refuse")
    assert you.notice == "The table is busy. Try again."
    await you.do("count")
    assert you.notice == ""


async def test_an_action_for_an_earlier_question_is_dropped(you):
    navigator, page = you.navigator, you.navigator.page
    late = Action("count", question=navigator.question)
    page.asked += 1
    assert not await navigator.act(late)
    late = Action("count", question=navigator.question)
    await you.open("/rules")
    await you.back()
    assert not await navigator.act(late)
    assert await navigator.act(late._replace(question=navigator.question))
    assert page.heard == [0]


@pytest.mark.parametrize(
    ("address", "action"),
    [
        ("/", Action("continue")),
        ("/", Action("more")),
        ("/", Action("back")),
        ("/", Action("play")),
        ("/settings", Action("speed", "9")),
        ("/settings", Action("speed", "-1")),
        ("/settings", Action("speed")),
        ("/past", Action("delete", "/etc/passwd")),
    ],
)
async def test_what_is_not_on_offer_is_refused(address, action):
    async with at_home(Open(address)) as you:
        assert not await you.navigator.act(action)
        assert you.address == address


@pytest.mark.parametrize(
    "address", ["/nowhere", "/ladder/7", "/puzzles/2026-13-45", "/new/../rules", ""]
)
async def test_an_unknown_address_is_told_at_the_menu(address):
    async with at_home(Open(address)) as you:
        assert (you.stack, you.notice) == (["/"], "There is no page at that address.")


async def test_a_servers_page_says_at_home_that_it_needs_one():
    for address in (
        "/lobby",
        "/host",
        "/night",
        "/join/BCDFG",
        "/leaders",
        "/member/anna",
    ):
        async with at_home(Open(address)) as you:
            assert "only on a server" in you.notice


async def test_a_covered_page_goes_when_it_is_in_sight_again_unless_it_uncovers_itself(you):
    page = you.navigator.page
    await you.open("/rules")
    page.go(Uncover())
    await you.until(lambda: you.address == "/counting")
    await you.open("/rules")
    page.go(Back(Problem("refused.busy")))
    await asyncio.sleep(0.01)
    assert you.address == "/rules"
    await you.back()
    assert (you.stack, page.is_left) == (["/"], True)
    assert "busy" in you.notice


async def test_a_lost_connection_leaves_no_page():
    async with at_home() as you:
        await you.open(page := Counting(you.user))
    assert not page.is_left


async def test_a_crash_in_what_a_page_follows_ends_the_navigator(you, monkeypatch):
    async def follow(page):
        raise ZeroDivisionError

    monkeypatch.setattr(Counting, "follow", follow)
    await you.open(Counting(you.user))
    with pytest.raises(ZeroDivisionError):
        await you.navigator.until_ended()


@pytest.mark.parametrize(
    "address", ["/table", "/tutorial", "/practice", "/game", "/review", "/past", "/new/0"]
)
async def test_a_page_that_is_left_is_freed_without_the_collector(address, no_workers):
    store_some_games()
    async with at_home() as you:
        gc.disable()
        try:
            await you.open(address)
            await you.loaded()
            page = weakref.ref(you.navigator.page)
            await you.back()
            await you.until(lambda: page() is None)
        finally:
            gc.enable()
