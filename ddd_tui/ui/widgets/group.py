"""A container that only arranges other widgets."""

from textual.widget import Widget


class Group(Widget):
    """Its children must cover all of it, since it draws nothing. `app.tcss` gives its layout."""

    BLANK = True
