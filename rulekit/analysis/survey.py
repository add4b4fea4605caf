"""What can be found without random play: mistakes in each setting, and names that nothing uses."""

from collections.abc import Sequence

from rulekit.analysis.blank_steps import blank_steps
from rulekit.analysis.findings import Findings
from rulekit.analysis.settings import Extremes, Options, Setting, counts_to_try, single_variants
from rulekit.analysis.unused_names import unused_names
from rulekit.api.examples import ExampleRunner
from rulekit.api.rulebook import Rulebook
from rulekit.model.diagnostics import Diagnostic, RuleError


class Survey:
    """Checks every variant with every player count, and each option at its extremes."""

    def __init__(self, runner: ExampleRunner, findings: Findings) -> None:
        self._runner, self._findings = runner, findings
        self.tried: list[Setting] = []
        self.sound: dict[Setting, Rulebook] = {}
        loaded = [self._check(variants, ()) for variants in single_variants(runner.files)]
        extremes = Extremes()
        for rulebook in filter(None, loaded):
            for options in extremes.new_among(rulebook.options.values()):
                self._check(rulebook.variants, options)

    def _check(self, variants: tuple[str, ...], options: Options) -> Rulebook | None:
        try:
            rulebook = self._runner.rulebook(variants, dict(options))
        except RuleError as error:
            self._findings.add(error.diagnostics, Setting(variants, options, 0))
            return None
        counts = counts_to_try(rulebook.players, options)
        settings = [Setting(variants, options, players) for players in counts]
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
        games = [
            checked
            for rulebook in self._runner.rulebooks.values()
            for checked in rulebook.checked_so_far()
        ]
        return unused_names(games, self._runner.reached.names)
