"""What members can see of each other."""

import time
from sqlite3 import Connection

from ddd_tui.bus.club_view import MemberList, MemberRow, MemberView, ResultList
from ddd_tui.storage.server import blocks, members, progress, results
from ddd_tui.storage.server.members import Member
from ddd_tui.text.lineup import is_stand_in

MEMBERS_AT_A_TIME, GAMES_AT_A_TIME, _MOST_RATINGS = 100, 20, 30


def page(sql: Connection, member: Member, asker: int) -> MemberView:
    rating = member.points, member.provisional, member.rating.games
    return MemberView(
        member.name,
        *rating,
        progress.accuracy(sql, member.id),
        _seconds_since(members.last_seen(sql, member.id) or time.time()),
        *results.head_to_head(sql, asker, member.id),
        _ratings(sql, member),
        member.guest,
        member.id in blocks.of(sql, asker),
    )


def listing(sql: Connection, skip: int) -> MemberList:
    """Without browsers that have given no name, since they have met nobody."""
    query = "SELECT * FROM members WHERE NOT guest ORDER BY seen DESC, id LIMIT ? OFFSET ?"
    found = sql.execute(query, (MEMBERS_AT_A_TIME + 1, skip)).fetchall()
    people = ((members.member_in(row), row["seen"]) for row in found[:MEMBERS_AT_A_TIME])
    rows = tuple(
        MemberRow(each.name, each.points, each.provisional, _seconds_since(seen))
        for each, seen in people
        if not is_stand_in(each.name)
    )
    return MemberList(rows, skip + MEMBERS_AT_A_TIME if found[MEMBERS_AT_A_TIME:] else None)


def games(sql: Connection, member: int, asker: int, skip: int) -> ResultList:
    found = results.of_member(sql, member, asker, skip, GAMES_AT_A_TIME + 1)
    listed = tuple(each.recent(time.time()) for each in found[:GAMES_AT_A_TIME])
    return ResultList(listed, skip + GAMES_AT_A_TIME if found[GAMES_AT_A_TIME:] else None)


def _ratings(sql: Connection, member: Member) -> tuple[int, ...]:
    """None from before the host took their rating back."""
    rows = sql.execute(
        """SELECT points_before, points_after FROM seats JOIN games ON id = game
        WHERE member = ? AND points_after NOT NULL ORDER BY changed DESC LIMIT ?""",
        (member.id, min(member.rating.games, _MOST_RATINGS)),
    ).fetchall()[::-1]
    return (rows[0]["points_before"], *(row["points_after"] for row in rows)) if rows else ()


def _seconds_since(when: float) -> int:
    return max(int(time.time() - when), 0)
