"""What members can see of each other."""

import time
from contextlib import suppress
from sqlite3 import Connection

from ddd_tui.bus.club_view import MemberView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.server import members, progress, results
from ddd_tui.storage.server.members import Member
from ddd_tui.training.figures import GameSize, form


def page(sql: Connection, member: Member, asker: int) -> MemberView:
    accuracy = None
    with suppress(ProblemError):  # its owner is told of damaged progress
        accuracy = form(progress.load(sql, member.id), GameSize.DUEL).accuracy
    away = max(int(time.time() - (members.last_seen(sql, member.id) or time.time())), 0)
    rating = member.points, member.provisional, member.rating.games
    score = results.head_to_head(sql, asker, member.id)
    return MemberView(member.name, *rating, accuracy, away, *score)
