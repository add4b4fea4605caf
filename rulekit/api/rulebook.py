"""A game's files with variants and options chosen, checked and compiled for each player count."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from rulekit.compiler import compile_game
from rulekit.language.box.options import declared_options, option_text, option_values, player_range
from rulekit.language.checker.whole_game import CheckedGame, Setting, check_game
from rulekit.language.syntax.parser import Parser
from rulekit.model.diagnostics import Report, RuleError, UsageError
from rulekit.model.source import Source, Span
from rulekit.plugins.registry import PLUGIN_FILE, functions_of, plugins_for
from rulekit.reader import GameFiles, Scalar, assemble, open_bundle
from rulekit.runtime.program import Program

_NO_FUNCTIONS = ("missing-plugin", "broken-plugin", "code-not-allowed")
_MOST_SPARES = 16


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
        self._allowed_code = _code_in(folders) if allow_code else {}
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
            files.inherited,
        )
        self._optimise = optimise
        self._checked: dict[int, CheckedGame] = {}
        self._programs: dict[int, Program] = {}
        self._failures: dict[int, RuleError] = {}
        self._spare_programs: dict[int, list[Program]] = {}

    @cached_property
    def recipe(self) -> str:
        """All that makes the same rulebook elsewhere, as JSON."""
        recipe = {
            "game": self.files.bundle(),
            "reading": self.files.reading,
            "variants": self.variants,
            "options": self.values | self.cells,
            "code": self._allowed_code,
            "optimise": self._optimise,
        }
        return json.dumps(recipe)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.recipe,)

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

    def program_where(self, players: int, suits: Callable[[Program], bool]) -> Program | None:
        """The usual program if it suits, or else one that is compiled apart, if that does."""
        spares = self._spare_programs.setdefault(players, [])
        if found := next(filter(suits, [self.program(players), *spares]), None):
            return found
        fresh = compile_game(self.checked(players).rules, self._optimise)
        if not suits(fresh):
            return None
        spares[:] = [fresh, *spares[: _MOST_SPARES - 1]]
        return fresh


def _code_in(folders: Sequence[Path]) -> dict[str, str]:
    """A digest of each plugin.py that lies in these folders, by its path."""
    found = {}
    for file in (folder.resolve() / PLUGIN_FILE for folder in folders):
        with suppress(OSError):
            found[str(file)] = hashlib.sha256(file.read_bytes()).hexdigest()
    return found


# Workers are sent many states of few games, and should compile each game once.
@lru_cache(maxsize=16)
def _unpickled(text: str) -> Rulebook:
    """Only the very code that was allowed is run."""
    recipe, report = json.loads(text), Report()
    folders = [Path(file).parent for file in recipe["code"]]
    present = _code_in(folders)
    for file, allowed in recipe["code"].items():
        if present.get(file) != allowed:
            raise UsageError(
                f"This pickle needs {file}, which is missing or has changed since it was allowed. "
                "It was not run. Load the game again with allow_code=True."
            )
    files = open_bundle(recipe["game"], Span(Source("<pickle>")), report, recipe["reading"])
    settings = recipe["variants"], recipe["options"], report
    return Rulebook(files, *settings, bool(folders), folders, recipe["optimise"])
