"""A club night: the host's orders, and what its players and projectors ask."""

from ddd_tui.bus import admin_requests as orders
from ddd_tui.bus import club_requests as requests
from ddd_tui.bus.night_view import (
    LONGEST_NIGHT_NAME,
    NightStandings,
    NightSummary,
    NightView,
    ProjectorView,
)
from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine.notation import printable
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.night.standings import final_standings
from ddd_tui.runtime.log import log
from ddd_tui.runtime.streams import Stream
from ddd_tui.storage.server import nights

MOST_PAST_NIGHTS = 50


@handler
async def start_night(lobby: Lobby, order: orders.StartNight) -> NightSummary:
    if len(name := printable(order.name)) > LONGEST_NIGHT_NAME:
        raise ProblemError("admin.too_long", count=LONGEST_NIGHT_NAME)
    if lobby.context.draining and not order.delay:
        raise ProblemError("night.draining")
    night = await lobby.night.start(name, order.seats, order.delay, order.seconds)
    log("admin", order="night-start", target=night.id)
    return night


@handler
async def stop_night(lobby: Lobby, order: orders.StopNight) -> NightSummary:
    night = await lobby.night.stop()
    log("admin", order="night-stop", target=night.id)
    return night


@handler
async def join_night(lobby: Lobby, request: requests.JoinNight) -> None:
    session = lobby.sessions[request.session]
    if request.only_if_playing:
        lobby.night.come_back(session, request.session)
        return
    lobby.night.check_open(session.member.id)
    await lobby.night.join(session.member.id, request.session)


@handler
async def pause_night(lobby: Lobby, request: requests.PauseNight) -> None:
    await lobby.night.pause(lobby.sessions[request.session].member.id, request.session)


@handler
async def follow_night(lobby: Lobby, topic: requests.NightTopic) -> Stream[NightView]:
    lobby.sessions[topic.session]  # refuses one that has ended
    return lobby.night.followers.add(topic.session)


@handler
async def follow_projector(lobby: Lobby, topic: requests.ProjectorTopic) -> Stream[ProjectorView]:
    return lobby.night.followers.projectors.subscribe()


@handler
async def past_nights(lobby: Lobby, request: requests.PastNights) -> tuple[NightSummary, ...]:
    latest = await lobby.database.read(nights.latest_with_players, MOST_PAST_NIGHTS)
    return tuple(final_standings(night, players).night for night, players in latest if night.over)


@handler
async def fetch_standings(lobby: Lobby, request: requests.FetchStandings) -> NightStandings:
    present = lobby.night.state.standings()
    if present and request.night in (None, present.night.id):
        return present
    if not (night := await lobby.database.read(nights.find, request.night or 0)):
        raise ProblemError("night.none")
    return final_standings(night, await lobby.database.read(nights.players, night.id))
