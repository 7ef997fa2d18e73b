"""The themes' colours, for terminals and browsers alike. Each is a file in this folder."""

import tomllib
from pathlib import Path
from typing import Any


def read_theme(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
