"""The score sheet as people read it: at the end, and in play with `look: {scores: open}`."""

from collections.abc import Callable

from rulekit.engine.notation.phrases import Json
from rulekit.language.checked import values as v
from rulekit.language.checked.rules import Rules
from rulekit.language.checker.secrecy import needs_of
from rulekit.model.functions import Fault
from rulekit.runtime.table import Table, refuel


def _is_penalty(row: v.Expr) -> bool:
    """Whether it is written with a minus in front, as in `-player.points` or `-2 * count(…)`."""
    match row:
        case v.Define():
            return _is_penalty(row.definition.body)
        case v.Let():
            return _is_penalty(row.body)
        case v.Needed() | v.Otherwise():
            return _is_penalty(row.parts[0])
        case v.Constant(value=int(number)):
            return number < 0
        case v.Arithmetic(sign="-", left=v.Constant(value=0)):
            return True
        case v.Arithmetic(sign="*"):
            return _is_penalty(row.left) != _is_penalty(row.right)
    return False


class ScoreSheet:
    """Where every row is a penalty, the points are shown as players count them: fewest wins."""

    def __init__(self, rules: Rules, is_open: bool, title: Callable[[str], str]) -> None:
        rows = {name: row.body for name, row in rules.scoring.items()}
        self._title = title
        self._sign = -1 if rows and all(map(_is_penalty, rows.values())) else 1
        self._count = len(rows)
        self._open = [n for n, row in rows.items() if is_open and not needs_of(rules.layout, [row])]

    def so_far(self, table: Table) -> Json | None:
        """A row that makes no sense yet is left out."""
        points, trial = {}, None
        for name in self._open:
            refuel(trial := trial or table.unobserved_copy())
            try:
                row = table.program.scoring[name]
                points[name] = [row(trial, seat) for seat in range(table.layout.players)]
            except Fault:
                trial = None  # It may be half-way through trying a step.
        return self.of(points)

    def of(self, points: dict[str, list[int]]) -> Json | None:
        if not points:
            return None
        signed = {name: [self._sign * number for number in row] for name, row in points.items()}
        return {
            "rows": [
                {"name": n, "title": self._title(n), "points": row} for n, row in signed.items()
            ],
            "total": list(map(sum, zip(*signed.values(), strict=True)))
            if len(signed) > 1
            else None,
            "lowest_wins": self._sign < 0,
            "partial": len(points) < self._count,
        }
