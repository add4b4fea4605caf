"""All that a study's figures need to know of one game."""

from typing import NamedTuple

from rulekit.runtime.program import Program
from rulekit.runtime.table import Outcome
from rulekit.runtime.words import Words

_SINGLE_WORDS = 6


class Account(NamedTuple):
    """`actions` goes by the program's `action_names`, and `points` by row and then by seat.

    `where` has each piece's last place. `leaders` stood best at half time, if anybody won.
    `picks` are as in `Log`, and `teams` has a mask of seats for each, as they stand at the end.
    """

    seats: tuple[str, ...]
    move_count: int
    choices: int
    forced: int
    outcome: Outcome | None
    actions: Words
    points: Words
    where: Words
    picks: Words
    teams: Words
    leaders: Words


def read_account(program: Program, seats: tuple[str, ...], words: Words) -> Account:
    """From the words that `runtime.study_games` notes."""
    moves, choices, forced, over, draw, ending = words[:_SINGLE_WORDS]
    actions, winners, scores, *rest = lists_in(words, _SINGLE_WORDS)
    name = None if ending is None else program.endings[ending].name
    outcome = Outcome(name, tuple(winners), bool(draw), tuple(scores)) if over else None
    return Account(seats, moves, choices, forced, outcome, actions, *rest)


def lists_in(words: Words, at: int = 0) -> list[Words]:
    found = []
    while at < len(words):
        found.append(words[at + 1 : (at := at + 1 + words[at])])
    return found
