"""Finds the parts of a loop's body that are the same in every round."""

from collections.abc import Iterable, Iterator

from rulekit.compiler.facts import binders, free_locals, is_harmless, loop_depth
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Expr, Local


def invariants(bodies: Iterable[Expr], changing: Iterable[Local]) -> Iterator[Expr]:
    """The largest parts that read no changing local, and are safe to work out in any case."""
    for body in bodies:
        unknown = {*changing, *binders(body)}
        pending = [(body, True)]
        while pending:
            part, is_certain = pending.pop()
            if isinstance(part, v.Constant | v.Read | v.Players):
                continue
            if unknown.isdisjoint(free_locals(part)) and _is_safe(part, is_certain):
                yield part
            elif isinstance(part, v.In) and isinstance(part.right, v.Where | v.Lookup):
                # Membership is tested without building these lists.
                pending += [(inner, False) for inner in (part.left, *part.right.parts)]
            elif isinstance(part, v.Logic | v.Conditional | v.Otherwise | v.Iteration):
                pending += [(inner, is_certain and not n) for n, inner in enumerate(part.parts)]
            else:
                pending += [(inner, is_certain) for inner in part.parts]


def _is_safe(part: Expr, is_certain: bool) -> bool:
    """What a condition guards may be dear, or pass a limit."""
    if not is_harmless(part):
        return False
    return is_certain or (
        loop_depth(part) < 2 and not any(isinstance(inner, v.Define) for inner in part.walk())
    )
