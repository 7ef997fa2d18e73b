from ddd_tui.bus.commands import MarkHelped
from ddd_tui.bus.link import Link, Role


async def test_a_closed_link_leaves_once_and_refuses_what_is_sent():
    calls = []
    link = Link(Role(), calls.append, calls.append)
    link.close()
    link.close()
    assert (await link.send(MarkHelped())).key == "refused.late"
    assert calls == [link]
