"""Offering, taking and listing slow games, and a member's news."""

from dataclasses import replace

from ddd_tui.bus import club_requests as requests
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import DAYS, RoomKind, RoomOptions
from ddd_tui.bus.slow_view import OFFER_DAYS, MemberNews, SlowGames, SlowOffer
from ddd_tui.lobby import codes
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.kinds import DAY
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.sessions import LobbySession
from ddd_tui.lobby.waiting_room import WaitingRoom
from ddd_tui.storage.server import news, offers, slow_games
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member
from ddd_tui.storage.server.offers import StoredOffer


@handler
async def list_slow_games(lobby: Lobby, request: requests.FetchSlowGames) -> SlowGames:
    member, read, start = await lobby.member_asking(request), lobby.database.read, lobby.slow.start
    return SlowGames(
        await read(slow_games.of_member, member, start),
        tuple(each.shown(start) for each in await read(offers.to_member, member)),
        tuple(each.shown(start) for each in await read(offers.of_member, member)),
    )


@handler
async def make_offer(lobby: Lobby, request: requests.MakeOffer) -> SlowOffer:
    session, asked = lobby.sessions[request.session], request.options
    _check_new_game(lobby, session.member)
    if asked.days not in DAYS:
        raise ProblemError("slow.bad_days")
    options = RoomOptions(asked.private, asked.rated, RoomKind.SLOW, days=asked.days)
    rival = None
    if request.challenged is not None:
        rival = await _rival(lobby, session.member, request.challenged)
        options = replace(options, private=not options.rated)  # a rated one's result is news
    now, code = lobby.context.clock.now(), codes.slow_code()
    config = WaitingRoom(request.config, options).config
    new = StoredOffer(code, config, options, (session.member,), rival, now + OFFER_DAYS * DAY)
    offer = await lobby.database.write(offers.add, new, now)
    # The challenge stands anyway. The limit keeps its line from being a way round that on chat.
    if rival and offer is new and lobby.chat_limits.spend(session):
        lobby.sessions.announce_to(
            [rival.id], Problem("slow.challenges", {"name": session.member.name})
        )
    await lobby.slow.note_changed([offer])
    return offer.shown(lobby.slow.start)


@handler
async def fetch_offer(lobby: Lobby, request: requests.FetchOffer) -> SlowOffer | None:
    found = await find_slow(lobby, lobby.sessions[request.session], request.code)
    return found.shown(lobby.slow.start) if isinstance(found, StoredOffer) else None


@handler
async def take_offer(lobby: Lobby, request: requests.TakeOffer) -> None:
    session = lobby.sessions[request.session]
    _check_new_game(lobby, session.member)
    if isinstance(found := await find_slow(lobby, session, request.code), StoredOffer):
        await lobby.slow.take(found.code, session.member)
    elif session.member.id not in found.members:
        raise ProblemError("slow.gone")


@handler
async def leave_offer(lobby: Lobby, request: requests.LeaveOffer) -> None:
    member = lobby.sessions[request.session].member
    offer = await lobby.database.write(offers.leave, codes.tidy(request.code), member.id)
    if offer.challenged and offer.challenged.id == member.id:
        lobby.sessions.announce_to(
            [offer.people[0].id], Problem("ended.declined", {"names": member.name})
        )
    await lobby.slow.note_changed([offer])


@handler
async def read_news(lobby: Lobby, request: requests.ReadNews) -> MemberNews:
    session = lobby.sessions[request.session]
    member, start = session.member.id, lobby.slow.start
    is_on = any(each.has_news for each in lobby.sessions.of(member))  # and so has seen the chat
    told = await lobby.database.write(news.take, member, start, with_chat=not is_on)
    session.has_news = True
    return told


async def find_slow(lobby: Lobby, session: LobbySession, typed: str) -> StoredOffer | StoredGame:
    """A game is as it is stored now, so a room for it must be opened at once."""
    code, member, read = codes.tidy(typed), session.member.id, lobby.database.read_in_turn
    if offer := await read(offers.find, code):
        if member not in offer.concerned and (offer.options.private or offer.challenged):
            lobby.limit_guessing(session, is_right=True)
        return offer
    if not (row := await read(slow_games.with_code, code, member)):
        lobby.limit_guessing(session, is_right=False)
        raise ProblemError("slow.gone")
    if member not in row.members and row.row["private"]:
        lobby.limit_guessing(session, is_right=True)
    return row.parse()


def _check_new_game(lobby: Lobby, member: Member) -> None:
    if member.guest:
        raise ProblemError("slow.needs_key")
    lobby.context.check_not_draining()


async def _rival(lobby: Lobby, member: Member, name: str) -> Member:
    rival = await lobby.member_named(name)
    if rival.id == member.id:
        raise ProblemError("challenge.yourself")
    if rival.guest:
        raise ProblemError("slow.with_a_guest", name=rival.name)
    return rival
