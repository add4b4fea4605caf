"""Turns one played game into readings: whole numbers whose sums give every figure."""

from collections.abc import Iterator
from math import lcm

from rulekit.analysis.study.accounts import Account
from rulekit.analysis.study.plan import Plan
from rulekit.api import Game, program_for, rulebook_of
from rulekit.model.layout import Layout, seat_name
from rulekit.runtime.table import Outcome, Table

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


def outcome_of(table: Table | Account) -> str:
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
        self.actions = list(program.action_names)
        self.pieces = list(dict.fromkeys(name for names in self._kinds for name in names))

    def read(self, account: Account) -> Readings:
        outcome, reached = account.outcome, outcome_of(account)
        winners = outcome.winners if outcome else ()
        wins = [self._whole // len(winners) if n in winners else 0 for n in range(len(self.seats))]
        readings: Readings = {("outcome", name): (int(name == reached), 1) for name in OUTCOMES}
        readings["shared", ""] = (int(len(winners) > 1), 1)
        readings.update(self._wins(account, wins))
        readings.update(self._moves(account))
        for name in (*self.endings, UNNAMED_ENDING):
            readings["ending", name] = (int(outcome is not None and name == ending_of(outcome)), 1)
        if outcome:
            readings["length", ""] = (account.move_count, 1)
            readings.update(self._scores(account, outcome))
        if len(account.leaders) == 1:
            readings["leader", ""] = (wins[account.leaders[0]], self._whole)
        if winners and len(wins) > 1:
            readings.update(self._holdings(account, wins))
        return readings

    def _wins(self, account: Account, wins: list[int]) -> _Found:
        """A share counts only the games that somebody won, so its fair value is known."""
        groups = [("seat", name, [win]) for name, win in zip(self.seats, wins, strict=True)]
        for bot in self._bots:
            own = [win for spec, win in zip(account.seats, wins, strict=True) if spec == bot]
            groups.append(("bot", bot, own))
        for kind, name, own in groups:
            reading = sum(own), self._whole * len(own)
            yield (kind, name), reading
            if any(wins):
                yield (f"{kind} share", name), reading

    def _moves(self, account: Account) -> _Found:
        if moves := account.move_count:
            yield ("choices", ""), (account.choices, moves)
            yield ("forced", ""), (account.forced, moves)
        for action, times in zip(self.actions, account.actions, strict=True):
            yield ("action", action), (times, 1)

    def _scores(self, account: Account, outcome: Outcome) -> _Found:
        scores, seats = outcome.scores, len(self.seats)
        if not self.rows:
            return
        yield ("score", ""), (sum(scores), len(scores))
        yield ("spread", ""), (max(scores) - min(scores), 1)
        for name, score in zip(self.seats, scores, strict=True):
            yield ("seat score", name), (score, 1)
        for row, name in enumerate(self.rows):
            points = account.points[row * seats : (row + 1) * seats]
            yield ("row", name), (sum(points), len(points))
            yield ("row used", name), (int(any(points)), 1)
            if winners := outcome.winners:
                yield ("winner row", name), (sum(points[seat] for seat in winners), len(winners))

    def _holdings(self, account: Account, wins: list[int]) -> _Found:
        """How those who hold the most of a kind fare, in games where not all hold as many."""
        held: dict[str, list[int]] = {}
        box = self._program.box
        for piece, place in enumerate(account.where):
            holder = box.place_owners[place]
            if holder is None and box.goes_to_top_piece[place]:
                holder = box.own_owners[piece]
            if holder is not None:
                for kind in self._kinds[piece]:
                    if kind not in held:
                        held[kind] = [0] * len(wins)
                    held[kind][holder] += 1
        for kind, counts in held.items():
            most = max(counts)
            if most > min(counts):
                theirs = [win for win, count in zip(wins, counts, strict=True) if count == most]
                # Equal weight for each game, however many tie for the most.
                yield ("piece", kind), (sum(theirs) * self._whole // len(theirs), self._whole**2)
