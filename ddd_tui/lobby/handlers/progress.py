"""A member's progress, and the day's puzzle scores."""

from ddd_tui.bus import member_requests
from ddd_tui.bus.progress import Progress, PuzzleScore
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.lookup import member_asking
from ddd_tui.storage.server import progress


@handler
async def fetch_progress(lobby: Lobby, request: member_requests.FetchProgress) -> Progress:
    return await lobby.database.read(progress.load, await member_asking(lobby, request))


@handler
async def add_progress(lobby: Lobby, request: member_requests.AddProgress) -> Progress:
    member = lobby.sessions[request.session].member.id
    return await lobby.database.write(progress.add, member, request.news)


@handler
async def puzzle_scores(
    lobby: Lobby, request: member_requests.PuzzleScores
) -> tuple[PuzzleScore, ...]:
    return await lobby.database.read(progress.scores, request.day)
