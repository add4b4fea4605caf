"""Adds to a rule error the moves that lead to it, without telling any seat a secret."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rulekit.model.diagnostics import RuleError
from rulekit.model.layout import seat_name
from rulekit.model.wording import counted
from rulekit.runtime.program import Program

_MOST_PRINTED = 60


class Reproduction(NamedTuple):
    """Start with these players and this seed, then play each seat's move."""

    players: int
    seed: int
    moves: tuple[tuple[int, str], ...]


class FailedMatch(RuleError):
    reproduction: Reproduction


def failed_match(
    error: RuleError, program: Program, seed: int, moves: Sequence[tuple[int, str]], by_chance: bool
) -> RuleError:
    """The text names the moves only if all are public and need no seed, since players read it."""
    diagnostics, players = error.diagnostics, program.layout.players
    sealed = any(ask.mode == "together" for ask in program.asks)
    if 0 < len(moves) <= _MOST_PRINTED and not (by_chance or sealed or program.layout.has_secrets):
        played = ", ".join(f'{seat_name(seat)} "{text}"' for seat, text in moves)
        recipe = f"with {counted(players, 'player')}, play {played}"
        diagnostics = tuple(replace(found, reproduce=recipe) for found in diagnostics)
    failure = FailedMatch(diagnostics)
    failure.reproduction = Reproduction(players, seed, tuple(moves))
    return failure
