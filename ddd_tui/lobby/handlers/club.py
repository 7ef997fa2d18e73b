"""The club's daily life: what the menu shows, the chat, members' pages and challenges."""

from ddd_tui.bus import club_requests as requests
from ddd_tui.bus.club_view import ClubNews, ClubView, MemberView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.requests import RoomTicket
from ddd_tui.engine.notation import quoted
from ddd_tui.lobby.chat_limits import chat_line
from ddd_tui.lobby.handlers.entering import check_new_game, enter_room
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.runtime.streams import Stream
from ddd_tui.storage.server import member_pages, members


@handler
async def follow_club(lobby: Lobby, topic: requests.ClubTopic) -> Stream[ClubView]:
    return lobby.club.views.subscribe()


@handler
async def follow_news(lobby: Lobby, topic: requests.NewsTopic) -> Stream[ClubNews]:
    return lobby.club.news.subscribe()


@handler
async def say_in_lobby(lobby: Lobby, request: requests.SayInLobby) -> None:
    session = lobby.sessions[request.session]
    if text := chat_line(request.text):
        if not lobby.chat_limits.spend(session):
            raise ProblemError("chat.too_fast")
        await lobby.club.say(session.member, text)


@handler
async def member_page(lobby: Lobby, request: requests.FetchMemberPage) -> MemberView:
    asker = await lobby.member_asking(request)
    if not (member := await lobby.database.read(members.named, request.name)):
        raise ProblemError("club.no_member", name=quoted(request.name))
    page = await lobby.database.read(member_pages.page, member, asker)
    return page._replace(seconds_away=None) if lobby.sessions.of(member.id) else page


@handler
async def challenge(lobby: Lobby, request: requests.Challenge) -> RoomTicket:
    rival = await lobby.database.read(members.named, request.name)
    session = lobby.sessions[request.session]
    if not rival or rival.id in lobby.sessions.deleted:
        raise ProblemError("club.no_member", name=quoted(request.name))
    if rival.id == session.member.id:
        raise ProblemError("challenge.yourself")
    if not lobby.sessions.of(rival.id):
        raise ProblemError("challenge.not_on", name=rival.name)
    check_new_game(lobby, session.member)
    challenger = lobby.challenges.challenger_of(session.member)
    if challenger and challenger.name == rival.name:  # both want the same
        return enter_room(lobby, session, lobby.challenges.room_for(session.member.id))
    if not lobby.chat_limits.spend(session):
        raise ProblemError("chat.too_fast")
    return enter_room(lobby, session, lobby.challenges.make(session.member, rival))


@handler
async def accept_challenge(lobby: Lobby, request: requests.AcceptChallenge) -> RoomTicket:
    session = lobby.sessions[request.session]
    check_new_game(lobby, session.member)
    return enter_room(lobby, session, lobby.challenges.room_for(session.member.id))


@handler
async def decline_challenge(lobby: Lobby, request: requests.DeclineChallenge) -> None:
    lobby.challenges.decline(lobby.sessions[request.session].member)
