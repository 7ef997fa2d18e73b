"""Connecting, disconnecting, names, and what a session follows outside a room."""

from contextlib import suppress

from ddd_tui.bus import requests
from ddd_tui.bus.lobby_view import LobbyView, SessionView
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.config.settings import Settings
from ddd_tui.lobby import codes
from ddd_tui.lobby.handlers.history import forfeits_while_away
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.sessions import LobbySession
from ddd_tui.runtime.log import log
from ddd_tui.runtime.streams import Stream
from ddd_tui.storage.server import devices, enrolment, member_settings, members, news
from ddd_tui.storage.server.members import Member


@handler
async def check_access(lobby: Lobby, request: requests.CheckAccess) -> None:
    lobby.bans.check(request.identity, before_login=request.before_login)


@handler
async def follow_access(lobby: Lobby, topic: requests.AccessTopic) -> Stream[Problem]:
    lobby.bans.check(topic.identity)
    return lobby.logins.add(topic.identity)


@handler
async def look_in(lobby: Lobby, request: requests.LookIn) -> requests.Welcome:
    identity, settings = request.identity, Settings()
    member = await lobby.database.read(members.with_device, identity.device or "")
    await lobby.bans.check_fully(identity)
    if not member:
        return requests.Welcome(SessionView("", nameless=True), settings)
    with suppress(ProblemError):  # connecting tells of it
        settings = await lobby.database.read(member_settings.load, member.id)
    session = LobbySession(identity, member, None)
    session.agenda, session.blocked = await lobby.database.read(news.standing, member.id)
    return requests.Welcome(session.view, settings)


@handler
async def connect(lobby: Lobby, request: requests.Connect) -> requests.Welcome:
    return await begin_session(
        lobby, request, None if request.identity.device else codes.secret_code()
    )


async def begin_session(
    lobby: Lobby, request: requests.Connect | requests.Resume, return_code: str | None
) -> requests.Welcome:
    identity, database = request.identity, lobby.database
    await lobby.bans.check_fully(identity)
    if isinstance(request, requests.Connect):  # before a member is stored for nothing
        lobby.sessions.check_room_for(identity.address, lobby.context.limits)
    device = identity.device or codes.guest_device(return_code or "")
    settings, warnings = Settings(), list[Problem]()
    if member := await database.read(members.with_device, device):
        warnings += await forfeits_while_away(lobby, member.id)
        label = enrolment.label_of(identity)
        lobby.context.in_background(database.write(devices.note_seen, member.id, device, label))
        try:
            settings = await database.read(member_settings.load, member.id)
        except ProblemError as error:
            warnings.append(error.problem)
    else:
        member = await database.write(enrolment.sign_up, device, identity, identity.login)
    namesake = None
    if identity.device and identity.login and member.name != identity.login:
        namesake = await database.read(enrolment.namesake, member, identity.login)
    standing = await database.read(news.standing, member.id)
    lobby.bans.check(identity)  # again, since a ban may have come meanwhile
    if isinstance(request, requests.Connect):
        lobby.sessions.check_room_for(identity.address, lobby.context.limits)
    session = LobbySession(identity, member, return_code, request.sponsor)
    session.agenda, session.blocked = standing
    session.challenger = lobby.challenges.challenger_of(member)
    lobby.sessions.add(request.session, session)
    lobby.context.feed.note_change()
    cut_off_at = lobby.sessions.take_place(member.id)
    return requests.Welcome(session.view, settings, tuple(warnings), namesake, cut_off_at)


@handler
async def disconnect(lobby: Lobby, request: requests.Disconnect) -> str | None:
    if not (session := lobby.sessions.remove(request.session)):
        return None
    session.views.close()
    lobby.leave_room(session, cut_off=True)
    lobby.context.feed.note_change()
    if not session.member.guest:
        lobby.sessions.keep_place(session.member.id, request.cut_off_at)
        write = lobby.database.write_one(members.note_leaving, session.member.id)
        lobby.context.in_background(write)
        if session.has_news:
            lobby.context.in_background(lobby.database.write_one(news.note_read, session.member.id))
    return None if await forget_if_guest(lobby, session.member) else session.return_code


@handler
async def rename(lobby: Lobby, request: requests.Rename) -> SessionView:
    session = lobby.sessions[request.session]
    old = session.member
    visits = any(old.id in room.state.visitors for room in lobby.rooms.known_to(old.id))
    if visits or lobby.rooms.seating(old.id):
        raise ProblemError("name.at_table")
    await rename_member(lobby, old, request.name)
    return session.view


@handler
async def follow_session(lobby: Lobby, topic: requests.SessionTopic) -> Stream[SessionView]:
    session = lobby.sessions[topic.session]
    return session.views.subscribe(session.view)


@handler
async def follow_lobby(lobby: Lobby, topic: requests.LobbyTopic) -> Stream[LobbyView]:
    return lobby.views.subscribe()


async def forget_if_guest(lobby: Lobby, member: Member) -> bool:
    """Free the name of a guest who has gone and has no game to come back to. True if it did."""
    if not member.guest or lobby.sessions.of(member.id) or lobby.rooms.seating(member.id):
        return False
    try:
        return await lobby.database.write(members.forget_guest, member.id)
    except ProblemError:  # then they expire with their games
        return False


async def rename_member(lobby: Lobby, member: Member, wanted: str, *, by_host: bool = False) -> str:
    """Gives the name as it is kept. Raises `ProblemError` if it is unfit or taken."""
    name = await lobby.database.write(enrolment.rename, member, wanted, by_host)
    for session in lobby.sessions.of(member.id)[:1]:
        renamed = session.member._replace(name=name)
        lobby.sessions.update(renamed)
        for room in lobby.rooms.seating(member.id):
            room.renamed(renamed)
    lobby.context.feed.note_change()
    lobby.night.note_change()
    await lobby.slow.note_changed([])
    if name != member.name:
        log("renamed", name=member.name, to=name)
    return name
