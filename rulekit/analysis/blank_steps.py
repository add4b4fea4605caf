"""Finds the piece whose step is blank though those like it have one, which is often a slip."""

from collections import defaultdict
from collections.abc import Iterator

from rulekit.language.checker.whole_game import CheckedGame
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.layout import Layout
from rulekit.model.source import Span
from rulekit.model.types import Value

# An attribute with one of its values, or else the whole type.
Kind = tuple[str, Value]
_FILLED_FOR_A_BLANK = 2


def _kinds(layout: Layout, fronts: list[int]) -> dict[Kind, list[int]]:
    """The groups that these fronts fall into. An attribute that merely names them makes none."""
    kinds: dict[Kind, list[int]] = {}
    for name in layout.pieces[fronts[0]].type.attributes:
        own: dict[Kind, list[int]] = defaultdict(list)
        for front in fronts if layout.attributes[name].innermost.kind in ("name", "flag") else ():
            value = layout.pieces[front].attributes[name]
            for word in value if isinstance(value, tuple) else [value]:
                own[name, word].append(front)
        if any(len(members) > 1 for members in own.values()) and len(own) <= len(fronts) // 2 + 1:
            kinds |= own
    return kinds or {("type", layout.pieces[fronts[0]].type.name): fronts}


def blank_steps(game: CheckedGame) -> Iterator[Diagnostic]:
    layout, box = game.rules.layout, game.names.box
    for kind in layout.piece_types.values() if box.carried else ():
        fronts = list(dict.fromkeys(layout.fronts[piece] for piece in kind.pieces))
        kinds = _kinds(layout, fronts) if fronts else {}
        for name, carried in box.carried.items():
            filled = {k: sum(f in carried.cells for f in members) for k, members in kinds.items()}
            for front in fronts if carried.kind == "step" else ():
                own = [k for k, members in kinds.items() if front in members and filled[k]]
                # It may be of a kind that never has one, by an attribute that says so.
                is_plain = {k[0] for k, members in kinds.items() if front in members} - {
                    k[0] for k in own
                }
                like = [
                    k for k in own if filled[k] >= _FILLED_FOR_A_BLANK * (len(kinds[k]) - filled[k])
                ]
                if like and not is_plain and not layout.pieces[front].rules:
                    yield _advice(game, name, front, like[0], filled[like[0]])


def _row_of(game: CheckedGame, piece: int) -> Span | None:
    kind = game.rules.layout.pieces[piece].type
    plan = next(plan for plan in game.plans if plan.name == kind.name)
    rows = [front for front in plan.fronts for _ in range(front.final_copies * plan.copies)]
    return next(iter(rows[kind.pieces.index(piece) % len(rows)].spans.values()), None)


def _advice(game: CheckedGame, name: str, front: int, kind: Kind, others: int) -> Diagnostic:
    box, (attribute, value) = game.names.box, kind
    shared = (
        attribute if value is True else f"{attribute} {'none' if value is None else value or 'no'}"
    )
    message = (
        f"{game.rules.layout.labels[front]} has no {name}, but {others} others with {shared} do"
    )
    advice = "If it is meant to do nothing, write a comment there, such as `# nothing`."
    span = _row_of(game, front) or box.carried[name].span
    return Diagnostic("blank-step", message, span, advice, "advice")
