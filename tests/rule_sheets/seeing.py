"""Reads views, and plays seeded random games for the tests to watch."""

import random


def cells(view, name):
    return next(board["cells"] for board in view["boards"] if board["name"] == name)


def labels(pieces):
    return sorted(piece["label"] for piece in pieces)


def random_choices(state, seed):
    """Yields a waiting seat and one of its moves, for the caller to play."""
    chance = random.Random(seed)
    while not state.over:
        seat = chance.choice(state.waiting)
        yield seat, chance.choice(state.moves(seat))


def random_moves(state, seed):
    """Yields each seat and move just before it is played."""
    for seat, move in random_choices(state, seed):
        yield seat, move
        state.play(seat, move)


def play_until(state, condition, seed=1):
    for _ in random_moves(state, seed):
        if condition(state):
            return state
    raise AssertionError("the game ended first")
