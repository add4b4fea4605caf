"""All that a bot is told when it must move."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, Protocol

from rulekit.api import Move, State
from rulekit.bots.forgetfulness import hazy_sample


class Turn:
    """One seat's side of the table. It is good only until `choose` returns.

    Where there are too many moves to list, `moves` are drawn at random and `has_all_moves` is off.
    """

    def __init__(
        self, seat: int, moves: list[Move], random: Random, has_all_moves: bool = True
    ) -> None:
        self.seat = seat
        self.moves = moves
        self.random = random
        self.has_all_moves = has_all_moves

    @cached_property
    def view(self) -> dict[str, Any]:
        """What the seat sees now."""
        return _sources_of(self).present.view(self.seat)

    @cached_property
    def events(self) -> list[dict[str, Any]]:
        """All that the seat has seen happen, or nothing if the bot is forgetful."""
        return _sources_of(self).remembered.events(self.seat)

    def sample(self) -> State:
        """A new possible world, built from what the seat knows."""
        return _sources_of(self).remembered.sample(self.seat, seed=self.random.getrandbits(64))


class Bot(Protocol):
    def choose(self, turn: Turn) -> Move:
        """One of `turn.moves`."""


class _Sources(NamedTuple):
    present: State
    remembered: State


# Kept beside the turns, not in them: no attribute of a turn leads to a secret, and yet a
# bot pays only for the views and samples that it asks for.
_sources: dict[Turn, _Sources] = {}


def _sources_of(turn: Turn) -> _Sources:
    if turn not in _sources:
        raise RuntimeError("this turn is over: a turn is good only until choose returns")
    return _sources[turn]


@contextmanager
def open_turn(
    state: State,
    seat: int,
    moves: list[Move],
    random: Random,
    forget: float = 0,
    has_all_moves: bool = True,
) -> Iterator[Turn]:
    turn = Turn(seat, moves, random, has_all_moves)
    _sources[turn] = _Sources(state, hazy_sample(state, seat, forget, random) if forget else state)
    try:
        yield turn
    finally:
        del _sources[turn]
