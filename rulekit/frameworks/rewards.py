"""Turns a game's result into what each seat is paid."""

from rulekit.engine import random_play
from rulekit.engine.random_play import Result
from rulekit.model.diagnostics import UsageError
from rulekit.model.wording import listed, printable
from rulekit.runtime.program import Program

KINDS = ("wins", "scores", "margins")
_TRIAL_GAMES, _TRIAL_MOVES = 16, 2000


def chosen_kind(kind: object, program: Program) -> str:
    if kind is None:
        return "margins" if _is_for_stakes(program) else "wins"
    if kind not in KINDS:
        allowed = listed([f'"{each}"' for each in KINDS], "or")
        raise UsageError(printable(f"`rewards` is {allowed}, not {kind!r}."))
    if kind != "wins" and not program.scoring:
        raise UsageError(
            printable(f"{program.layout.title} has no `scoring`, so it has no {kind}.")
        )
    return str(kind)


def _is_for_stakes(program: Program) -> bool:
    """Whether one player's points are the others' loss, as in poker, in a few seeded games."""
    has_stakes = False
    for seed in range(_TRIAL_GAMES if program.scoring else 0):
        (result,) = random_play.playouts(program, seed, 1, _TRIAL_MOVES)
        scores = result.scores
        are_winners_ahead = all(scores[seat] == max(scores) for seat in result.winners)
        if not (result.finished and sum(scores) == 0 and are_winners_ahead):
            return False
        has_stakes |= any(scores)
    return has_stakes


def paid(kind: str, result: Result, players: int, is_cooperative: bool) -> list[float]:
    if kind != "wins":
        mean = sum(result.scores) / players if kind == "margins" else 0.0
        return [score - mean for score in result.scores]
    winners = len(result.winners)
    if result.draw or not (is_cooperative or 0 < winners < players):
        return [0.0] * players
    gain, loss = (1.0, -1.0) if is_cooperative else (1 / winners, -1 / (players - winners))
    return [gain if seat in result.winners else loss for seat in range(players)]
