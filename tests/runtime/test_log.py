import logging

from ddd_tui.runtime.log import log


def test_an_event_is_one_line_whatever_its_facts_hold(caplog):
    caplog.set_level(logging.INFO, "ddd_tui")
    log("renamed", name="anna", to="a b\n\x1b[2J")
    assert caplog.messages == [r'renamed name=anna to="a b\n\u001b[2J"']
