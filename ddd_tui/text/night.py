"""A club night in words, for the screen, the line mode and the host's commands alike."""

from math import ceil

from ddd_tui.bus.night_view import NightRow, NightStage, NightStandings, NightSummary
from ddd_tui.config.address import ServerAddress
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


def cells(row: NightRow) -> list[str]:
    accuracy = "-" if row.accuracy is None else str(shown(row.accuracy))
    return [f"{row.rank}.", row.name, *map(str, (row.points, row.games, row.wins)), accuracy]


def prizes(say: Translator, standings: NightStandings) -> list[str]:
    """None until the night is over."""
    if standings.night.stage is not NightStage.OVER:
        return []
    winners = [row for row in standings.rows if row.rank == 1 and row.points]
    lines = [say("night.winner", name=row.name, count=row.points) for row in winners]
    if (row := standings.most_accurate) and row.accuracy is not None:
        lines.append(say("night.most_accurate", name=row.name, accuracy=shown(row.accuracy)))
    return lines


def ways_in(say: Translator, address: ServerAddress) -> list[str]:
    """How players join, and how a projector shows it."""

    def ways(word: str) -> str:
        return "  ".join(filter(None, (address.command(word, terminal=True), address.link(word))))

    return [say("night.to_join", ways=ways("night")), say("night.to_show", ways=ways("standings"))]
