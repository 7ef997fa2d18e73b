"""Where things are stored."""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs

_APP = "ddd-tui"


class Folders(NamedTuple):
    config: Path
    data: Path

    @classmethod
    def of_user(cls) -> "Folders":
        if home := os.environ.get("DDD_TUI_HOME"):
            folder = Path(home).expanduser().absolute()
            return cls(folder, folder)
        return cls(
            platformdirs.user_config_path(_APP, appauthor=False),
            platformdirs.user_data_path(_APP, appauthor=False),
        )

    @property
    def settings(self) -> Path:
        return self.config / "settings.json"

    @property
    def games(self) -> Path:
        return self.data / "games"

    @property
    def last_game(self) -> Path:
        return self.data / "last-game.json"

    @property
    def progress(self) -> Path:
        return self.data / "progress.json"

    def lock_of(self, game: Path) -> Path:
        return self.data / "locks" / f"{game.stem}.lock"
