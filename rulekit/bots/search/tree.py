"""What the search has learnt about each position and its moves."""

from collections.abc import Iterable
from math import log, sqrt
from random import Random
from typing import NamedTuple

from rulekit.bots.search.judging import Worths
from rulekit.model.program import Answer
from rulekit.model.types import Value

# In units of the spread of a position's worths, since an estimate may move them very little.
_CURIOSITY = 1.1
_LEAST_SPREAD = 0.002
# A made-up squared deviation, which keeps a few equal worths from ending all doubt.
_FIRST_DOUBT = 0.002


class Proof(NamedTuple):
    """How the game ends with best play, and after how many moves in all."""

    worths: Worths
    winners: tuple[int, ...]
    move_count: int


class Edge:
    """A move. It is `offered` in some of the samples, and a try that breaks a rule is no visit."""

    __slots__ = ("offered", "proof", "total", "tries", "visits")

    def __init__(self) -> None:
        self.offered = self.tries = self.visits = 0
        self.total = 0.0
        self.proof: Proof | None = None

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else 0.0


class Node:
    """A position as `seat` sees it. Without secrets its `answers` are listed only once."""

    __slots__ = ("answers", "edges", "proof", "seat", "squares", "total", "visits")

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.edges: dict[Value, Edge] = {}
        self.answers: dict[Value, Answer] | None = None
        self.proof: Proof | None = None
        self.visits = 0
        self.total = self.squares = 0.0

    def select(self, keys: Iterable[Value], random: Random) -> Value:
        """An untried move, or else the one with the highest upper confidence bound."""
        edges, untried = self.edges, []
        best, highest = None, -1.0
        reach = _CURIOSITY * self._spread()
        for key in keys:
            edge = edges.get(key)
            if edge is None:
                untried.append(key)
                continue
            edge.offered += 1
            if edge.proof:
                bound = edge.proof.worths[self.seat]
            else:
                bound = edge.mean + reach * sqrt(log(edge.offered) / edge.tries)
            if bound > highest:
                best, highest = key, bound
        if untried:
            best = random.choice(untried)
            edges[best] = Edge()
            edges[best].offered = max(1, self.visits)
        edges[best].tries += 1
        return best

    def _spread(self) -> float:
        visits = self.visits or 1
        deviations = max(self.squares - self.total * self.total / visits, 0)
        return max(sqrt((deviations + _FIRST_DOUBT) / visits), _LEAST_SPREAD)

    def learn(self, edge: Edge, worths: Worths) -> None:
        worth = worths[self.seat]
        edge.visits += 1
        edge.total += worth
        self.visits += 1
        self.total += worth
        self.squares += worth * worth

    def prove(self, edge: Edge, proof: Proof) -> None:
        """Settles a move, and the position too if the move wins or no other is left in doubt."""
        edge.proof = proof
        if proof.winners == (self.seat,):
            self.proof = proof
            return
        proofs = [edge.proof for edge in self.edges.values() if edge.proof]
        if self.answers and len(proofs) == len(self.answers):
            # Of equal ends the latest, which leaves a rival most room to go wrong.
            self.proof = max(proofs, key=lambda end: (end.worths[self.seat], end.move_count))

    def best(self) -> Value:
        """The key of the move to play, or None if every try broke a rule."""
        edges = {key: edge for key, edge in self.edges.items() if edge.visits}
        if self.proof:
            return next(key for key, edge in edges.items() if edge.proof is self.proof)
        open_keys = [key for key, edge in edges.items() if not edge.proof]
        favourite = max(open_keys, key=lambda k: (edges[k].visits, edges[k].total), default=None)
        worths = {key: edge.proof.worths[self.seat] for key, edge in edges.items() if edge.proof}
        if favourite is not None:
            worths = {favourite: edges[favourite].mean, **worths}
        return max(worths, key=worths.__getitem__, default=None)

    def is_decided(self, iterations_left: float) -> bool:
        """Whether the rest of the search could not make another move the most visited."""
        visits = sorted([edge.visits for edge in self.edges.values() if not edge.proof])
        return len(visits) > 1 and visits[-1] - visits[-2] > iterations_left
