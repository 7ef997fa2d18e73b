"""The positions of a duel, and what one turn does to them, in the terms of their ranking."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from ai.evaluation.ranking import SIX, Integers, Ranking

DICE_A_PLAYER = 9
STARTS_A_PLAYER = 3


class Lanes(NamedTuple):
    """By lane and position: the kind, and the front number counted from 0."""

    kinds: Integers
    numbers: Integers


class Duels(Ranking):
    """A ranking that can also be read backwards, and followed from turn to turn."""

    def __init__(self, length: int) -> None:
        super().__init__(length)
        self.to_go, self.mine, self.theirs = self.kinds.T
        self._flipped = self.kind(self.to_go, self.theirs).astype(np.int32)
        kinds = range(len(self.kinds))
        members = [m for n in range(SIX + 1) for m in combinations_with_replacement(kinds, n)]
        steps = self.group_step.tolist()
        group_of = {m: sum(steps[n][kind] for n, kind in enumerate(m)) for m in members}
        self._members = np.zeros((len(members), SIX), np.int32)
        self._joined, self._left = np.zeros((2, len(members), len(kinds)), np.int32)
        for member, group in group_of.items():
            self._members[group, : len(member)] = member
            for n, kind in enumerate(member):
                smaller = group_of[member[:n] + member[n + 1 :]]
                self._joined[smaller, kind], self._left[group, kind] = group, smaller

    def lanes(self, ranks: Integers) -> Lanes:
        """The positions with these ranks."""
        kinds, numbers = np.zeros((2, SIX, len(ranks)), np.int32)
        rest, group = ranks.copy(), np.zeros_like(ranks)
        unread, number = np.zeros_like(ranks), np.full_like(ranks, -1)
        for lane in range(SIX):
            begin = unread == 0
            before = self.before[SIX - lane]
            group[begin] = before.searchsorted(rest[begin], side="right") - 1
            rest[begin] -= before[group[begin]]
            unread[begin] = self.group_size[group[begin]]
            number += begin
            unread -= 1
            kinds[lane], numbers[lane] = self._members[group, unread], number
        return Lanes(kinds, numbers)

    def possible(self, lanes: Lanes) -> np.ndarray:
        """Whether the players have the dice for each position."""
        unmoved = self.to_go[lanes.kinds] == self.steps
        held = np.stack([self.mine[lanes.kinds], self.theirs[lanes.kinds]])
        enough = held.sum(axis=1) <= DICE_A_PLAYER
        enough &= (held * unmoved).sum(axis=1) <= STARTS_A_PLAYER
        return np.asarray(enough.all(axis=0))

    def passed(self, lanes: Lanes) -> Integers:
        """The ranks after a pass. Like all ranks, they are as the next mover sees them."""
        return self.rank(self.groups(self._flipped[lanes.kinds], lanes.numbers))

    def placed(self, lanes: Lanes, own: int) -> Iterator[tuple[Integers, Integers]]:
        """Lane by lane: the positions in which it is short of the finish, and by leading number
        their ranks after a hand with so many of the mover's own dice has gone on it."""
        flipped = self._flipped[lanes.kinds]
        groups = self.groups(flipped, lanes.numbers)
        for kinds, numbers in zip(flipped, lanes.numbers, strict=True):
            short = np.flatnonzero(self.to_go[kinds] > 1)
            kind, others = kinds[short], groups.take(short, axis=1)
            here = numbers[short], np.arange(len(short))
            others[here] = self._left[others[here], kind]
            joined = self._joined[others, self.kind(self.to_go[kind] - 1, 2 - own)]
            ranks = [self.rank([*others[:n], joined[n], *others[n + 1 :]]) for n in range(SIX)]
            yield short, np.stack(ranks)
