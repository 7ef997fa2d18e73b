"""The record with which a game begins, and the header lines that tables add to it."""

import os
from dataclasses import replace
from datetime import datetime

from ddd_tui.config.game import GameConfig
from ddd_tui.engine import Record
from ddd_tui.engine.extras import Match, dated, match_before, match_id
from ddd_tui.engine.forfeits import winner_of
from ddd_tui.engine.seeds import Seed


def new_game(config: GameConfig, seed: Seed | None = None) -> Record:
    """Draw the seed and the order. At a real board the people have drawn the order already."""
    if config.real_dice:
        record = Record(config.seating, config.players, config.length).with_extra("dice", "real")
    else:
        seed = seed or Seed.draw()
        seating = config.seating.lined_up(seed.lot(range(config.seating.players)))
        record = Record(seating, config.players, config.length, seed=seed)
    return _beginning(record, Match(config.target, (0,) * config.seating.players), None)


def next_game(record: Record, seed: Seed | None = None) -> Record:
    """The same players again, with the start passed on and the score carried over."""
    match, id_ = match_after(record), match_id(record)
    if match.target > 1 and match.champion is not None:
        match, id_ = match._replace(wins=(0,) * len(match.wins)), None
    fresh = Record(record.seating.rotated(), record.players, record.length)
    if has_real_dice(record):
        return _beginning(fresh.with_extra("dice", "real"), match, id_)
    return _beginning(replace(fresh, seed=seed or Seed.draw()), match, id_)


def continued(record: Record) -> Record:
    """A record that can be played on: one whose rolls follow no seed gets a new one."""
    if has_real_dice(record) or record.position.finished:
        return record
    next_roll = record.position.turns + 1 + bool(record.position.roll)
    if record.seed and record.seed.first_turn <= next_roll and record.stray_roll() is None:
        return record
    return replace(record, seed=Seed.draw(next_roll))


def human_seats(record: Record) -> frozenset[int]:
    return frozenset(seat for seat, player in enumerate(record.players) if player.human)


def has_real_dice(record: Record) -> bool:
    return record.seed is None and record.extra("dice") == "real"


def match_after(record: Record) -> Match:
    """The score with this game counted, once it has a winner."""
    return match_before(record).won_by(winner_of(record))


def match_goes_on(record: Record) -> bool:
    """Whether this is a game of a match that nobody has won yet."""
    return match_after(record).goes_on


def with_name(record: Record, seat: int, name: str) -> Record:
    players = list(record.players)
    players[seat] = players[seat]._replace(name=name)
    return replace(record, players=tuple(players))


def without_match(record: Record) -> Record:
    return record.with_extra("match", None).with_extra("match-id", None)


def config_of(record: Record) -> GameConfig:
    """What was chosen for this game."""
    target = match_before(record).target
    return GameConfig(record.seating, record.players, record.length, target, has_real_dice(record))


def _beginning(record: Record, match: Match, id_: str | None) -> Record:
    """With today's date, and the match's score."""
    record = dated(record, datetime.now())
    if match.target == 1 and not any(match.wins):
        return record
    score = "-".join(map(str, match.wins))
    record = record.with_extra("match", f"to {match.target}, score {score}")
    return record.with_extra("match-id", id_ or os.urandom(8).hex()) if match.target > 1 else record
