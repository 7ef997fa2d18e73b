"""What the connections of one web listener share."""

from dataclasses import dataclass

from ddd_tui.hosting.admission import Admission
from ddd_tui.hosting.context import ServerContext
from ddd_tui.web.site import Site


@dataclass(frozen=True)
class WebContext:
    server: ServerContext
    admission: Admission
    """The same as that of SSH, so that the limits count players of both kinds together."""
    site: Site
