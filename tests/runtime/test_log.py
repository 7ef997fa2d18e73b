import logging
import os
from concurrent.futures import ThreadPoolExecutor

from ddd_tui.runtime.log import log
from ddd_tui.runtime.log_writer import LogWriter


def test_an_event_is_one_line_whatever_its_facts_hold(caplog):
    caplog.set_level(logging.INFO, "ddd_tui")
    log("renamed", name="anna", to="a b\n\x1b[2J")
    assert caplog.messages == [r'renamed name=anna to="a b\n\u001b[2J"']


def test_a_stream_that_nobody_reads_holds_up_nothing_and_the_loss_is_counted():
    reading, writing = os.pipe()
    writer = LogWriter(writing, backlog=10)
    for _ in range(1000):  # far more than a pipe holds
        writer.handle(logging.makeLogRecord({"msg": "x" * 4000}))
    with os.fdopen(reading, "rb") as pipe, ThreadPoolExecutor() as reader:
        text = reader.submit(pipe.read)
        writer.close()
        os.close(writing)
        events = [line.split()[-1] for line in text.result().splitlines()]
    dropped = sum(int(event[6:]) for event in events if event.startswith(b"lines="))
    assert dropped > 0
    assert dropped + events.count(b"x" * 4000) == 1000
