"""How a game lies on the table: where each seat sits at a board, and what goes in the middle.

It is read from an opening of its own, so it tells nothing about any match.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from math import atan2, degrees, hypot
from random import Random
from statistics import fmean
from typing import Any
from weakref import WeakKeyDictionary

from rulekit.api import Game, State, moves_if_few, play_unwatched, program_for, rulebook_of
from rulekit.api.game import begin_match
from rulekit.engine.chance import RecordedChance
from rulekit.model.diagnostics import RuleError
from rulekit.model.layout import seat_name

Json = dict[str, Any]
Point = tuple[float, float]
# A home lies at least this share of the way from the middle of a board to its rim.
_OFF_CENTRE = 0.3
_HALF_TURN = 180
_ROUNDS_TO_A_TRICK = 5


@dataclass(frozen=True)
class Seating:
    # By board, the degrees clockwise that bring each seat's home to the bottom. A track that is
    # turned by half is read from its other end.
    turns: dict[str, list[int]] = field(default_factory=dict)
    # By spread, how many pieces lie in it at first.
    spreads: dict[str, int] = field(default_factory=dict)
    # The zone to which each seat plays one card, before all are taken together.
    trick: str | None = None


_KNOWN: WeakKeyDictionary[Game, dict[int, Seating]] = WeakKeyDictionary()


def seating_of(game: Game, players: int) -> Seating:
    known = _KNOWN.setdefault(game, {})
    if players not in known:
        try:
            known[players] = _seating(game, players)
        except RuleError:
            known[players] = Seating()
    return known[players]


def _seating(game: Game, players: int) -> Seating:
    program = program_for(game, players)
    opening = begin_match(game, program, 0, RecordedChance(0, 0), watched=False)
    view = opening.view(None)
    shared = (b for b in view["boards"] if b["owner"] is None and not b["named"])
    turns = {board["name"]: _turns(board, opening) for board in shared}
    return Seating(
        {name: by_seat for name, by_seat in turns.items() if len(set(by_seat)) > 1},
        {z["id"]: len(z["pieces"]) for z in view["zones"] if z["layout"] == "spread"},
        _trick(opening, view),
    )


def _trick(state: State, view: Json) -> str | None:
    """Plays on at random, until one piece from each of several seats is gathered up at once."""
    names = {
        zone["id"]: zone["name"]
        for zone in view["zones"]
        if zone["owner"] is not None and zone["seen_by"] == "everyone" and not zone["pieces"]
    }
    if view["boards"] or not names or rulebook_of(state.game).plugins:
        return None
    chooser = Random(0)
    with suppress(RuleError):
        for number in range(1, _ROUNDS_TO_A_TRICK * state.players):
            if state.over or not (moves := moves_if_few(state, state.waiting[0])):
                break
            play_unwatched(
                state, state.waiting[0], chooser.choice(moves), RecordedChance(0, number)
            )
    gathered = [event for event in state.events(None) if event["kind"] == "move"]
    for name in dict.fromkeys(names.values()):
        own = [e for e in gathered if any(names.get(place) == name for place in e["from"])]
        if own and all(len(e["pieces"]) == len(e["from"]) > 1 for e in own):
            return str(name)
    return None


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
