"""Finds the statements that Python's own `if`, `for` and `break` cannot express."""

from typing import NamedTuple

from rulekit.compiler.nodes import Invoke, Wait
from rulekit.language.checked.statements import Block, If, Label, Leave, Loop, Statement

# Python refuses 20 nested loops and 100 levels of indentation, and expressions need their share.
_MOST_NESTED = 6
_MOST_BRANCHES = 8


def may_wait(statement: Statement) -> bool:
    return isinstance(statement, Wait) or (isinstance(statement, Invoke) and statement.callee.waits)


class Shape(NamedTuple):
    """`split` statements become numbered blocks. `leaves` are the outer labels they jump to."""

    split: bool
    leaves: frozenset[Label]
    height: int


class Flow:
    def __init__(self) -> None:
        self._shapes: dict[Statement, Shape] = {}

    def is_split(self, statements: list[Statement]) -> bool:
        return any(self.shape(statement).split for statement in statements)

    def shape(self, statement: Statement) -> Shape:
        if statement not in self._shapes:
            self._shapes[statement] = self._measure(statement)
        return self._shapes[statement]

    def _measure(self, statement: Statement) -> Shape:
        if isinstance(statement, Leave):
            return Shape(False, frozenset([statement.label]), 0)
        inner = [self.shape(child) for child in statement.inner]
        leaves = frozenset[Label]().union(*(shape.leaves for shape in inner))
        height = max((shape.height for shape in inner), default=0)
        split = may_wait(statement) or any(shape.split for shape in inner)
        if isinstance(statement, Block):
            return Shape(split or statement.label in leaves, leaves - {statement.label}, height)
        if isinstance(statement, Loop):
            leaves -= {statement.label}
            split = split or bool(leaves)
        if isinstance(statement, If):
            split = split or len(statement.branches) > _MOST_BRANCHES
        nests = isinstance(statement, If | Loop)
        return Shape(split or height >= _MOST_NESTED, leaves, height + nests)
