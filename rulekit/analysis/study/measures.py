"""Turns one played game into readings: whole numbers whose sums give every figure."""

from collections.abc import Iterator
from math import lcm

from rulekit.analysis.study.accounts import Account
from rulekit.analysis.study.partners import is_cooperative, parties_of
from rulekit.analysis.study.piece_kinds import chosen_kinds, held_kinds
from rulekit.analysis.study.plan import Plan
from rulekit.api import Game, program_for, rulebook_of
from rulekit.model.layout import seat_name
from rulekit.runtime.table import Outcome, Table

OUTCOMES = ("won", "drawn", "lost by all", "unfinished")
# The ending of a game whose turns ran out, where the rules name none for that.
UNNAMED_ENDING = "(turns ran out)"

# A kind of figure, and the seat, team, bot, row, ending, action or piece that it is about, if any.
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


class Gauge:
    """Reads the games of one side. Its lists name what can be measured, in the rules' order."""

    def __init__(self, plan: Plan, game: Game) -> None:
        self._program = program = program_for(game, plan.players)
        self._bots = plan.bots
        self.layout = program.layout
        self._kinds, self._labels = held_kinds(self.layout), chosen_kinds(self.layout)
        self._unchosen = {("chosen", name): (0, 1) for name in self._labels}
        # A win is this many parts, so that any number of winners can share it exactly.
        self.whole = lcm(*range(1, plan.players + 1))
        self.is_cooperative = is_cooperative(rulebook_of(game).checked(plan.players).rules)
        self.has_decisions = any(
            len(tier) > 1 or tier[0].action.first for ask in program.asks for tier in ask.tiers
        )
        self.teams = [team.name for team in program.teams]
        self.seats = [seat_name(seat) for seat in range(plan.players)]
        self.rows = list(program.scoring)
        self.endings = [entry.key.text for entry in rulebook_of(game).rules.mapping("end")]
        self.actions = list(program.action_names)
        self.pieces = list(dict.fromkeys(name for names in self._kinds for name in names))

    def read(self, account: Account) -> Readings:
        outcome, reached = account.outcome, outcome_of(account)
        winners = outcome.winners if outcome else ()
        wins = [self.whole // len(winners) if n in winners else 0 for n in range(len(self.seats))]
        readings: Readings = {("outcome", name): (int(name == reached), 1) for name in OUTCOMES}
        readings["shared", ""] = (int(len(winners) > 1), 1)
        readings.update(self._wins(account, wins))
        readings.update(self._moves(account))
        readings.update(self._unchosen)
        readings.update(self._picks(account))
        for name in (*self.endings, UNNAMED_ENDING):
            readings["ending", name] = (int(outcome is not None and name == ending_of(outcome)), 1)
        if outcome:
            readings["length", ""] = (account.move_count, 1)
            readings.update(self._scores(account, outcome))
        if self.teams:
            readings.update(self._teams(account))
        elif len(account.leaders) == 1:
            readings["leader", ""] = (wins[account.leaders[0]], self.whole)
        if winners and len(wins) > 1:
            readings.update(self._holdings(account, wins))
        return readings

    def _parties(self, account: Account) -> list[tuple[int, int]]:
        """Each party, and its parts of the win. It has won if any of its members has."""
        players = len(self.seats)
        is_one = self.is_cooperative and not self.teams
        parties = parties_of([(1 << players) - 1] if is_one else account.teams, players)
        winners = sum(1 << seat for seat in account.outcome.winners) if account.outcome else 0
        winning = sum(bool(party & winners) for party in parties)
        return [(party, self.whole // winning if party & winners else 0) for party in parties]

    def party_wins(self, account: Account) -> list[int]:
        """For each seat, the parts of the win that go to its party."""
        parties = self._parties(account)
        return [won for seat in range(len(self.seats)) for mask, won in parties if mask >> seat & 1]

    def _wins(self, account: Account, wins: list[int]) -> _Found:
        """A share is of the places among the winners, so its fair value is known.

        Split wins would not do: a side of two gets more of them for each seat than one of three.
        """
        groups = [("seat", name, [win]) for name, win in zip(self.seats, wins, strict=True)]
        for bot in self._bots:
            own = [win for spec, win in zip(account.seats, wins, strict=True) if spec == bot]
            groups.append(("bot", bot, own))
        winners = len(wins) - wins.count(0)
        yield ("winners", ""), (winners, len(wins))
        for kind, name, own in groups:
            yield (kind, name), (sum(own), self.whole * len(own))
            among = len(own) - own.count(0)
            yield (f"{kind} among", name), (among, len(own))
            if winners:
                yield (f"{kind} share", name), (among, winners * len(own))

    def _teams(self, account: Account) -> _Found:
        parties = self._parties(account)
        present, winning = (sum(map(bool, column)) for column in zip(*parties, strict=True))
        for name, (members, won) in zip(self.teams, parties, strict=False):
            yield ("team", name), (won, self.whole)
            if members and winning:
                yield ("team share", name), (int(won > 0), winning)
                # A rule may make more parties in one game than in another.
                yield ("team fair", name), (winning * self.whole // present, winning * self.whole)
        leaders = sum(1 << seat for seat in account.leaders)
        leading = [won for members, won in parties if members & leaders]
        if len(leading) == 1 and present > 1:
            yield ("leader", ""), (leading[0], self.whole)

    def _picks(self, account: Account) -> _Found:
        moves: dict[str, list[int]] = {}
        for piece, move in zip(account.picks[::2], account.picks[1::2], strict=True):
            moves.setdefault(self._labels[piece], []).append(move)
        for name, numbers in moves.items():
            yield ("chosen", name), (len(numbers), 1)
            yield ("chosen at", name), (sum(numbers), len(numbers))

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
        box, whole, winners = self._program.box, self.whole, len(wins) - wins.count(0)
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
                yield ("piece", kind), (sum(theirs) * whole // len(theirs), whole**2)
                among = (len(theirs) - theirs.count(0)) * whole // len(theirs)
                yield ("piece share", kind), (among, whole * winners)
