"""The rooms that outlive a restart: invitations, and tables at which several members play."""

from sqlite3 import Connection, Row
from typing import NamedTuple

from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.config.game import GameConfig
from ddd_tui.engine import Record, RuleError, read_record, write_record
from ddd_tui.runtime.log import log
from ddd_tui.storage.server.games import OPTION_COLUMNS, OPTION_VALUES, option_columns, options


class StoredRoom(NamedTuple):
    code: str
    options: RoomOptions
    config: GameConfig
    opener: int | None = None
    game: str | None = None
    """Its latest, once there is one."""


def save(sql: Connection, room: StoredRoom) -> None:
    values = {"code": room.code, "opener": room.opener, "game": room.game}
    sql.execute(
        f"""REPLACE INTO rooms (code, {OPTION_COLUMNS}, header, target, opener, game)
        VALUES (:code, {OPTION_VALUES}, :header, :target, :opener, :game)""",
        values | option_columns(room.options) | config_columns(room.config),
    )


def note_leaving(sql: Connection, code: str, member: int) -> None:
    """An opener who has chosen to leave is not led back after a restart."""
    sql.execute("UPDATE rooms SET opener = NULL WHERE code = ? AND opener = ?", (code, member))


def drop(sql: Connection, code: str) -> None:
    sql.execute("DELETE FROM rooms WHERE code = ?", (code,))


def drop_of_games(sql: Connection, member: int) -> None:
    """Those whose latest game had this member in it."""
    sql.execute(
        "DELETE FROM rooms WHERE game IN (SELECT game FROM seats WHERE member = ?)", (member,)
    )


def load_all(sql: Connection) -> list[StoredRoom]:
    return [
        StoredRoom(row["code"], options(row), config, row["opener"], row["game"])
        for row in sql.execute("SELECT * FROM rooms")
        if (config := config_in(row))
    ]


def config_columns(config: GameConfig) -> dict[str, object]:
    header = write_record(Record(config.seating, config.players, config.length))
    return {"header": header, "target": config.target}


def config_in(row: Row) -> GameConfig | None:
    try:
        record = read_record(row["header"])
    except RuleError:
        log("room-unreadable")
        return None
    return GameConfig(record.seating, record.players, record.length, row["target"])
