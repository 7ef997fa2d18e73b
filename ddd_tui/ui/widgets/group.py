"""A container that only arranges other widgets."""

from typing import Self

from textual.geometry import Region
from textual.widget import Widget


class Group(Widget):
    """Its children must cover all of it, since it draws nothing. `app.tcss` gives its layout."""

    BLANK = True

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """It has nothing of its own to repaint, and asking would redraw all of its children."""
        return super().refresh(repaint=False, layout=layout, recompose=recompose)
