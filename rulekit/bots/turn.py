"""All that a bot is told when it must move."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Any, Protocol

from rulekit.api import Move, State


class Turn:
    """One seat's side of the table. It is good only until `choose` returns."""

    def __init__(self, seat: int, moves: list[Move], random: Random) -> None:
        self.seat = seat
        self.moves = moves
        self.random = random

    @cached_property
    def view(self) -> dict[str, Any]:
        """What the seat sees now."""
        return _state_of(self).view(self.seat)

    @cached_property
    def events(self) -> list[dict[str, Any]]:
        """All that the seat has seen happen."""
        return _state_of(self).events(self.seat)

    def sample(self) -> State:
        """A new possible world, built from what the seat knows."""
        return _state_of(self).sample(self.seat, seed=self.random.getrandbits(64))


class Bot(Protocol):
    def choose(self, turn: Turn) -> Move:
        """One of `turn.moves`."""


# Kept beside the turns, not in them: no attribute of a turn leads to a secret, and yet a
# bot pays only for the views and samples that it asks for.
_states: dict[Turn, State] = {}


def _state_of(turn: Turn) -> State:
    if turn not in _states:
        raise RuntimeError("this turn is over: a turn is good only until choose returns")
    return _states[turn]


@contextmanager
def open_turn(state: State, seat: int, moves: list[Move], random: Random) -> Iterator[Turn]:
    turn = Turn(seat, moves, random)
    _states[turn] = state
    try:
        yield turn
    finally:
        del _states[turn]
