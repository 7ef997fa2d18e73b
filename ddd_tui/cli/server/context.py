"""What a role is given by the process that it runs in."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ddd_tui.bots.workers import Workers
from ddd_tui.bus.transport import Transport
from ddd_tui.cli.server.options import ServerOptions
from ddd_tui.runtime.readings import Readings
from ddd_tui.text import Translator

if TYPE_CHECKING:
    from ddd_tui.hosting.admission import Admission
    from ddd_tui.metrics.measures import Measures


@dataclass
class RoleContext:
    options: ServerOptions
    say: Translator
    workers: Workers
    measures: "Measures | None" = None
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    drain: asyncio.Event = field(default_factory=asyncio.Event)

    def measured(self, lobby: Transport) -> Transport:
        return self.measures.around(lobby) if self.measures else lobby

    def report(self, read: Callable[[], Readings], admission: "Admission | None" = None) -> None:
        """Say where the metrics come from, if there are to be any."""
        if self.measures:
            self.measures.read = read
            if admission:
                admission.on_refusal = self.measures.count_refusal

    async def stopped(self) -> None:
        await self.stop.wait()

    def tell(self, *lines: str) -> None:
        print(*lines, sep="\n", flush=True)
