"""The club's daily life: what the menu shows, the chat, members' pages and challenges."""

from ddd_tui.bus import club_requests as requests
from ddd_tui.bus.club_view import ClubNews, ClubView, MemberList, MemberView, ResultList
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.requests import RoomTicket
from ddd_tui.config.game import MATCH_TARGETS
from ddd_tui.lobby.chat_limits import chat_line
from ddd_tui.lobby.handlers.entering import check_new_game, enter_room
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.runtime.streams import Stream
from ddd_tui.storage.server import blocks, member_pages, offers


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
    member = await lobby.member_named(request.name)
    page = await lobby.database.read(member_pages.page, member, asker)
    return page._replace(seconds_away=None) if lobby.sessions.of(member.id) else page


@handler
async def list_members(lobby: Lobby, request: requests.FetchMembers) -> MemberList:
    return await lobby.database.read(member_pages.listing, max(request.skip, 0))


@handler
async def member_games(lobby: Lobby, request: requests.FetchMemberGames) -> ResultList:
    asker, member = await lobby.member_asking(request), await lobby.member_named(request.name)
    return await lobby.database.read(member_pages.games, member.id, asker, max(request.skip, 0))


@handler
async def block(lobby: Lobby, request: requests.Block) -> None:
    other, member = await lobby.member_named(request.name), lobby.sessions[request.session].member
    if other.id == member.id:
        raise ProblemError("challenge.yourself")
    await lobby.database.write(
        offers.block if request.blocked else blocks.remove, member.id, other.id
    )
    challenger = lobby.challenges.challenger_of(member)
    if request.blocked and challenger and challenger.name == other.name:
        lobby.challenges.decline(member)
    await lobby.slow.tell([member.id, other.id])


@handler
async def challenge(lobby: Lobby, request: requests.Challenge) -> RoomTicket:
    rival = await lobby.member_named(request.name)
    session = lobby.sessions[request.session]
    member, rivals = session.member, lobby.sessions.of(rival.id)
    if request.target not in MATCH_TARGETS:
        raise ProblemError("refused.not_here")
    if rival.id == member.id:
        raise ProblemError("challenge.yourself")
    if not rivals:
        raise ProblemError("challenge.not_on", name=rival.name)
    if member.id in rivals[0].blocked:
        raise ProblemError("challenge.blocked", name=rival.name)
    check_new_game(lobby, member)
    if (theirs := lobby.challenges.challenger_of(member)) and theirs.name == rival.name:
        rated = request.rated and not (member.guest or rival.guest)
        if (theirs.rated, theirs.target) != (rated, request.target):
            raise ProblemError("challenge.theirs_first", name=rival.name)
        return enter_room(lobby, session, lobby.challenges.room_for(member.id))
    if not lobby.chat_limits.spend(session):
        raise ProblemError("chat.too_fast")
    room = lobby.challenges.make(member, rival, rated=request.rated, target=request.target)
    return enter_room(lobby, session, room)


@handler
async def accept_challenge(lobby: Lobby, request: requests.AcceptChallenge) -> RoomTicket:
    session = lobby.sessions[request.session]
    check_new_game(lobby, session.member)
    return enter_room(lobby, session, lobby.challenges.room_for(session.member.id))


@handler
async def decline_challenge(lobby: Lobby, request: requests.DeclineChallenge) -> None:
    lobby.challenges.decline(lobby.sessions[request.session].member)
