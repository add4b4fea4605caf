"""The one record of a mistake that every stage uses, and its one renderer."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rulekit.model.source import InnerSpan, Span
from rulekit.model.wording import printable

# An error stops the game, a warning fails `validate --strict`, and advice fails nothing.
Severity = Literal["error", "warning", "advice"]
_EXCERPT_WIDTH = 110


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A mistake and its place. `notes` point at other places that bear on it."""

    code: str
    message: str
    span: Span
    help: str = ""
    severity: Severity = "error"
    notes: tuple[tuple[Span, str], ...] = ()
    reproduce: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.span, InnerSpan) and f"cell {self.span.cell}" not in self.message:
            object.__setattr__(self, "message", f"{self.message} (cell {self.span.cell})")

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def __str__(self) -> str:
        lines = [f"{self.span}: {self.severity}[{self.code}]: {self.message}", *_excerpt(self.span)]
        for span, note in self.notes:
            lines += [f"  {span}: {note}", *_excerpt(span)]
        lines += [f"  {line}" for line in self.help.splitlines()]
        if self.reproduce:
            lines.append(f"  To see it happen: {self.reproduce}")
        return "\n".join(printable(line) for line in lines)


def _excerpt(span: Span) -> list[str]:
    text = printable(span.source.line(span.line)).rstrip()
    if not text:
        return []
    start = span.column - 1
    if start > _EXCERPT_WIDTH - 20:
        text, start = "…" + text[start - 40 :], 41
    if len(text) > _EXCERPT_WIDTH:
        text = text[:_EXCERPT_WIDTH] + "…"
    marker = " " * _width(text[:start].ljust(start))
    marker += "^" * max(1, _width(text[start : start + span.length]))
    return [f"{span.line:>5} | {text}", f"{'':>5} | {marker}"]


def _width(text: str) -> int:
    """Columns on a terminal, so that the marker lines up under any script."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) != "Mn"
    )


class RuleError(Exception):
    """A game or a record is faulty. `diagnostics` say where and why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class UsageError(ValueError):
    """The caller asked for something that does not exist: a game, variant, option or seat."""


class IllegalMove(ValueError):
    """A move was refused. The message is the reason, written for the player."""


class Report:
    """Collects diagnostics. A rule is checked once for each use, but reported once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, int, str], Diagnostic] = {}

    def add(self, diagnostic: Diagnostic) -> None:
        key = (diagnostic.file, diagnostic.line, diagnostic.column, diagnostic.code)
        self._found.setdefault(key, diagnostic)

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.add(diagnostic)

    def error(
        self,
        code: str,
        span: Span,
        message: str,
        help: str = "",
        notes: Iterable[tuple[Span, str]] = (),
    ) -> None:
        self.add(Diagnostic(code, message, span, help, "error", tuple(notes)))

    def warn(self, code: str, span: Span, message: str, help: str = "") -> None:
        self.add(Diagnostic(code, message, span, help, "warning"))

    def advise(
        self,
        code: str,
        span: Span,
        message: str,
        help: str = "",
        notes: Iterable[tuple[Span, str]] = (),
    ) -> None:
        self.add(Diagnostic(code, message, span, help, "advice", tuple(notes)))

    def __len__(self) -> int:
        return len(self._found)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [self._found[key] for key in sorted(self._found)]

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self._found.values())

    def raise_errors(self) -> None:
        if self.failed:
            raise RuleError(found for found in self.diagnostics if found.severity == "error")
