"""`ssh HOST turns`, `challenge`, `accept` and `decline`. None of them asks anything."""

import json
from datetime import UTC, datetime

from ddd_tui.bus.lobby_view import Agenda
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import DAYS, RoomOptions
from ddd_tui.bus.slow_view import OFFER_DAYS, USUAL_DAYS, SlowGames
from ddd_tui.pages.draft import Draft
from ddd_tui.pages.user import User
from ddd_tui.text.slow import agenda_line, terms


async def turns(user: User, *, as_json: bool) -> list[str]:
    """The user has only looked, so this is no visit."""
    listed = await user.lobby.club.slow_games() if user.lobby.me.name else SlowGames()
    if not as_json:
        line = agenda_line(user.say, Agenda(len(listed.due), len(listed.challenges)))
        return [line] if line else []
    games = [
        {
            "code": game.code,
            "against": game.against,
            "your_turn": game.your_turn,
            "deadline": datetime.fromtimestamp(round(game.deadline), UTC).isoformat(),
        }
        for game in listed.games
    ]
    challenges = [
        {"from": each.maker, "days": each.options.days, "rated": each.options.rated}
        for each in listed.challenges
    ]
    return [json.dumps({"games": games, "challenges": challenges})]


async def challenge(user: User, words: list[str]) -> list[str]:
    names, days, rated, rest = [], str(USUAL_DAYS), False, iter(words)
    for word in rest:
        if word == "--rated":
            rated = True
        elif word.partition("=")[0] == "--days":
            days = word.partition("=")[2] or next(rest, "")
        else:
            names.append(word)
    if len(names) != 1 or names[0].startswith("--"):
        raise ProblemError("slow.usage", ssh=user.server.address.command())
    if days not in map(str, DAYS):
        raise ProblemError("slow.bad_days")
    options = RoomOptions(rated=rated, days=int(days))
    offer = await user.lobby.club.make_offer(Draft().config(), options, names[0])
    facts = {"name": offer.challenged, "terms": terms(user.say, offer), "count": OFFER_DAYS}
    return [user.say("slow.sent", **facts)]


async def answer(user: User, name: str, *, accepts: bool) -> list[str]:
    say, club, address = user.say, user.lobby.club, user.server.address
    if user.lobby.me.guest:
        raise ProblemError("slow.needs_key")
    name = (await club.member_page(name)).name
    offer = next(
        (each for each in (await club.slow_games()).challenges if each.maker == name), None
    )
    if not offer:
        raise ProblemError(
            "slow.no_challenge", name=name, command=address.command("challenge", name)
        )
    if not accepts:
        await club.leave_offer(offer.code)
        return [say("challenge.you_declined")]
    await club.take_offer(offer.code)
    is_due = offer.code in (game.code for game in (await club.slow_games()).due)
    return [
        say("slow.accepted", name=name, terms=terms(say, offer), code=offer.code),
        say(
            "slow.play_with" if is_due else "slow.play_later",
            name=name,
            command=address.command("plain", offer.code),
        ),
    ]
