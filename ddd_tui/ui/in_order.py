"""Keeps keys in the order in which they were typed."""

from textual import events
from textual.widget import Widget


async def run_own_binding(widget: Widget, event: events.Key) -> None:
    """For a widget that also takes letters in `on_key`.

    Textual runs a binding only once its key has bubbled up to the app. When keys arrive together,
    as they do over a network, the letters after it would by then have overtaken it.
    """
    active = widget.screen.active_bindings.get(event.key)
    if active and active.node is widget:
        event.stop()
        await widget.run_action(active.binding.action)
