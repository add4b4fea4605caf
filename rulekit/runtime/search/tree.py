"""What the search has learnt about each position and its moves, in lists by their numbers."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from rulekit.native.dialect import Record
from rulekit.runtime.hashes import random_below
from rulekit.runtime.search.sides import outright_winners
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word

NONE = -1
ROOT = 0
# In units of the spread of a position's worths, since an estimate may move them very little.
_CURIOSITY = 1.1
_LEAST_SPREAD = 0.002
# A made-up squared deviation, which keeps a few equal worths from ending all doubt.
_FIRST_DOUBT = 0.002
_LOGARITHMS = [math.log(max(number, 1)) for number in range(1024)]
_LOG_2 = math.log(2)


class Tree(Record):
    """A node is a position as its seat sees it, and an edge is a move that was tried there.

    An option is a move that is legal in the present sample. A node whose options stay the same
    keeps them. A proof says how the game ends with best play, and after how many moves in all.
    """

    ROOM: ClassVar[int] = 1 << 28
    # An open-addressed table from the keys of nodes and edges to their numbers.
    keys: list[int]
    numbers: list[int]
    entries: int

    seats: list[int]
    visits: list[int]
    totals: list[float]
    squares: list[float]
    proofs: list[int]
    first_options: list[int]
    option_counts: list[int]

    option_keys: list[int]
    option_edges: list[int]
    option_answers: list[int]
    answers: list[Word]

    # A move is `offered` in some of the samples, and a try that breaks a rule is no visit.
    offered: list[int]
    tries: list[int]
    edge_visits: list[int]
    edge_totals: list[float]
    edge_proofs: list[int]

    proof_worths: list[float]
    # The side that wins outright, as a mask of seats.
    proof_winners: list[int]
    proof_lengths: list[int]

    def __init__(self) -> None:
        fields: dict[str, Any] = vars(self)
        fields.update({name: [] for name in Tree.__annotations__ if name != "ROOM"})
        self.keys, self.numbers, self.entries = [0] * 256, [NONE] * 256, 0

    def restore(self, other: Self) -> None:
        vars(self).update({k: v[:] if isinstance(v, list) else v for k, v in vars(other).items()})


def _slot(tree: Tree, key: int) -> int:
    mask = len(tree.keys) - 1
    slot = key & mask
    while tree.numbers[slot] != NONE and tree.keys[slot] != key:
        slot = slot + 1 & mask
    return slot


def look_up(tree: Tree, key: int) -> int:
    return tree.numbers[_slot(tree, key)]


def _enter(tree: Tree, key: int, number: int) -> None:
    tree.entries += 1
    if 2 * tree.entries > len(tree.keys):
        _widen(tree)
    slot = _slot(tree, key)
    tree.keys[slot], tree.numbers[slot] = key, number


def _widen(tree: Tree) -> None:
    keys, numbers = list(tree.keys), list(tree.numbers)
    tree.keys[:] = [0] * (4 * len(keys))
    tree.numbers[:] = [NONE] * (4 * len(keys))
    for at, number in enumerate(numbers):
        if number != NONE:
            slot = _slot(tree, keys[at])
            tree.keys[slot], tree.numbers[slot] = keys[at], number


def add_node(tree: Tree, key: int, seat: int) -> None:
    _enter(tree, key, len(tree.seats))
    tree.seats.append(seat)
    tree.visits.append(0)
    tree.totals.append(0.0)
    tree.squares.append(0.0)
    tree.proofs.append(NONE)
    tree.first_options.append(NONE)
    tree.option_counts.append(0)


def add_option(tree: Tree, key: int, answer: Sequence[Word]) -> None:
    tree.option_keys.append(key)
    tree.option_edges.append(look_up(tree, key))
    tree.option_answers.append(len(tree.answers))
    tree.answers.append(len(answer))
    tree.answers.extend(answer)


def drop_options(tree: Tree, first: int) -> None:
    if first < len(tree.option_keys):
        del tree.answers[tree.option_answers[first] :]
        del tree.option_keys[first:]
        del tree.option_edges[first:]
        del tree.option_answers[first:]


def _add_edge(tree: Tree, option: int, offered: int) -> None:
    tree.option_edges[option] = len(tree.tries)
    _enter(tree, tree.option_keys[option], len(tree.tries))
    tree.offered.append(offered)
    tree.tries.append(0)
    tree.edge_visits.append(0)
    tree.edge_totals.append(0.0)
    tree.edge_proofs.append(NONE)


def _logarithm(number: int) -> float:
    if number < 1024:
        return _LOGARITHMS[number]
    halvings = number.bit_length() - 10
    return _LOGARITHMS[number >> halvings] + halvings * _LOG_2


def proven_worth(t: Table, tree: Tree, proof: int, seat: int) -> float:
    return tree.proof_worths[proof * t.box.players + seat]


def _mean(tree: Tree, edge: int) -> float:
    return tree.edge_totals[edge] / max(tree.edge_visits[edge], 1)


def select(t: Table, tree: Tree, node: int, first: int, count: int) -> int:
    """An untried option, or else the one with the highest upper confidence bound."""
    visits = max(tree.visits[node], 1)
    deviations = max(tree.squares[node] - tree.totals[node] * tree.totals[node] / visits, 0.0)
    reach = _CURIOSITY * max(math.sqrt((deviations + _FIRST_DOUBT) / visits), _LEAST_SPREAD)
    best, highest, untried = first, -1.0, 0
    for option in range(first, first + count):
        edge = tree.option_edges[option]
        if edge == NONE:
            untried += 1
            continue
        tree.offered[edge] += 1
        if tree.edge_proofs[edge] != NONE:
            bound = proven_worth(t, tree, tree.edge_proofs[edge], tree.seats[node])
        else:
            doubt = math.sqrt(_logarithm(tree.offered[edge]) / tree.tries[edge])
            bound = _mean(tree, edge) + reach * doubt
        if bound > highest:
            best, highest = option, bound
    if untried > 0:
        skipped = random_below(t, untried)
        best = first
        while tree.option_edges[best] != NONE or skipped > 0:
            skipped -= tree.option_edges[best] == NONE
            best += 1
        _add_edge(tree, best, visits)
    tree.tries[tree.option_edges[best]] += 1
    return best


def learn(tree: Tree, node: int, edge: int, worth: float) -> None:
    tree.edge_visits[edge] += 1
    tree.edge_totals[edge] += worth
    tree.visits[node] += 1
    tree.totals[node] += worth
    tree.squares[node] += worth * worth


def add_proof(t: Table, tree: Tree, worths: Sequence[float]) -> int:
    tree.proof_worths.extend(worths)
    tree.proof_winners.append(outright_winners(t))
    tree.proof_lengths.append(t.move_count)
    return len(tree.proof_lengths) - 1


def prove(t: Table, tree: Tree, node: int, edge: int, proof: int) -> None:
    """Settles a move, and the position too if the move wins or no other is left in doubt."""
    tree.edge_proofs[edge] = proof
    seat, first = tree.seats[node], tree.first_options[node]
    if tree.proof_winners[proof] >> seat & 1 == 1:
        tree.proofs[node] = proof
        return
    if first == NONE:
        return
    for option in range(first, first + tree.option_counts[node]):
        other = tree.option_edges[option]
        if other == NONE or tree.edge_proofs[other] == NONE:
            return
        rival = tree.edge_proofs[other]
        gain = proven_worth(t, tree, rival, seat) - proven_worth(t, tree, proof, seat)
        # Of equal ends the latest, which leaves a rival most room to go wrong.
        if gain > 0 or (gain == 0 and tree.proof_lengths[rival] > tree.proof_lengths[proof]):
            proof = rival
    tree.proofs[node] = proof


def best_option(t: Table, tree: Tree) -> int:
    """The root's move to play, or NONE if every try broke a rule."""
    favourite, best, highest = NONE, NONE, -1.0
    for option in range(tree.option_counts[ROOT]):
        edge = tree.option_edges[option]
        if edge == NONE or tree.edge_visits[edge] == 0:
            continue
        proof = tree.edge_proofs[edge]
        if proof == NONE:
            favourite = option if _is_ahead(tree, edge, favourite) else favourite
        elif proof == tree.proofs[ROOT]:
            return option
        elif proven_worth(t, tree, proof, tree.seats[ROOT]) > highest:
            best, highest = option, proven_worth(t, tree, proof, tree.seats[ROOT])
    if favourite != NONE and _mean(tree, tree.option_edges[favourite]) >= highest:
        return favourite
    return best


def _is_ahead(tree: Tree, edge: int, option: int) -> bool:
    if option == NONE:
        return True
    other = tree.option_edges[option]
    lead = tree.edge_visits[edge] - tree.edge_visits[other]
    return lead > 0 or (lead == 0 and tree.edge_totals[edge] > tree.edge_totals[other])


def is_decided(tree: Tree, iterations_left: int) -> bool:
    """Whether the rest of the search could not make another move the most visited."""
    most, second = -1, -1
    for option in range(tree.option_counts[ROOT]):
        edge = tree.option_edges[option]
        if edge != NONE and tree.edge_proofs[edge] == NONE:
            second = max(second, min(most, tree.edge_visits[edge]))
            most = max(most, tree.edge_visits[edge])
    return second >= 0 and most - second > iterations_left
