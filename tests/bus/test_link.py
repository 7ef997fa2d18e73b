from ddd_tui.bus.commands import MarkHelped
from ddd_tui.bus.link import BACKLOG, Link
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.updates import Happened, Refused, Updated


def link_with(updates):
    link = Link(lambda link, command: None, lambda link: None)
    for update in updates:
        link.deliver(update)
    link.close()
    return link


def views(count):
    return [Updated(revision, Happened.MOVED, None) for revision in range(count)]


async def test_what_was_delivered_can_be_read_after_the_link_closes():
    assert [update async for update in link_with(views(3))] == views(3)


async def test_a_listener_that_falls_behind_keeps_the_newest_view():
    flood = [Refused(Problem("refused.late"))] * 200
    heard = [update async for update in link_with(views(200) + flood)]
    assert len(heard) <= BACKLOG
    assert views(200)[-1] in heard


def test_a_closed_link_leaves_once_and_sends_nothing():
    calls = []
    link = Link(lambda link, command: calls.append(command), calls.append)
    link.close()
    link.close()
    link.send(MarkHelped())
    assert calls == [link]
