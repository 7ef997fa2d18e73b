"""A member's games in lines of text: to go on with, to review, to read or to delete."""

from contextlib import suppress
from functools import partial

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import PastGame
from ddd_tui.engine import write_record
from ddd_tui.engine.forfeits import is_called_off
from ddd_tui.plain.asking import Action, choose, confirm, offer
from ddd_tui.plain.menu.games import play
from ddd_tui.plain.menu.lobby import ROWS_AT_A_TIME
from ddd_tui.plain.online import OnlineLines
from ddd_tui.text import Translator
from ddd_tui.text.lineup import translated_name
from ddd_tui.text.summary import report
from ddd_tui.training.figures import accuracies


async def past_games(online: OnlineLines) -> None:
    say, start, figures = online.say, 0, {}
    with suppress(ProblemError):  # the page of progress says what is wrong
        figures = accuracies(await online.lobby.progress())
    while True:
        page = await online.lobby.games(start)
        await online.tell(*map(say.problem, page.problems))
        if not page.games:
            await online.tell(say("past.none"))
            return
        choices: list[tuple[str, PastGame | int]] = [
            (_label(say, game, figures.get(game.id)), game) for game in page.games[:ROWS_AT_A_TIME]
        ]
        if page.next or len(page.games) > ROWS_AT_A_TIME:
            choices.append((say("line.more"), start + ROWS_AT_A_TIME))
        match await choose(online, say("menu.past"), choices):
            case PastGame() as game:
                await offer(online, _label(say, game, figures.get(game.id)), _actions(online, game))
            case int(later):
                start = later
            case None:
                return


def _actions(online: OnlineLines, game: PastGame) -> list[tuple[str, Action]]:
    entries = (
        ("menu.continue", _continue, not game.finished or game.match.goes_on),
        ("line.review", _review, not game.live),
        ("line.read_record", _read, True),
        ("past.delete_game", _delete, not game.live),
    )
    return [(online.say(key), partial(do, online, game)) for key, do, fits in entries if fits]


async def _continue(online: OnlineLines, game: PastGame) -> None:
    await play(online, await online.lobby.resume(await online.lobby.game(game.key)))


async def _review(online: OnlineLines, game: PastGame) -> None:
    saved = await online.lobby.game(game.key)
    await online.tell(online.say("review.working"))
    review = await online.coach.review(saved.record, lambda share: None)
    await online.tell(*report(online.say, saved.record, review, saved.seats))


async def _read(online: OnlineLines, game: PastGame) -> None:
    await online.tell(*write_record((await online.lobby.game(game.key)).record).splitlines())


async def _delete(online: OnlineLines, game: PastGame) -> None:
    if await confirm(online, online.say("line.delete_game")):
        await online.lobby.delete(game.key)


def _label(say: Translator, game: PastGame, accuracy: int | None) -> str:
    seated = game.header.players[: game.header.seating.players]
    names = [translated_name(say, player, seat) for seat, player in enumerate(seated)]
    if is_called_off(game.header):
        result = say("past.called_off")
    elif game.winner is None:
        result = say("past.nobody" if game.finished else "past.unfinished")
    elif game.winner == game.seat:
        result = say("past.won.you")
    else:
        result = say("past.won.other", name=names[game.winner])
    if accuracy is not None:
        result += f", {say('past.accuracy', accuracy=accuracy)}"
    return f"{game.when:%Y-%m-%d %H:%M}, {', '.join(names)}: {result}"
