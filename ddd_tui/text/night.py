"""A club night in words, for the screen, the line mode and the host's commands alike."""

from math import ceil

from ddd_tui.bus.night_view import (
    PRIZE_GAMES,
    LastNightGame,
    NightRow,
    NightStage,
    NightStandings,
    NightStatus,
    NightSummary,
)
from ddd_tui.config.address import ServerAddress
from ddd_tui.engine import Position
from ddd_tui.text.advice import move_name
from ddd_tui.text.summary import percent
from ddd_tui.text.translator import Translator
from ddd_tui.training.figures import shown


def title(say: Translator, night: NightSummary) -> str:
    return night.name or say("night.title")


def countdown(seconds: float) -> str:
    """As `59:07`, or `1:59:07`."""
    minutes, seconds = divmod(max(ceil(seconds), 0), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def headline(say: Translator, night: NightSummary, seconds_left: float | None = None) -> str:
    """Its name, and how it stands. `seconds_left` is for a later moment than the summary's."""
    left = countdown(night.seconds_left if seconds_left is None else seconds_left)
    return say(f"night.is_{night.stage}", name=title(say, night), starts=night.starts, left=left)


def column_titles(say: Translator) -> list[str]:
    """For `cells`."""
    keys = ("leaders.name", "night.points", "leaders.games", "leaders.wins", "night.accuracy")
    return ["", *map(say, keys)]


def _in_tenths(say: Translator, accuracy: float) -> str:
    """In the standings it breaks ties and wins a prize, so whole numbers are too coarse."""
    whole, tenth = divmod(shown(10 * accuracy), 10)
    return say("night.tenths", whole=whole, tenth=tenth)


def cells(say: Translator, row: NightRow) -> list[str]:
    accuracy = "-" if row.accuracy is None else _in_tenths(say, row.accuracy)
    return [f"{row.rank}.", row.name, *map(str, (row.points, row.games, row.wins)), accuracy]


def prizes(say: Translator, standings: NightStandings) -> list[str]:
    """None until the night is over."""
    if standings.night.stage is not NightStage.OVER:
        return []
    winners = [row for row in standings.rows if row.rank == 1 and row.points]
    lines = [say("night.winner", name=row.name, count=row.points) for row in winners]
    if (row := standings.most_accurate) and row.accuracy is not None:
        accuracy = _in_tenths(say, row.accuracy)
        lines.append(
            say("night.most_accurate", name=row.name, accuracy=accuracy, games=PRIZE_GAMES)
        )
    return lines


def ways_in(say: Translator, address: ServerAddress) -> list[str]:
    """How players join, and how a projector shows it."""

    lines = []
    for key, word in (("night.to_join", "night"), ("night.to_show", "standings")):
        lines.append(say(key, command=address.command(word, terminal=True)))
        if link := address.link(word):
            lines.append(f"  {say('night.or_link', link=link)}")
    return lines


def status_line(say: Translator, status: NightStatus) -> str:
    return say(f"night_status.{status}")


def place_line(say: Translator, own: NightRow, night: NightSummary) -> str:
    return say("night.place", rank=own.rank, total=night.players, count=own.points)


def result_line(say: Translator, last: LastNightGame) -> str:
    """Of the player's last game, with its accuracy once it is graded."""
    key = "night.won" if last.points else "night.forfeited" if last.forfeited else "night.lost"
    result = say(key, count=last.points)
    if last.accuracy is None:
        return result
    return f"{result} {say('night.your_accuracy', accuracy=shown(last.accuracy))}"


def mistake_line(say: Translator, last: LastNightGame | None, position: Position | None) -> str:
    """Empty until the position in which it was made is known."""
    if not (last and last.mistake and position):
        clean = last and last.accuracy is not None and not last.mistake
        return say("night.no_mistake") if clean else ""
    turn, _, *moves, loss = last.mistake
    played, best = (move_name(say, position, move) for move in moves)
    return say(
        "debrief.mistake.you", number=turn, played=played, best=best, loss=percent(say, loss)
    )


def figures(say: Translator, row: NightRow) -> str:
    """All but a row's rank, name and points."""
    facts = [say("standings.games", count=row.games), say("standings.wins", count=row.wins)]
    if row.accuracy is not None:
        facts.append(say("standings.of_accuracy", accuracy=_in_tenths(say, row.accuracy)))
    return ", ".join(facts)


def points(say: Translator, row: NightRow) -> str:
    return say("standings.points", count=row.points)


def standings_lines(say: Translator, standings: NightStandings) -> list[str]:
    """For the line mode. No line begins with a number and a dot, as a choice does."""
    rows = (
        say("standings.row", rank=r.rank, name=r.name, points=points(say, r), rest=figures(say, r))
        for r in standings.rows
    )
    games = (say("standings.under_way", names=", ".join(game.names)) for game in standings.games)
    return [headline(say, standings.night), *rows, *games, *prizes(say, standings)]
