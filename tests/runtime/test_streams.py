import asyncio

from ddd_tui.runtime.streams import Broadcast, Stream


async def test_a_slow_reader_keeps_the_newest_and_can_read_them_after_the_close():
    stream = Stream(backlog=3)
    for item in range(10):
        stream.put(item)
    stream.close()
    stream.put("late")
    assert [item async for item in stream] == [7, 8, 9]


async def test_a_cancelled_read_loses_nothing():
    stream = Stream()
    reading = asyncio.ensure_future(anext(stream))
    await asyncio.sleep(0)
    stream.put("kept")
    reading.cancel()
    await asyncio.wait([reading])
    assert await anext(stream) == "kept"


async def test_a_broadcast_gives_each_reader_only_its_latest_value():
    broadcast = Broadcast()
    early = broadcast.subscribe(0)
    broadcast.publish(1)
    late = broadcast.subscribe(1)
    broadcast.publish(2)
    assert [await anext(early), await anext(late), early.behind] == [2, 2, False]
    early.close()
    late.close()
    assert not broadcast.has_readers
