"""The settings of an arena run, and the opening record of each of its games."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from random import Random

from ddd_tui.config.game import DEFAULT_LEVEL
from ddd_tui.engine import Player, Record, Seating
from ddd_tui.engine.dice import COLOURS
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.engine.seeds import Seed


@dataclass(frozen=True)
class Contest:
    """One arena run. Games are numbered from 0, and their records go to `folder` if it is set."""

    entrants: tuple[Player, ...]
    games: int
    seed: str
    colours: int = 6
    length: int = STANDARD_LENGTH
    phantoms: str = DEFAULT_LEVEL
    folder: Path | None = None
    subtract_luck: bool = False
    """If so, the same dice are played with each bot starting."""
    grade: bool = False

    @property
    def seating(self) -> Seating:
        return Seating.standard(len(self.entrants), self.colours)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.entrants + (Player(self.phantoms),) * len(self.seating.phantoms)

    def opening(self, game: int) -> Record:
        """The game's order and dice. They follow from its number, whichever process plays it."""
        dice = game // len(self.entrants) if self.subtract_luck else game
        secret = hashlib.sha256(f"{self.seed}:game{dice}".encode()).hexdigest()[:32]
        seating = self.seating
        if self.subtract_luck:
            # An outside bot may break ties by colour, which shows once the luck is gone.
            palette = Random(secret).sample(COLOURS, len(COLOURS))
            seating = Seating.standard(len(self.entrants), self.colours, palette)
        return Record(seating.rotated(game), self.players, self.length, seed=Seed(secret))

    def file_name(self, game: int) -> str:
        return f"game-{self.seed}-{game + 1:05}.ddd"
