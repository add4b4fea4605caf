"""What can be found without random play: mistakes in each setting, and names that nothing uses."""

from collections.abc import Sequence

from rulekit.analysis.blank_steps import blank_steps
from rulekit.analysis.findings import Findings
from rulekit.analysis.settings import Options, Setting, extremes
from rulekit.api.examples import ExampleRunner
from rulekit.api.rulebook import Rulebook
from rulekit.language.checker.whole_game import CheckedGame
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.source import Span
from rulekit.reader import Mapping


class Survey:
    """Checks every variant with every player count, and each option at its extremes."""

    def __init__(self, runner: ExampleRunner, findings: Findings) -> None:
        self._runner, self._findings = runner, findings
        self.tried: list[Setting] = []
        self.sound: dict[Setting, Rulebook] = {}
        homes = [(), *((name,) for name in runner.files.changes)]
        loaded = [self._check(variants, ()) for variants in homes]
        # A variant's options are tried with it only where it brings or changes them.
        known = set()
        for rulebook in filter(None, loaded):
            for option in rulebook.options.values():
                for options in extremes(option):
                    if (options, option.span) not in known:
                        known.add((options, option.span))
                        self._check(rulebook.variants, options)

    def _check(self, variants: tuple[str, ...], options: Options) -> Rulebook | None:
        try:
            rulebook = self._runner.rulebook(variants, dict(options))
        except RuleError as error:
            self._findings.add(error.diagnostics, Setting(variants, options, 0))
            return None
        counts = rulebook.players
        settings = [
            Setting(variants, options, players)
            for players in (sorted({counts[0], counts[-1]}) if options else counts)
        ]
        self.tried += settings
        for setting in settings:
            try:
                rulebook.checked(setting.players)
                self.sound[setting] = rulebook
            except RuleError as error:
                self._findings.add(error.diagnostics, setting)
        remarks = [found for found in rulebook.report.diagnostics if found.severity != "error"]
        self._findings.add(remarks, *settings)
        return None if rulebook.report.failed else rulebook

    def compile(self, settings: Sequence[Setting]) -> None:
        """A few limits show only now."""
        for setting in settings:
            try:
                self.sound[setting].program(setting.players)
            except RuleError as error:
                self._findings.add(error.diagnostics, setting)
                del self.sound[setting]

    def blank_steps(self) -> list[Diagnostic]:
        firsts = {rulebook: setting.players for setting, rulebook in self.sound.items()}
        return [
            found
            for book, players in firsts.items()
            for found in blank_steps(book.checked(players))
        ]

    def unused(self) -> list[Diagnostic]:
        """The names that no variant, player count or test uses."""
        games = [
            checked
            for rulebook in self._runner.rulebooks.values()
            for checked in rulebook.checked_so_far()
        ]
        idle = {name: found for game in reversed(games) for name, found in game.never_used.items()}
        return [
            warning
            for name, warning in idle.items()
            if name not in self._runner.reached.names
            and not any(_uses(game, name, warning.span) for game in games)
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
