"""Finds the statements that Python's own `if`, `for` and `break` cannot express."""

from collections.abc import Iterator
from typing import NamedTuple

from rulekit.language.checked import Asked, Block, If, Label, Leave, Loop, Statement

# Python refuses 20 nested loops and 100 levels of indentation, and expressions need their share.
_MOST_NESTED = 6
_MOST_BRANCHES = 8


def inner_statements(statement: Statement) -> Iterator[Statement]:
    if isinstance(statement, If):
        for _, body in statement.branches:
            yield from body
        yield from statement.otherwise
    elif isinstance(statement, Loop | Block):
        yield from statement.body
    elif isinstance(statement, Asked):
        for tier in statement.tiers:
            for offered in tier:
                yield from offered.body
        yield from statement.after + statement.nobody_moved


def all_statements(statements: list[Statement]) -> Iterator[Statement]:
    pending = statements[:]
    while pending:
        statement = pending.pop()
        yield statement
        pending += inner_statements(statement)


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

    def always_moves(self, loop: Loop) -> bool:
        """Whether a player who is still in moves in every round that is followed by another."""
        pending, skips = loop.body[::-1], set[Label]()
        while pending:
            statement = pending.pop()
            if isinstance(statement, Asked) and statement.mode == "one" and not statement.if_able:
                return True
            if isinstance(statement, Block) or (
                isinstance(statement, Loop) and not statement.source
            ):
                skips.add(statement.label)
                pending += statement.body[::-1]
            elif self.shape(statement).leaves & skips:
                return False
        return False

    def shape(self, statement: Statement) -> Shape:
        if statement not in self._shapes:
            self._shapes[statement] = self._measure(statement)
        return self._shapes[statement]

    def _measure(self, statement: Statement) -> Shape:
        if isinstance(statement, Leave):
            return Shape(False, frozenset([statement.label]), 0)
        inner = [self.shape(child) for child in inner_statements(statement)]
        leaves = frozenset[Label]().union(*(shape.leaves for shape in inner))
        height = max((shape.height for shape in inner), default=0)
        split = isinstance(statement, Asked) or any(shape.split for shape in inner)
        if isinstance(statement, Block):
            return Shape(split or statement.label in leaves, leaves - {statement.label}, height)
        if isinstance(statement, Loop):
            leaves -= {statement.label}
            split = split or bool(leaves)
        if isinstance(statement, If):
            split = split or len(statement.branches) > _MOST_BRANCHES
        nests = isinstance(statement, If | Loop)
        return Shape(split or height >= _MOST_NESTED, leaves, height + nests)
