"""Where each seat sits at a board, so that a screen can turn the board to that side.

It is read from an opening of its own, so it tells nothing about any match.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from math import atan2, degrees, hypot
from statistics import fmean
from typing import Any

from rulekit.api import Game, State, moves_if_few, program_for
from rulekit.api.game import begin_match
from rulekit.engine.chance import RecordedChance
from rulekit.model.diagnostics import RuleError
from rulekit.model.layout import seat_name

Json = dict[str, Any]
Point = tuple[float, float]
# A home lies at least this share of the way from the middle of a board to its rim.
_OFF_CENTRE = 0.3
_HALF_TURN = 180


@dataclass(frozen=True)
class Seating:
    # By board, the degrees clockwise that bring each seat's home to the bottom. A track that is
    # turned by half is read from its other end.
    turns: dict[str, list[int]] = field(default_factory=dict)
    # By spread, how many pieces lie in it at first.
    spreads: dict[str, int] = field(default_factory=dict)


def seating_of(game: Game, players: int) -> Seating:
    with suppress(RuleError):
        program = program_for(game, players)
        opening = begin_match(game, program, 0, RecordedChance(0, 0), watched=False)
        view = opening.view(None)
        shared = (b for b in view["boards"] if b["owner"] is None and not b["named"])
        turns = {board["name"]: _turns(board, opening) for board in shared}
        return Seating(
            {name: by_seat for name, by_seat in turns.items() if len(set(by_seat)) > 1},
            {z["id"]: len(z["pieces"]) for z in view["zones"] if z["layout"] == "spread"},
        )
    return Seating()


def _turns(board: Json, opening: State) -> list[int]:
    homes = [_home(board, seat) for seat in range(opening.players)]
    if all(homes):
        return [_turn(board, home) or 0 for home in homes]
    if any(homes) or opening.players != 2 or len(opening.waiting) != 1:
        return []
    # Where nothing has an owner, the first player sits by what they may pick up.
    (first,) = opening.waiting
    moves = moves_if_few(opening, first) or ()
    named = {target for move in moves for one in move.arguments for target in one.targets}
    reached = [cell for cell in board["cells"] if cell["id"] in named]
    if not reached or not all(cell["pieces"] for cell in reached) or board["kind"] == "track":
        return []
    turn = _turn(board, [(cell["x"], cell["y"]) for cell in reached])
    return [] if turn is None else [(turn + _HALF_TURN * (seat != first)) % 360 for seat in (0, 1)]


def _home(board: Json, seat: int) -> list[Point]:
    """Where the seat's pieces stand, and the cells that bear its name."""
    points: list[Point] = []
    for cell in board["cells"]:
        own = sum(piece["owner"] == seat for piece in cell["pieces"])
        named = seat_name(seat) in (cell["attributes"] | cell["variables"]).values()
        points += [(cell["x"], cell["y"])] * (own + named)
    return points


def _turn(board: Json, home: list[Point]) -> int | None:
    """None if the home is at no side."""
    width, height = board["width"], board["height"]
    right = fmean(x for x, _ in home) / width * 2 - 1
    down = fmean(y for _, y in home) / height * 2 - 1
    if board["kind"] == "track":
        return _HALF_TURN if right > 0 else 0
    if hypot(right, down) < _OFF_CENTRE:
        return None
    # A long board stays lying as it was drawn.
    is_round = max(width, height) < 1.25 * min(width, height)
    step: int = 360 // board["turns"] if is_round and board["turns"] else _HALF_TURN
    # A home in a corner is as near to one side as to the next, and takes the upright one.
    wanted = degrees(atan2(right * 0.99, down))
    if step == _HALF_TURN and abs(down) < _OFF_CENTRE:
        return None
    steps: int = round(wanted / step)
    return steps * step % 360
