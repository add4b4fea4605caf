"""Whole game trees, against counts that are known from elsewhere."""

from collections import Counter

import pytest

import rulekit


def after_each_move(state):
    (seat,) = state.waiting
    for move in state.moves(seat):
        after = state.copy()
        after.play(seat, move)
        yield after


def test_tic_tac_toe_has_255168_games():
    known = {}

    def outcomes(state):
        (board,) = state.view(None)["boards"]
        position = tuple(tuple(mark["owner"] for mark in cell["pieces"]) for cell in board["cells"])
        if position not in known:
            known[position] = (
                Counter(["draw" if state.result.draw else state.result.winners])
                if state.over
                else sum(map(outcomes, after_each_move(state)), Counter())
            )
        return known[position]

    games = outcomes(rulekit.load("tic-tac-toe").start(seed=1))
    assert games == {(0,): 131_184, (1,): 77_904, "draw": 46_080}
    assert len(known) == 5_478


def after_each_turn(state):
    """A chain of jumps is several moves and one turn."""
    for after in after_each_move(state):
        if after.waiting == state.waiting:
            yield from after_each_turn(after)
        else:
            yield after


@pytest.mark.thorough
def test_draughts_positions_after_six_turns():
    reached = Counter()

    def explore(state, turns):
        moves = state.moves(state.waiting[0])
        if turns == 6 and moves[0].action == "move":
            # A plain move is a whole turn, so the last ones need not be played.
            reached[turns] += len(moves)
            return
        for after in after_each_turn(state):
            reached[turns] += 1
            if turns < 6:
                explore(after, turns + 1)

    # A sample keeps no history, so it is cheaper to copy.
    explore(rulekit.load("draughts").start(seed=1).sample(0, seed=1), 1)
    assert [reached[turns] for turns in range(1, 7)] == [7, 49, 302, 1469, 7361, 36768]
