"""Gathers each mistake once, however many settings show it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulekit.analysis.settings import Setting, in_words
from rulekit.model.diagnostics import Diagnostic
from rulekit.reader import GameFiles

Key = tuple[str, int, int, str, str]


def key_of(found: Diagnostic) -> Key:
    """Place and code tell mistakes apart, except that all of the plugins' share one place."""
    sentence = (
        found.message if found.code == "plugin-check" or "rulekit_checks" in found.message else ""
    )
    return found.file, found.line, found.column, found.code, sentence


def with_help(found: Diagnostic, *lines: str) -> Diagnostic:
    return replace(found, help="\n".join(line for line in (found.help, *lines) if line))


def for_the_author(found: Iterable[Diagnostic], files: GameFiles) -> list[Diagnostic]:
    """Without the warnings about a base, which are for the base's author."""
    foreign = files.inherited
    return [each for each in found if each.severity != "warning" or each.file not in foreign]


class Findings:
    def __init__(self) -> None:
        self._found: dict[Key, Diagnostic] = {}
        self._settings: dict[Key, list[Setting]] = {}
        self._open: dict[Key, set[Setting]] = {}

    def add(self, diagnostics: Iterable[Diagnostic], *settings: Setting) -> None:
        for found in diagnostics:
            self._found.setdefault(key_of(found), found)
            self._settings.setdefault(key_of(found), []).extend(settings)

    def improve(self, found: Diagnostic) -> None:
        """Puts a fuller account of a mistake in the place of an earlier one."""
        self._found[key_of(found)] = found

    def leave_open(self, found: Diagnostic, settings: set[Setting]) -> None:
        """Notes that a mistake was not looked for in these settings."""
        self._open[key_of(found)] = settings

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self._found.values())

    def diagnostics(self, tried: Sequence[Setting]) -> list[Diagnostic]:
        """In the order of their places, each with the settings that set it apart."""
        described = []
        for key, found in sorted(self._found.items()):
            searched = [setting for setting in tried if setting not in self._open.get(key, ())]
            setting = in_words(self._settings.get(key, ()), searched)
            described.append(with_help(found, setting and f"Found with {setting}."))
        return described
