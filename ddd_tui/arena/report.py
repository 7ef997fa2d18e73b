"""What the arena shows: a table, or JSON."""

from ddd_tui.arena.standings import BotStanding, Standings
from ddd_tui.engine.notation import printable
from ddd_tui.text import Translator
from ddd_tui.text.summary import percent

_COLUMNS = ("wins", "share", "interval", "median", "longest")


def facts(standings: Standings) -> dict[str, object]:
    seats = [seat._asdict() for seat in standings.seats]
    for seat, skill in zip(seats, standings.skills, strict=False):
        seat.update(skill._asdict())
    for seat, grade in zip(seats, standings.grades, strict=False):
        seat.update(accuracy=grade.accuracy, mistakes=[each._asdict() for each in grade.mistakes])
    return {
        "games": standings.games,
        "seconds": round(standings.seconds, 3),
        "seed": standings.contest.seed,
        "undecided": standings.undecided,
        "seats": seats,
    }


def table(standings: Standings, say: Translator) -> str:
    """The standings as text. A bot's name comes last, since a command can be of any length."""
    seats = standings.seats
    rows = [[say(f"arena.{column}") for column in _COLUMNS], *(_cells(seat) for seat in seats)]
    if skills := standings.skills:
        rows[0] += say("arena.skill"), say("arena.interval")
        for row, (share, low, high) in zip(rows[1:], skills, strict=True):
            row += f"{share:.2%}", f"{low:.2%} - {high:.2%}"
    if grades := standings.grades:
        rows[0].append(say("review.accuracy"))
        for row, grade in zip(rows[1:], grades, strict=True):
            row.append("-" if grade.accuracy is None else f"{grade.accuracy:.1f}")
    names = [say("arena.bot"), *(printable(seat.bot) for seat in seats)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([*map(str.rjust, row, widths), name])
        for row, name in zip(rows, names, strict=True)
    ]
    seconds, seed = f"{standings.seconds:.1f}", standings.contest.seed
    lines += ["", say("arena.played", count=standings.games, seconds=seconds, seed=seed)]
    if standings.undecided:
        lines.append(say("arena.undecided", count=standings.undecided))
    for number, grade in enumerate(standings.grades, start=1):
        lines += ["", say("arena.mistakes", bot=names[number], number=number)] * bool(
            grade.mistakes
        )
        for position, played, best, loss in grade.mistakes:
            lines.append(say("arena.mistake", played=played, best=best, loss=percent(say, loss)))
            lines.append(f"  ddd-tui analyse {position}")
    return "\n".join(lines)


def _cells(seat: BotStanding) -> list[str]:
    return [
        str(seat.wins),
        f"{seat.share:.1%}",
        f"{seat.low:.1%} - {seat.high:.1%}",
        f"{seat.ms_median:.2f}",
        f"{seat.ms_max:.2f}",
    ]
