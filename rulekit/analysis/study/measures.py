"""Turns one played game into readings: whole numbers whose sums give every figure."""

from collections.abc import Iterator
from math import lcm

from rulekit.analysis.study.plan import Plan
from rulekit.analysis.study.trial_match import Match
from rulekit.api import Game, program_for, rulebook_of
from rulekit.engine import driver
from rulekit.engine.table import Outcome, Table
from rulekit.model.functions import Fault
from rulekit.model.layout import Layout, seat_name

OUTCOMES = ("won", "drawn", "lost by all", "unfinished")
# The ending of a game whose turns ran out, where the rules name none for that.
UNNAMED_ENDING = "(turns ran out)"
_MOST_LABELS = 60

# A kind of figure, and the seat, bot, row, ending, action or piece that it is about, if any.
Measure = tuple[str, str]
# A figure is the sum of a measure's amounts over the sum of its weights. A game to which a
# measure does not apply gives it no reading.
Reading = tuple[int, int]
Readings = dict[Measure, Reading]
_Found = Iterator[tuple[Measure, Reading]]


def outcome_of(table: Table) -> str:
    if table.outcome is None:
        return "unfinished"
    return "won" if table.outcome.winners else "drawn" if table.outcome.draw else "lost by all"


def ending_of(outcome: Outcome) -> str:
    return outcome.ending or UNNAMED_ENDING


def _kinds(layout: Layout) -> list[tuple[str, ...]]:
    """For each piece its type, and its label too if that sorts the type into a few groups."""
    kinds: list[tuple[str, ...]] = [()] * len(layout.pieces)
    for name, kind in layout.piece_types.items():
        labelled = (
            not kind.sides and 1 < len({layout.labels[n] for n in kind.pieces}) <= _MOST_LABELS
        )
        for piece in kind.pieces:
            kinds[piece] = (name, f"{name} {layout.labels[piece]}") if labelled else (name,)
    return kinds


class Gauge:
    """Reads the games of one side. Its lists name what can be measured, in the rules' order."""

    def __init__(self, plan: Plan, game: Game) -> None:
        self._program = program = program_for(game, plan.players)
        self._bots = plan.bots
        self._kinds = _kinds(program.layout)
        # A win is this many parts, so that any number of winners can share it exactly.
        self._whole = lcm(*range(1, plan.players + 1))
        self.seats = [seat_name(seat) for seat in range(plan.players)]
        self.rows = list(program.scoring)
        self.endings = [entry.key.text for entry in rulebook_of(game).rules.mapping("end")]
        offered = (offer.action for ask in program.asks for offer in ask.offers)
        self.actions = list(dict.fromkeys(offered))
        self.pieces = list(dict.fromkeys(name for names in self._kinds for name in names))

    def read(self, match: Match) -> Readings:
        table = match.table
        outcome, reached = table.outcome, outcome_of(table)
        winners = outcome.winners if outcome else ()
        wins = [self._whole // len(winners) if n in winners else 0 for n in range(len(self.seats))]
        readings: Readings = {("outcome", name): (int(name == reached), 1) for name in OUTCOMES}
        readings["shared", ""] = (int(len(winners) > 1), 1)
        readings.update(self._wins(match, wins))
        readings.update(self._moves(match))
        for name in (*self.endings, UNNAMED_ENDING):
            readings["ending", name] = (int(outcome is not None and name == ending_of(outcome)), 1)
        try:
            if outcome:
                readings["length", ""] = (table.move_count, 1)
                readings.update(self._scores(table, outcome))
            if winners and len(wins) > 1:
                readings.update(self._leader(match.halfway, wins))
                readings.update(self._holdings(table, wins))
        except Fault as fault:
            raise driver.rule_error(fault, self._program.span) from None
        return readings

    def _wins(self, match: Match, wins: list[int]) -> _Found:
        """A share counts only the games that somebody won, so its fair value is known."""
        groups = [("seat", name, [win]) for name, win in zip(self.seats, wins, strict=True)]
        for bot in self._bots:
            own = [win for spec, win in zip(match.seats, wins, strict=True) if spec == bot]
            groups.append(("bot", bot, own))
        for kind, name, own in groups:
            reading = sum(own), self._whole * len(own)
            yield (kind, name), reading
            if any(wins):
                yield (f"{kind} share", name), reading

    def _moves(self, match: Match) -> _Found:
        if moves := match.table.move_count:
            yield ("choices", ""), (match.choices, moves)
            yield ("forced", ""), (match.forced, moves)
        for action in self.actions:
            yield ("action", action), (match.actions.get(action, 0), 1)

    def _scores(self, table: Table, outcome: Outcome) -> _Found:
        scores, seats = outcome.scores, range(len(self.seats))
        if not self.rows:
            return
        yield ("score", ""), (sum(scores), len(scores))
        yield ("spread", ""), (max(scores) - min(scores), 1)
        for name, score in zip(self.seats, scores, strict=True):
            yield ("seat score", name), (score, 1)
        for name, row in self._program.scoring.items():
            table.refuel()
            points = [row(table, seat) for seat in seats]
            yield ("row", name), (sum(points), len(points))
            yield ("row used", name), (int(any(points)), 1)
            if winners := outcome.winners:
                yield ("winner row", name), (sum(points[seat] for seat in winners), len(winners))

    def _leader(self, halfway: Table, wins: list[int]) -> _Found:
        standing = self._program.score if self.rows else self._program.estimate
        standings = {}
        for seat in halfway.players:
            halfway.refuel()
            standings[seat] = standing(halfway, seat)
        best = max(standings.values(), default=0)
        leaders = [seat for seat, value in standings.items() if value == best]
        if len(leaders) == 1:
            yield ("leader", ""), (wins[leaders[0]], self._whole)

    def _holdings(self, table: Table, wins: list[int]) -> _Found:
        """How those who hold the most of a kind fare, in games where not all hold as many."""
        held: dict[str, list[int]] = {}
        layout = table.layout
        for place, pieces in zip(layout.places, table.at, strict=True):
            if place.owner is None and place.position is None:
                continue
            for piece in pieces:
                holder = layout.own_owners[piece] if place.owner is None else place.owner
                for kind in self._kinds[piece] if holder is not None else ():
                    held.setdefault(kind, [0] * len(wins))[holder or 0] += 1
        for kind, counts in held.items():
            most = max(counts)
            if most > min(counts):
                theirs = [win for win, count in zip(wins, counts, strict=True) if count == most]
                # Equal weight for each game, however many tie for the most.
                yield ("piece", kind), (sum(theirs) * self._whole // len(theirs), self._whole**2)
