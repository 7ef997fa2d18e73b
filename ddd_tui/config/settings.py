"""What a player keeps from one game to the next."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ddd_tui.config.game import DEFAULT_HORSE, GameConfig

DEFAULT_THEME = "dark"
THEMES = (DEFAULT_THEME, "colourblind", "contrast", "light")


class Speed(StrEnum):
    OFF = auto()
    FAST = auto()
    NORMAL = auto()
    SLOW = auto()


class Characters(StrEnum):
    AUTO = auto()
    UNICODE = auto()
    ASCII = auto()


@dataclass(frozen=True, slots=True)
class Settings:
    level: str = DEFAULT_HORSE
    """The opponent in a quick game."""
    speed: Speed = Speed.NORMAL
    theme: str = "auto"
    """Until one is chosen, a terminal has the default, and a browser follows its system."""
    characters: Characters = Characters.AUTO
    language: str = "auto"
    mouse: bool = True
    bell: bool = False
    muted: bool = False
    """Whether the chat at a shared table is hidden."""
    chances: bool = False
    tutor: bool = False
    welcomed: bool = False
    """Whether the tutorial has been offered."""
    last_config: GameConfig | None = None
    """The last game that was set up."""
