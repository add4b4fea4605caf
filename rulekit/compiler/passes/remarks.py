"""Spares a playout the statements that only decide what is said.

A fault in them shows only in a game that someone watches, as does one in the braces of a `say`.
So this is part of the language, and is done with or without the other passes.
"""

from rulekit.compiler.nodes import Remark
from rulekit.language.checked import statements as s
from rulekit.language.checked.statements import Procedure, Statement


class Remarks:
    def __init__(self) -> None:
        self._speaking: dict[Procedure, bool] = {}

    def set_apart(self, block: list[Statement]) -> list[Statement]:
        """A `let` goes into a remark only if all the rest of its block does."""
        start = len(block)
        while start and self._changes_nothing(block[start - 1]):
            start -= 1
        runs = [*([statement] for statement in block[:start]), block[start:]]
        return [part for run in runs for part in ([Remark(run)] if self._is_remark(run) else run)]

    def _is_remark(self, run: list[Statement]) -> bool:
        """A plain `say` looks for an observer by itself."""
        return (
            all(map(self._changes_nothing, run))
            and not all(isinstance(statement, s.Say) for statement in run)
            and any(isinstance(inner, s.Say | s.Run) for inner in s.all_statements(run))
        )

    def _changes_nothing(self, statement: Statement) -> bool:
        match statement:
            case s.Say():
                return True
            case s.Assign(local=local):
                return not local.reassigned
            case s.Loop(source=None):
                return False
            case s.If() | s.Block() | s.Loop():
                return all(map(self._changes_nothing, statement.inner))
            case s.Run(procedure=procedure):
                return self._only_speaks(procedure)
        return False

    def _only_speaks(self, procedure: Procedure) -> bool:
        if procedure not in self._speaking:
            self._speaking[procedure] = False  # One that leads back to itself may never end.
            self._speaking[procedure] = self._is_remark([*procedure.parts])
        return self._speaking[procedure]
