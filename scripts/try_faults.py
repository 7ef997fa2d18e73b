"""Kill a cluster's processes at random under playing clients, and check every game afterwards.

python -m scripts.try_faults [--clients 100] [--seconds 120] [--seed 1]

Half of the clients play against the computer, and half in a club night. Every few seconds the
lobby, a front end or the broker is killed and started again, or the broker is frozen. Then every
game is played to its end. All of it is on loopback, and the exit status is 1 if anything is amiss.
"""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from ddd_tui.engine import Record, read_record, write_record
from ddd_tui.storage.server import games, snapshots
from scripts.cluster_processes import ROOM_FOR_ALL, Cluster, cluster_in, free_port
from scripts.fault_clients import LineClient

_FINISHING_SECONDS, _SILENT_SECONDS = 240, 40


class Saboteur:
    def __init__(self, cluster: Cluster, ports: list[int], lots: Random) -> None:
        self.faults = Counter[str]()
        self._lots = lots
        self._starters = {"broker": cluster.broker, "lobby": lambda: cluster.lobby(*ROOM_FOR_ALL)}
        for number, port in enumerate(ports):
            self._starters[f"front {number}"] = lambda port=port: cluster.front(port, *ROOM_FOR_ALL)
        self.running = {name: start() for name, start in self._starters.items()}

    async def run(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(self._lots.uniform(2, 6))
            victim = self._lots.choice([*self._starters, "lobby", "frozen"])
            self.faults[victim.split()[0]] += 1
            if victim == "frozen":
                self.running["broker"].popen.send_signal(signal.SIGSTOP)
                await asyncio.sleep(self._lots.uniform(1, 10))
                self.running["broker"].popen.send_signal(signal.SIGCONT)
            else:
                self.running[victim].kill()
                await asyncio.sleep(self._lots.uniform(0, 3))
                self.running[victim] = self._starters[victim]()


async def _admin(cluster: Cluster, *words: object) -> None:
    """Until the lobby is there to take the order."""
    for _ in range(20):
        order = cluster.start(sys.executable, "-m", "ddd_tui", "admin", *words)
        if await asyncio.to_thread(order.popen.wait) == 0:
            return
    raise RuntimeError(order.text)


def _records(cluster: Cluster) -> list[Record]:
    """Each is read from its text and checked against its seed, as `ddd-tui check` does."""
    with snapshots.snapshot(cluster.home / "server" / "server.sqlite3") as sql:
        rows = games.load_all(sql, [row[0] for row in sql.execute("SELECT id FROM games")])
    return [read_record(write_record(row.parse().record), check_seed=True) for row in rows]


async def _stuck(playing: dict[asyncio.Task[None], LineClient]) -> list[LineClient]:
    """Waits until all have finished, or those who have not are hearing nothing."""
    for _ in range(_FINISHING_SECONDS):
        done, going = await asyncio.wait(playing, timeout=1)
        for task in done:
            task.result()
        if all(time.monotonic() - playing[task].heard > _SILENT_SECONDS for task in going):
            break
    return [playing[task] for task in going]


async def trial(cluster: Cluster, clients: int, seconds: float, seed: int) -> list[str]:
    """What went wrong."""
    lots, ports = Random(seed), [free_port(), free_port()]
    saboteur = Saboteur(cluster, ports, lots)
    await _admin(cluster, "night", "start", "--minutes", 60)
    players = [
        LineClient(f"player{n}", ("plain", "night")[n % 2], ports, Random(lots.random()))
        for n in range(clients)
    ]
    playing = [asyncio.create_task(player.run()) for player in players]
    await saboteur.run(seconds)
    await _admin(cluster, "night", "stop")
    for player in players:
        player.last_game = True
    stuck = await _stuck(dict(zip(playing, players, strict=True)))
    await asyncio.sleep(1)  # for the computer to finish the night's last games
    records = _records(cluster)
    by_seal = {record.seed.seal: record for record in records}
    shown = sum(len(sitting.turns) for player in players for sitting in player.sittings)
    print("faults:", ", ".join(f"{name} {count}" for name, count in saboteur.faults.items()))
    print(f"{sum(p.connections for p in players)} connections, {len(records)} games,", end=" ")
    print(f"{shown} turns shown")
    logs = (line for process in cluster.processes for line in process.text.splitlines())
    return [
        *(fault for player in players for fault in player.faults(by_seal)),
        *(
            f"{record.seed.seal} is unfinished"
            for record in records
            if not record.position.finished
        ),
        *(f"{player.name} is stuck after:\n{''.join(player.last_lines)}" for player in stuck),
        *(line for line in logs if " crash " in line or "Traceback" in line),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clients", type=int, default=100, choices=range(2, 501), metavar="N")
    parser.add_argument("--seconds", type=int, default=120, choices=range(1, 3601), metavar="S")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, cluster_in(Path(folder)) as cluster:
        amiss = asyncio.run(trial(cluster, args.clients, args.seconds, args.seed))
    print(*amiss or ["Nothing is amiss."], sep="\n")
    sys.exit(bool(amiss))


if __name__ == "__main__":
    main()
