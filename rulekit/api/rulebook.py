"""A game's files with variants and options chosen, checked and compiled for each player count."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from rulekit.compiler import compile_game
from rulekit.language.box.options import declared_options, option_text, option_values, player_range
from rulekit.language.checker.whole_game import CheckedGame, Setting, check_game
from rulekit.language.syntax.parser import Parser
from rulekit.model.diagnostics import Report, RuleError
from rulekit.plugins.registry import functions_of, plugins_for
from rulekit.reader import GameFiles, Scalar, assemble
from rulekit.runtime.program import Program

_NO_FUNCTIONS = ("missing-plugin", "broken-plugin", "code-not-allowed")


class Rulebook:
    """Mistakes and warnings gather in `report`. After an error, methods raise RuleError."""

    def __init__(
        self,
        files: GameFiles,
        variants: Sequence[str],
        options: Mapping[str, object],
        report: Report,
        allow_code: bool = False,
        code_folders: Sequence[Path] | None = None,
        optimise: bool = True,
    ) -> None:
        self.files, self.report, self.allow_code = files, report, allow_code
        self.variants = tuple(dict.fromkeys(variants))
        self.rules = assemble(files, self.variants, report)
        self.players = player_range(self.rules, report)
        self.options = declared_options(self.rules, report)
        if options:
            report.raise_errors()
        # A name with a dot in it is a cell's, as in Hex.cost.
        self.cells = {
            name: "none" if value is None else option_text(value).strip()
            for name, value in options.items()
            if "." in str(name)
        }
        chosen = {name: value for name, value in options.items() if name not in self.cells}
        self.values = option_values(self.options, chosen)
        listed = [item for item in self.rules.items("plugins") if isinstance(item, Scalar)]
        folders = files.folders if code_folders is None else code_folders
        self.plugins = plugins_for(listed, folders, allow_code, report)
        if any(d.code in _NO_FUNCTIONS and d.severity == "error" for d in report.diagnostics):
            # Every call of its functions would be a further error.
            report.raise_errors()
        self._setting = Setting(
            self.rules,
            Parser(report),
            functions_of(listed, self.plugins, report),
            {name: (option, self.values[name]) for name, option in self.options.items()},
            self.players,
            self.cells,
            files.reading,
        )
        self._optimise = optimise
        self._checked: dict[int, CheckedGame] = {}
        self._programs: dict[int, Program] = {}
        self._failures: dict[int, RuleError] = {}

    def checked(self, players: int) -> CheckedGame:
        if players not in self._checked and players not in self._failures:
            # A mistake that shows with one player count must not spoil the others.
            own = Report()
            try:
                self._checked[players] = check_game(self._setting, players, own)
            except RuleError as error:
                own.extend(error.diagnostics)
            own.extend(self.report.diagnostics)
            if own.failed:
                errors = [found for found in own.diagnostics if found.severity == "error"]
                self._failures[players] = RuleError(errors)
            else:
                self.report.extend(own.diagnostics)
        if players in self._failures:
            raise self._failures[players]
        return self._checked[players]

    def draft(self, players: int) -> CheckedGame | None:
        """The rules as far as they could be checked, even if they hold mistakes."""
        with suppress(RuleError):
            self.checked(players)
        return self._checked.get(players)

    def checked_so_far(self) -> list[CheckedGame]:
        return list(self._checked.values())

    def program(self, players: int) -> Program:
        if players not in self._programs:
            self._programs[players] = compile_game(self.checked(players).rules, self._optimise)
        return self._programs[players]
