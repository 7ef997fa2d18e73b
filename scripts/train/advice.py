"""The figures of `docs/strategy.md`, from the solved duel:  python -m scripts.train.advice

The positions are those of an expert's games against a beginner, from round 3 on, so that both
good and bad ones come up. Every chance is exact, for perfect play from there.
"""

from collections import defaultdict
from statistics import fmean

from ai.chances import chances
from ai.hints import hint
from ai.race import RaceState, sides
from ddd_tui.engine import Phase, Place, Position, Take, apply
from scripts.train.games import DUEL, is_choice, level, play

GAMES = 1000


def picks(positions: list[Position]) -> None:
    """Only where all three picks are possible."""
    costs: dict[int, list[list[float]]] = defaultdict(list)
    for position in positions:
        by_own = {
            sides(position, move.colours).count(position.mover or 0): chance
            for move, chance in hint(position).choices
            if isinstance(move, Take)
        }
        if len(by_own) == 3:
            best = max(by_own.values())
            costs[min(_nearest(position), 3)].append([best - by_own[own] for own in range(3)])
    print("\nPicks: how often each is best, and its mean cost")
    for nearest, rows in sorted(costs.items()):
        for own, column in enumerate(zip(*rows, strict=True)):
            best = fmean(cost == 0 for cost in column)
            print(f"nearest lane {nearest} to go, {own} own: {best:.0%}, {fmean(column):.1%}")


def openings(positions: list[Position]) -> None:
    """Only where the mover can also keep every lane away from the last step."""
    gains: dict[int, list[float]] = defaultdict(list)
    for position in positions:
        ends = [(apply(position, move), chance) for move, chance in hint(position).choices]
        shut = [chance for end, chance in ends if _nearest(end) > 1]
        opened = [(end, chance) for end, chance in ends if _nearest(end) == 1]
        if shut and opened:
            end, chance = opened[0]
            race = RaceState.of(end)
            gains[min(race.spare[race.turn_order.mover], 2)].append(chance - shut[0])
    print("\nOpening the finish: how often it is best, and its mean gain")
    for dice, found in sorted(gains.items()):
        best = fmean(gain > 0 for gain in found)
        print(f"rival has {dice} in the pool: {best:.0%}, {fmean(found):+.1%} ({len(found)})")


def finishes(positions: list[Position]) -> None:
    """Only where one number finishes."""
    found: dict[tuple[int, int], list[float]] = defaultdict(list)
    for position in positions:
        race = RaceState.of(position)
        if len({lane.number for lane in race.lanes if lane.to_go == 1}) == 1:
            mine, theirs = (min(race.spare[side], 2) for side in race.turn_order.queue)
            found[mine, theirs].append(chances(position)[race.turn_order.mover])
    print("\nThe mover's chance, by the dice in the pool")
    for (mine, theirs), odds in sorted(found.items()):
        print(f"{mine} own, {theirs} of the rival's: {fmean(odds):.0%} ({len(odds)})")


def _nearest(position: Position) -> int:
    return min(map(position.to_go, position.lanes))


def main() -> None:
    taking, placing = [], []
    for game in range(GAMES):
        bots = [level("expert"), level("beginner")]
        for position, step, _ in play(DUEL.rotated(game), bots, f"advice{game}"):
            if position.phase is Phase.TAKE:
                taking.append(position)
            elif isinstance(step, Place) and position.round > 2 and is_choice(position):
                placing.append(position)
    print(f"The first seat wins {chances(Position.opening(DUEL))[0]:.2%}")
    print('The last row of each kind means "or more".')
    picks(taking)
    openings([position for position in placing if _nearest(position) == 2])
    finishes(taking)


if __name__ == "__main__":
    main()
