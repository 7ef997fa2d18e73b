"""Sentences about a game, from one client's point of view, for screens and the line mode."""

from ddd_tui.bus.view import Turn, View
from ddd_tui.engine import Colour, Place, Start
from ddd_tui.engine.notation import quoted
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.text.lineup import is_stand_in, translated_name
from ddd_tui.text.translator import Translator


class Narrator:
    """Describes a view. It says "you" only to a client with one seat, and otherwise uses names."""

    def __init__(self, say: Translator, view: View, seats: frozenset[int]) -> None:
        self.say = say
        self.view = view
        self.you = next(iter(seats)) if len(seats) == 1 else None

    def name(self, seat: int | None) -> str:
        if seat is None:
            return self.say("name.neutral")
        seating = self.view.position.seating
        if seat >= seating.players:
            return self.say("name.phantom", colour=seating.sides[seat][0])
        players = self.view.players
        name = translated_name(self.say, players[seat], seat)
        if name and players[: seating.players].count(players[seat]) > 1:  # as in an arena
            name = f"{seat + 1}. {name}"
        return quoted(name) or self.say("name.player", number=seat + 1)

    def short_name(self, seat: int | None) -> str:
        """A name for a list that also shows colours. The reader is "You" if they chose none."""
        name = self.name(seat)
        if seat is not None and seat >= self.view.position.seating.players:
            return self.say("name.phantom_short")
        if seat is None or seat != self.you:
            return name
        unnamed = name == self.say("name.player", number=seat + 1) or is_stand_in(name)
        return self.say("name.you") if unnamed else name

    def about(self, seat: int | None, key: str, /, **facts: object) -> str:
        """The message `key.you` for the reader's own seat, and `key.other` for anyone else's."""
        person = "you" if seat is not None and seat == self.you else "other"
        return self.say(f"{key}.{person}", name=self.name(seat), **facts)

    def wins(self, outcome: Outcome) -> bool:
        """Whether a placement wins the game: it does not for a seat that has forfeited."""
        return outcome.winner not in (None, *self.view.forfeits) and not self.view.called_off

    def effect(self, outcome: Outcome) -> str:
        """What a placement does, in a few words."""
        assert isinstance(outcome.move, Place)
        if outcome.home is None:
            return self.say("effect.leads", colour=outcome.move.lead.colour, count=outcome.to_go)
        if self.wins(outcome):
            return self.about(outcome.winner, "effect.wins", colour=outcome.home)
        return self.say(f"effect.place_{outcome.place}", colour=outcome.home)

    def brief_effect(self, outcome: Outcome) -> str:
        """A shorter `effect`, for a narrow space."""
        if outcome.home is None:
            return self.say("effect.to_go", count=outcome.to_go)
        if self.wins(outcome):
            return self.about(outcome.winner, "effect.winner")
        return self.say("effect.home", colour=outcome.home)

    def aftermath(self, outcome: Outcome) -> str:
        """A sentence on the state in which a placement leaves the board."""
        assert isinstance(outcome.move, Place)
        lane = outcome.move.lane
        if outcome.home:
            return self.say("after.closes", lane=lane)
        sentences = [self._freed(outcome.freed)]
        if outcome.to_go == 1:
            sentences.append(self.say("after.near", lane=lane, number=outcome.move.lead.number))
        return " ".join(sentences)

    def turn(self, turn: Turn) -> str:
        """A completed turn in words."""
        outcome, move = turn.outcome, turn.outcome.move
        if isinstance(move, Start):
            return self.say(
                "told.start", colour=turn.colour, number=move.die.number, lane=move.lane
            )
        if not isinstance(move, Place):
            return self.about(turn.seat, "told.pass")
        if outcome.home is None:
            key = "told.forced" if turn.forced else "told.placed"
            return self.about(turn.seat, key, lane=move.lane, count=outcome.to_go)
        home = self.say(f"told.place_{outcome.place}", colour=outcome.home)
        return f"{self.gift(turn)} {home}".strip()

    def turn_to_copy(self, turn: Turn) -> str:
        """The turn with all that is needed to make it on a real board."""
        outcome, move = turn.outcome, turn.outcome.move
        if not isinstance(move, Place):
            return self.turn(turn)
        if outcome.home:
            return f"{self.turn(turn)} {self.aftermath(outcome)}"
        leads = self.say("told.leads", colour=move.lead.colour, number=move.lead.number)
        return f"{self.turn(turn)} {leads} {self._freed(outcome.freed)}"

    def gift(self, turn: Turn) -> str:
        """Explains a forced move that brought a rival home, which would look like a bug."""
        move = turn.outcome.move
        if not (turn.forced and turn.outcome.gift and isinstance(move, Place)):
            return ""
        return self.about(turn.seat, "told.gift", number=move.match.number, lane=move.lane)

    def verdict(self) -> str:
        """Who has forfeited, and who has won or why nobody has yet. Empty if it is all open."""
        view, position = self.view, self.view.position
        if view.winner is not None:
            result = self.about(view.winner, "verdict.wins")
        elif view.called_off:
            result = self.say("verdict.called_off")
        elif position.finished:
            result = self.say("verdict.no_winner" if view.forfeits else "verdict.nobody")
        else:
            result = self.say("verdict.open") if position.places and not view.forfeits else ""
        return f"{self.forfeited(view.forfeits)} {result}".strip()

    def forfeited(self, seats: frozenset[int]) -> str:
        return " ".join(self.about(seat, "verdict.forfeited") for seat in sorted(seats))

    def score(self) -> str:
        """How the match stands. Empty for a single game."""
        match = self.view.match
        if match.target == 1:
            return ""
        if match.champion is not None:
            return self.about(match.champion, "match.won")
        return self.say("match.target", count=match.target)

    def _freed(self, colours: tuple[Colour, ...]) -> str:
        if len(set(colours)) == 1:
            return self.say("after.freed", colour=colours[0], count=len(colours))
        return self.say("after.freed_mixed", first=colours[0], second=colours[1])
