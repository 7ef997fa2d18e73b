"""A member's settings and progress, and how they compare with the others'."""

from ddd_tui.bus import member_requests, requests
from ddd_tui.bus.lobby_view import LeaderboardPage
from ddd_tui.bus.progress import Progress, PuzzleScore
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.storage.server import leaders, member_settings, progress


@handler
async def fetch_progress(lobby: Lobby, request: member_requests.FetchProgress) -> Progress:
    return await lobby.database.read(progress.load, await lobby.member_asking(request))


@handler
async def add_progress(lobby: Lobby, request: member_requests.AddProgress) -> Progress:
    member = lobby.sessions[request.session].member.id
    return await lobby.database.write(progress.add, member, request.news)


@handler
async def puzzle_scores(
    lobby: Lobby, request: member_requests.PuzzleScores
) -> tuple[PuzzleScore, ...]:
    return await lobby.database.read(progress.scores, request.day)


@handler
async def save_settings(lobby: Lobby, request: requests.SaveSettings) -> None:
    member = lobby.sessions[request.session].member
    if not member.guest:
        await lobby.database.write(
            member_settings.change, member.id, request.settings, request.changed
        )


@handler
async def leaderboard(lobby: Lobby, request: requests.Leaderboard) -> LeaderboardPage:
    member = await lobby.member_asking(request)
    return await lobby.database.read(leaders.page, request.skip, member, recent=request.recent)
