"""Keeps the list of mistakes short: none that follows from another, and never too many."""

import re
from collections.abc import Iterator
from typing import NoReturn

from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, Report, RuleError
from rulekit.model.source import Span
from rulekit.reader import Invalid, Mapping, Node, Sequence

_WORDS = ("unknown-name", "unknown-attribute")
# For each section, the mistakes that would follow if some of its declarations were lost.
_ECHOES = {
    **dict.fromkeys(("pieces", "zones", "boards", "variables", "options"), _WORDS),
    "define": ("unknown-name", "unknown-function"),
    "steps": ("unknown-step",),
    "actions": ("unknown-action",),
}
_DECLARE_NOTHING = ("seen_by", "layout", "label", "back", "help", "start", "count", "default")
_REPEATS_ALLOWED = 20


class Mistakes(Report):
    """A report that leaves out the codes in `withheld`, and gives up past a limit."""

    def __init__(self, withheld: frozenset[str] = frozenset()) -> None:
        super().__init__()
        self._withheld = withheld
        self._errors = self._met = 0

    def add(self, diagnostic: Diagnostic) -> None:
        known = len(self)
        if diagnostic.code not in self._withheld:
            super().add(diagnostic)
        if diagnostic.severity != "error":
            return
        self._errors += len(self) - known
        # A mistake is met again wherever its rule is used, and each time costs a suggestion.
        self._met += 1
        if max(self._errors, self._met // _REPEATS_ALLOWED) >= limits.READING_MISTAKES:
            too_many(self, diagnostic.span)


def too_many(report: Report, span: Span) -> NoReturn:
    message = "checking stopped here, after too many mistakes"
    give_up(report, "too-many-mistakes", span, message, "Mend these first.")


def give_up(report: Report, code: str, span: Span, message: str, advice: str = "") -> NoReturn:
    """For a limit, because going on would use up the time or memory that it protects."""
    Report.add(report, Diagnostic(code, message, span, advice))
    raise RuleError(found for found in report.diagnostics if found.severity == "error")


def refuse_name(report: Report, span: Span, name: str) -> set[str]:
    """Reports a name that is not one word, and gives the words that rules may have made of it."""
    better = re.sub(r"\W+", "_", name).strip("_")
    advice = f"Write {better}." if better.isidentifier() else "Start it with a letter."
    message = f'"{name}" cannot be a name: rules need one word of letters, digits and _'
    report.error("bad-name", span, message, advice)
    return {better, *better.split("_")}


def echoes_in(game: Mapping) -> frozenset[str]:
    """The codes that cannot be trusted, because the reader had to give up on a declaration."""
    return frozenset(
        code
        for section, codes in _ECHOES.items()
        if isinstance(game.get(section), Invalid)
        or (codes is _WORDS and any(map(_has_gap, _inside(game.get(section)))))
        for code in codes
    )


def _inside(node: Node | None) -> Iterator[Node]:
    if isinstance(node, Mapping):
        yield from (entry.value for entry in node if entry.key.text not in _DECLARE_NOTHING)
    elif isinstance(node, Sequence):
        yield from node.items


def _has_gap(node: Node) -> bool:
    return isinstance(node, Invalid) or any(map(_has_gap, _inside(node)))
