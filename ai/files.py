"""The expert's data files: a line that gives the format and a checksum, then plain numbers."""

import mmap
import zlib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "data"
DUEL = FOLDER / "duel.bin"
NETWORKS = FOLDER / "networks.bin"
POSITIONS = FOLDER / "positions.bin"

FORMAT = 1
_HEADER_BYTES = 64  # padded, so that the numbers after it are aligned


class DataError(Exception):
    """A data file is missing, damaged or of another format. The argument is its path."""


def write(path: Path, numbers: bytes) -> None:
    """Replace the file in one step, since running games may have it mapped."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(_header(numbers) + numbers)
    draft.replace(path)


@cache
def read(path: Path) -> memoryview:
    """The file's numbers, checked once and mapped, so that all processes share one copy."""
    try:
        with path.open("rb") as file:
            mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError) as error:  # an empty file cannot be mapped
        raise DataError(path) from error
    numbers = mapped[_HEADER_BYTES:]
    if mapped[:_HEADER_BYTES] != _header(numbers):
        raise DataError(path)
    return numbers


@cache
def problem() -> Path | None:
    """The first data file that is missing or damaged, or `None` if all can be used."""
    for path in (DUEL, NETWORKS, POSITIONS):
        try:
            read(path)
        except DataError:
            return path
    return None


def _header(numbers: bytes | memoryview) -> bytes:
    line = f"ddd-tui format {FORMAT} bytes {len(numbers)} crc32 {zlib.crc32(numbers):08x}"
    return line.ljust(_HEADER_BYTES - 1).encode() + b"\n"
