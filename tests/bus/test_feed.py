from ddd_tui.bus.feed import Feed


async def test_a_listener_hears_the_present_value_and_then_only_the_newest():
    feed, heard = Feed(0), []
    async for value in feed:
        heard.append(value)
        if value:
            feed.close()
        else:
            feed.set(1)
            feed.set(2)
    assert heard == [0, 2]


def test_setting_the_same_value_wakes_nobody():
    feed = Feed("same")
    change = feed.change
    feed.set("same")
    assert not change.is_set()
