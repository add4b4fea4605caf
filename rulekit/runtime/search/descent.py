"""One search: each iteration walks down the tree in a sample, and learns from where it ends.

A sample may contradict earlier play, and so break a rule. That ends the call, with nothing learnt
from the iteration, and the caller simply calls again.
"""

from rulekit.native.dialect import load, save
from rulekit.runtime.asks import (
    WORK_AT_A_STRETCH,
    any_waiting,
    draw_pending,
    give_answer,
    list_pending,
)
from rulekit.runtime.hashes import firsts, mixed
from rulekit.runtime.samples import Doubts
from rulekit.runtime.search import tree as trees
from rulekit.runtime.search import worths as judging
from rulekit.runtime.search.keys import answer_key, position_key
from rulekit.runtime.search.sides import outright_winners
from rulekit.runtime.search.tree import NONE, ROOT, Tree
from rulekit.runtime.search.worlds import (
    SPARE_SNAPSHOT,
    Search,
    enter_sample,
    keep_known,
    take_root_answer,
)
from rulekit.runtime.search.worths import Judge
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word, skip, take1

_ITERATIONS_A_SAMPLE = 6
_ITERATIONS_BETWEEN_LOOKS = 16
_MOST_NODES = 200_000
_MOST_WORDS_KEPT = 2_000_000
_MOST_TRIED_FOR_A_WIN = 16
# Where an action has more moves than this, a node looks at only a few that are drawn.
_MOST_LISTED, _DRAWN_INSTEAD = 2_000, 32
_WORK_IN_AN_ITERATION = 200
_WORK_IN_A_CALL = 16 * WORK_AT_A_STRETCH


def plant(search: Search, tree: Tree) -> None:
    trees.add_node(tree, 0, search.seat)
    at = 0
    while at < len(search.moves):
        trees.add_option(tree, mixed(at + 1, 0), take1(search.moves, at))
        at = skip(search.moves, at, 1)
    tree.first_options[ROOT], tree.option_counts[ROOT] = 0, len(tree.option_keys)


def think(t: Table, doubts: Doubts, search: Search, tree: Tree, judge: Judge, until: int) -> int:
    """Searches for a while, up to this iteration. Gives how many are done, or -1 at the end."""
    keep_known(t, search)
    judge.work = 0
    while search.trials < judging.TRIALS and search.goal > 0:
        search.trials += 1
        _enter(t, doubts, search, judge, search.trials)
        judging.play_trial(t, judge)
    if not judge.usual_margins:
        judging.calibrate(t, judge)
    while search.iterations < min(until, search.goal) and not search.is_settled:
        if judge.work > _WORK_IN_A_CALL:
            break
        search.iterations += 1
        _iterate(t, doubts, search, tree, judge)
        looks = search.iterations % _ITERATIONS_BETWEEN_LOOKS == 0
        decided = looks and trees.is_decided(tree, search.goal - search.iterations)
        search.is_settled = decided or tree.proofs[ROOT] != NONE
    judge.best = trees.best_option(t, tree)
    return -1 if search.is_settled or search.iterations >= search.goal else search.iterations


def _enter(t: Table, doubts: Doubts, search: Search, judge: Judge, sample: int) -> None:
    if enter_sample(t, doubts, search, sample, search.trials + search.iterations):
        judging.take_start(t, judge)


def _iterate(t: Table, doubts: Doubts, search: Search, tree: Tree, judge: Judge) -> None:
    _enter(t, doubts, search, judge, search.iterations // _ITERATIONS_A_SAMPLE)
    judge.work += _WORK_IN_AN_ITERATION + t.box.pieces
    search.path.clear()
    search.proof = NONE
    option = trees.select(t, tree, ROOT, 0, tree.option_counts[ROOT])
    answer = take1(tree.answers, tree.option_answers[option])
    if not take_root_answer(t, doubts, search.seat, answer):
        return
    worths = _descend(t, search, tree, judge, tree.option_edges[option])
    proof = search.proof
    for at in range(len(search.path) - 3, -1, -3):
        node, edge = search.path[at], search.path[at + 1]
        trees.learn(tree, node, edge, worths[tree.seats[node]])
        if proof != NONE and search.path[at + 2] == 1:
            trees.prove(t, tree, node, edge, proof)
        proof = tree.proofs[node]


def _descend(t: Table, search: Search, tree: Tree, judge: Judge, edge: int) -> list[float]:
    """Carries out the table's answer, and goes on down from there."""
    # A lone player always wins, and wants the best score instead.
    provable = not t.box.has_secrets and t.box.players > 1
    node = ROOT
    while True:
        alone, seed = _moves_alone(t), t.seed
        t.work = 0
        give_answer(t, tree.seats[node])
        judge.work += t.work
        search.path.append(node)
        search.path.append(edge)
        search.path.append(1 if provable and alone and t.seed == seed else 0)
        if t.ask is None:
            worths = judging.worths_now(t, judge)
            search.proof = trees.add_proof(t, tree, worths) if search.path[-1] == 1 else NONE
            return worths
        seat = any_waiting(t) if t.program.is_race[t.ask] else t.waiting[0]
        key = position_key(t, seat)
        node = trees.look_up(tree, key)
        if node == NONE:
            if len(tree.seats) < _MOST_NODES:
                trees.add_node(tree, key, seat)
            return judging.worths_after_play(t, judge)
        if tree.proofs[node] == NONE:
            edge = _choose(t, tree, judge, node, key, provable)
        if tree.proofs[node] != NONE:
            search.proof = tree.proofs[node]
            first = search.proof * t.box.players
            return tree.proof_worths[first : first + t.box.players]


def _moves_alone(t: Table) -> bool:
    assert t.ask is not None
    return not t.program.is_sealed[t.ask] and not t.program.is_race[t.ask]


def _choose(t: Table, tree: Tree, judge: Judge, node: int, key: int, provable: bool) -> int:
    """Puts the node's next move in the table's answer and gives its edge, unless it finds a win."""
    first, count = tree.first_options[node], tree.option_counts[node]
    if first == NONE:
        first = len(tree.option_keys)
        is_whole = _list_options(t, tree, tree.seats[node], key)
        count = len(tree.option_keys) - first
        if is_whole and not t.box.has_secrets and len(tree.answers) < _MOST_WORDS_KEPT:
            tree.first_options[node], tree.option_counts[node] = first, count
            if provable and _moves_alone(t) and count <= _MOST_TRIED_FOR_A_WIN:
                tree.proofs[node] = _instant_win(t, tree, judge, node)
    if tree.proofs[node] != NONE:
        return NONE
    option = trees.select(t, tree, node, first, count)
    edge = tree.option_edges[option]
    t.answer[:] = take1(tree.answers, tree.option_answers[option])
    if tree.first_options[node] == NONE:
        trees.drop_options(tree, first)
    return edge


def _list_options(t: Table, tree: Tree, seat: int, position: int) -> bool:
    """Says whether they are all of the seat's moves."""
    found: list[Word] = []
    count = list_pending(t, seat, _MOST_LISTED, found)
    is_whole = 0 < count < _MOST_LISTED
    if not is_whole:
        found.clear()
        count = _DRAWN_INSTEAD
        for _ in range(count):
            draw_pending(t, seat)
            found.append(len(t.answer))
            found.extend(t.answer)
    starts, keys, at = [0] * count, [0] * count, 0
    for number in range(count):
        starts[number], keys[number] = at, answer_key(t, seat, take1(found, at))
        at = skip(found, at, 1)
    # Pieces that look alike in a hand give one key to several moves.
    repeats = [0] * count
    for number, first in enumerate(firsts(keys)):
        repeats[first] += 1
        key = mixed(mixed(position, keys[number]), repeats[first])
        trees.add_option(tree, key, take1(found, starts[number]))
    return is_whole


def _instant_win(t: Table, tree: Tree, judge: Judge, node: int) -> int:
    """Looks for a move that wins at once, which would else take many visits to come upon."""
    save(t, SPARE_SNAPSHOT)
    first, seat = tree.first_options[node], tree.seats[node]
    for option in range(first, first + tree.option_counts[node]):
        seed = t.seed
        t.answer[:] = take1(tree.answers, tree.option_answers[option])
        give_answer(t, seat)
        if t.over and t.seed == seed and outright_winners(t) >> seat & 1 == 1:
            return trees.add_proof(t, tree, judging.worths_now(t, judge))
        load(t, SPARE_SNAPSHOT)
    return NONE
