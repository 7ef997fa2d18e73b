"""The clients of `try_faults`: they play in lines of text over SSH, and remember what they saw."""

import asyncio
import re
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import asyncssh

from ddd_tui.bus.updates import Happened
from ddd_tui.engine import Record, Roll, legal_moves
from ddd_tui.engine.forfeits import own_turns
from ddd_tui.table.game import Game
from ddd_tui.text import Translator
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.story import Story
from scripts.cluster_processes import LOOPBACK

_SEAL = re.compile(r"hash is ([0-9a-f]{64})")
_RESUMED = re.compile(r"after ([0-9]+) turn")
_TURN = re.compile(r" starts on lane | rolled [a-z]+ [1-6] and ")
_OPTION = re.compile(r"[0-9]+\. ([^:]+):")


@dataclass
class Sitting:
    """What one connection saw of one game."""

    seal: str
    first_turn: int = 0
    turns: list[str] = field(default_factory=list)
    answers: set[tuple[int, str]] = field(default_factory=set)
    """Each with the number of turns before it."""


class LineClient:
    """Runs `command` again and again, through whichever of the ports answers."""

    def __init__(self, name: str, command: str, ports: list[int], lots: Random) -> None:
        self.name, self.command = name, command
        self.sittings: list[Sitting] = []
        self.connections = 0
        self.last_game = False
        """Once set, it stops when its command next ends well."""
        self.last_lines = deque[str](maxlen=25)
        self.heard = time.monotonic()
        self._ports, self._lots = ports, lots
        self._key = asyncssh.generate_private_key("ssh-ed25519")

    async def run(self) -> None:
        while True:
            with suppress(OSError, asyncssh.Error):
                if await self._play() and self.last_game:
                    return
            await asyncio.sleep(self._lots.uniform(0.2, 1))

    def faults(self, records: dict[str, Record]) -> list[str]:
        """Turns that were shown but are not in the record, and moves that it never sent there."""
        found = []
        for seal in {sitting.seal for sitting in self.sittings}:
            sittings = [sitting for sitting in self.sittings if sitting.seal == seal]
            if not (record := records.get(seal)):
                found.append(f"{self.name}: the game {seal} is lost")
                continue
            seat = next(
                n for n, p in enumerate(record.players) if p.human and self._is_me(p, record)
            )
            told = _told(record, seat)
            if any(told[s.first_turn :][: len(s.turns)] != s.turns for s in sittings):
                found.append(f"{self.name}: the game {seal} is not as it was shown")
            if unsent := _decisions(record, seat).difference(*(s.answers for s in sittings)):
                found.append(f"{self.name}: the game {seal} has moves that were not sent: {unsent}")
        return found

    def _is_me(self, player, record: Record) -> bool:
        return player.name == self.name or sum(each.human for each in record.players) == 1

    async def _play(self) -> bool:
        options = {"known_hosts": None, "agent_path": None, "config": None}
        port, moves = self._lots.choice(self._ports), list[str]()
        async with asyncssh.connect(
            LOOPBACK, port, username=self.name, client_keys=[self._key], **options
        ) as connection:
            self.connections += 1
            process = await connection.create_process(self.command)
            async for line in process.stdout:
                self.last_lines.append(line)
                self.heard = time.monotonic()
                if option := _OPTION.match(line):
                    moves.append(option[1])
                elif line.startswith("Type a number") and moves:
                    await asyncio.sleep(self._lots.uniform(0.05, 0.2 if self.last_game else 1))
                    sitting, move = self.sittings[-1], self._lots.choice(moves)
                    sitting.answers.add((sitting.first_turn + len(sitting.turns), move))
                    process.stdin.write(f"{move}\n")
                    self.last_lines.append(f"> {move}\n")
                    moves.clear()
                else:
                    self._note(line.strip())
            ended = await process.wait()
        return ended.exit_status == 0 or "is over" in ended.stderr

    def _note(self, line: str) -> None:
        if seal := _SEAL.search(line):
            self.sittings.append(Sitting(seal[1]))
        elif self.sittings and _TURN.search(line):
            self.sittings[-1].turns.append(line)
        elif self.sittings and (resumed := _RESUMED.search(line)):
            self.sittings[-1].first_turn = int(resumed[1])


def _told(record: Record, seat: int) -> list[str]:
    narrator = Narrator(Translator(), Game(record).view(), frozenset({seat}))
    return [line for line in Story().news(Happened.BEGAN, narrator) if _TURN.search(line)]


def _decisions(record: Record, seat: int) -> set[tuple[int, str]]:
    """Until the computer may have taken the seat over."""
    return {
        (position.turns, str(step))
        for position, step in record.history()
        if position.mover == seat and position.round > 1 and not isinstance(step, Roll)
        if position.winner is None and position.turns < own_turns(record, seat)
        if len(legal_moves(position)) > 1
    }
