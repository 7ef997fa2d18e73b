"""One row of a canvas.

Its pens and grounds are a byte a cell, so that drawing is slice assignment, and comparing rows or
finding their runs happens in C. A server does little else all day.
"""

import re
from collections.abc import Iterator
from functools import cache
from operator import ne
from typing import NamedTuple

_NAMES: list[str] = []
_NOT_ZERO = re.compile(rb"[^\0]")


@cache
def code_of(name: str) -> bytes:
    """The byte for a pen or a ground. All of them are written in the source, so they are few."""
    _NAMES.append(name)
    return bytes([len(_NAMES) - 1])


class Row(NamedTuple):
    """The cells of one row: for each a character, and the codes of its pen and its ground."""

    characters: list[str]
    """A wide letter is followed by an empty string."""
    pens: bytearray
    grounds: bytearray

    @classmethod
    def blank(cls, width: int, ground: str) -> "Row":
        return cls(
            [" "] * width, bytearray(code_of("text") * width), bytearray(code_of(ground) * width)
        )

    @property
    def has_wide_letters(self) -> bool:
        return not all(self.characters)

    @property
    def is_even(self) -> bool:
        """Whether each cell holds one character. Terminals differ on wide and joined letters."""
        return len("".join(self.characters)) == len(self.characters) and all(self.characters)

    @property
    def has_joined_letters(self) -> bool:
        """Whether a cell holds several characters, as in Hindi."""
        return len("".join(self.characters)) > len(self.characters) - self.characters.count("")

    def copy(self) -> "Row":
        return Row(self.characters[:], self.pens[:], self.grounds[:])

    def ink_at(self, x: int) -> tuple[str, str]:
        return _NAMES[self.pens[x]], _NAMES[self.grounds[x]]

    def runs(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[str, str, str]]:
        """The text, pen and ground of each stretch of cells that look alike."""
        characters = self.characters[start:stop]
        pens, grounds = self.pens[start:stop], self.grounds[start:stop]
        ink = int.from_bytes(pens), int.from_bytes(grounds)
        # Each byte against the one before it. The first cell begins a run in any case.
        edges = ((ink[0] ^ ink[0] >> 8) | (ink[1] ^ ink[1] >> 8)).to_bytes(len(characters))
        left = 0
        if not characters:
            return
        for right in (*(edge.start() for edge in _NOT_ZERO.finditer(edges, 1)), len(characters)):
            yield "".join(characters[left:right]), _NAMES[pens[left]], _NAMES[grounds[left]]
            left = right

    def changed_from(self, old: "Row") -> tuple[int, int]:
        """From the first cell that differs to just after the last."""
        letters = bytes(map(ne, self.characters, old.characters))
        bits = int.from_bytes(letters)
        for new, was in ((self.pens, old.pens), (self.grounds, old.grounds)):
            bits |= int.from_bytes(new) ^ int.from_bytes(was)
        differs = bits.to_bytes(len(letters))
        return len(differs) - len(differs.lstrip(b"\0")), len(differs.rstrip(b"\0"))
