"""The few words that a client can send in place of a shell command."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine.notation import quoted
from ddd_tui.runtime.log import log
from ddd_tui.ssh.app import play_on_screen
from ddd_tui.ssh.plain import play_plain
from ddd_tui.ssh.session import Session
from ddd_tui.storage.served import ServedLibrary
from ddd_tui.table import codes
from ddd_tui.table.member import Member

if TYPE_CHECKING:
    from ddd_tui.ssh.connection import Connection


async def obey(connection: "Connection", session: Session) -> None:
    venue = connection.venue
    address = venue.address
    match session.command.split():
        case ["record", game]:
            text = venue.games.published(codes.tidy(game).lower())
            if text is None:
                raise ProblemError("session.no_record", id=quoted(game))
            session.tell(text.removesuffix("\n"))
        case ["plain", *code] if len(code) <= 1:
            with _admitted(connection, session, code) as (member, library):
                await play_plain(session, member, library, address, venue.coach_for(member).hint)
        case [] | ["join", _] as words:
            if not session.has_terminal:
                board = address.command(*map(quoted, words), terminal=True)
                raise ProblemError(
                    "session.no_terminal", board=board, plain=address.command("plain")
                )
            with _admitted(connection, session, words[1:]) as (member, library):
                await play_on_screen(session, member, library, venue)
        case _:
            raise ProblemError(
                "session.words", ssh=address.command(), board=address.command(terminal=True)
            )


@contextmanager
def _admitted(
    connection: "Connection", session: Session, code: list[str]
) -> Iterator[tuple[Member, ServedLibrary]]:
    """In the hall, and at the table that the code names or at which others are waiting."""
    venue, address = connection.venue, connection.address
    member = Member(venue.hall, connection.key, connection.login, venue.door.guesses(address))
    connection.member = member
    log("arrived", name=member.person.name, address=address, key=connection.key or "none")
    try:
        if code:
            member.join(code[0])
        else:
            member.rejoin()
        yield member, ServedLibrary(venue.people, venue.games, lambda: member.person)
    finally:
        log("left", name=member.person.name, seconds=round(monotonic() - connection.since))
        connection.member = None
        member.close()
        if member.return_code and venue.games.unfinished(member.id):
            command = venue.address.joining(member.return_code)
            if session.command.startswith("plain"):
                command = venue.address.command("plain", member.return_code)
            session.tell(session.say("session.come_back", command=command))
