"""The mistakes and the running totals of one reading, which keep its cost bounded."""

from collections import Counter
from typing import Literal, NoReturn

from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, Report, RuleError
from rulekit.model.source import Span

Total = Literal["bytes", "workbook", "files", "tables", "values", "characters", "cells"]

_ALIASES = "What a *name repeats counts again each time."
_TOTALS: dict[Total, tuple[int, str, str]] = {
    "bytes": (limits.GAME_BYTES, "bytes in all its files", ""),
    "workbook": (limits.WORKBOOK_BYTES, "bytes of unpacked workbooks", "Save the sheet as CSV."),
    "files": (limits.LAYERS, "files that extend one another", ""),
    "tables": (limits.TABLES, "tables", ""),
    "values": (limits.YAML_VALUES, "keys and values", _ALIASES),
    "characters": (limits.YAML_CHARACTERS, "characters in its keys and values", _ALIASES),
    "cells": (limits.TABLE_CELLS, "filled cells in its tables", ""),
}


class Refusal(Exception):
    """One file cannot be read. Whoever asked for it decides whether the rest can go on."""

    def __init__(self, code: str, span: Span, message: str, help: str = "") -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(code, message, span, help)


class Reading(Report):
    """A report that also feeds the caller's, and gives up past a limit."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report
        self._errors = 0
        self._spent: Counter[Total] = Counter()

    def add(self, diagnostic: Diagnostic) -> None:
        # Repeats count too: through an alias, one mistake can be met any number of times.
        self._errors += diagnostic.severity == "error"
        if self._errors > limits.READING_MISTAKES:
            message = f"reading stopped here, after {limits.READING_MISTAKES} mistakes"
            self.stop(Diagnostic("too-many-mistakes", message, diagnostic.span))
        super().add(diagnostic)
        self._report.add(diagnostic)

    def stop(self, *last: Diagnostic) -> NoReturn:
        self._report.extend(last)
        errors = [found for found in self._report.diagnostics if found.severity == "error"]
        raise RuleError(errors) from None

    def spend(self, total: Total, amount: int, span: Span) -> None:
        self._spent[total] += amount
        if self._spent[total] > _TOTALS[total][0]:
            self.exceed(total, span)

    def left(self, total: Total) -> int:
        return _TOTALS[total][0] - self._spent[total]

    def exceed(self, total: Total, span: Span) -> NoReturn:
        most, what, help = _TOTALS[total]
        self.stop(Diagnostic("too-large", f"a game may have at most {most:,} {what}", span, help))


def shown(text: str) -> str:
    """An author's words in quotes, short enough for a message."""
    words = " ".join(text[:200].split())
    return f'"{words}"' if len(words) <= 60 else f'"{words[:57]}…"'
