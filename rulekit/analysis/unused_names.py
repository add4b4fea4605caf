"""Finds the names that no variant, player count or test uses."""

from collections.abc import Collection, Sequence

from rulekit.language.checker.whole_game import CheckedGame
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.source import Span
from rulekit.reader import Mapping


def unused_names(
    games: Sequence[CheckedGame], used_by_tests: Collection[tuple[str, str]]
) -> list[Diagnostic]:
    idle = {name: found for game in reversed(games) for name, found in game.never_used.items()}
    return [
        warning
        for name, warning in idle.items()
        if name not in used_by_tests and not any(_uses(game, name, warning.span) for game in games)
    ]


def _uses(game: CheckedGame, name: tuple[str, str], declared: Span) -> bool:
    """A game that does not warn of a name either uses it or does not have it."""
    if name in game.never_used:
        return False
    return name in game.names.used or _has_key_on(game.names.game, declared)


def _has_key_on(mapping: Mapping, line: Span) -> bool:
    return any(
        (entry.key.span.source, entry.key.span.line) == (line.source, line.line)
        or (isinstance(entry.value, Mapping) and _has_key_on(entry.value, line))
        for entry in mapping
    )
