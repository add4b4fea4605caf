"""Checks one game as it stands in the editor, a setting at a time, and indexes its words."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from rulekit.analysis.findings import Findings, for_the_author
from rulekit.analysis.settings import Extremes, Setting, counts_to_try, single_variants
from rulekit.analysis.unused_names import unused_names
from rulekit.api.examples import Example, examples_of
from rulekit.language.box.inventory import word_at
from rulekit.language.box.options import declared_options, option_values, player_range
from rulekit.language.checker import whole_game
from rulekit.language.checker.whole_game import CheckedGame, check_game
from rulekit.language.syntax.parser import Parser, Syntax
from rulekit.lsp.declarations import index_box, index_keys, index_plain_uses
from rulekit.lsp.outline import Spot, outline
from rulekit.lsp.recording import Recording
from rulekit.lsp.rule_texts import RuleText, index_moves, share_among_twins, words_of
from rulekit.lsp.symbols import Index, Symbol
from rulekit.lsp.unrun_plugins import Unrun, read_unrun
from rulekit.model.diagnostics import Diagnostic, Report, RuleError, UsageError
from rulekit.model.functions import Signature
from rulekit.plugins.registry import PLUGIN_FILE, functions_of, plugins_for
from rulekit.reader import GameFiles, Mapping, Node, Scalar, assemble

_NOT_INSTALLED = ("missing-plugin", "code-not-allowed")
_UNRUN_HELP = (
    "An editor runs no plugin.py, so a call that it cannot find is taken on trust.\n"
    "To check those too, run `rulekit validate --allow-code`."
)


class KeepingParser(Parser):
    """Keeps the values that it has parsed, since sizes never reach the checker."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.values: dict[Scalar, list[Syntax]] = {}

    def value(self, node: Node, start: str = "value") -> list[Syntax]:
        parsed = super().value(node, start)
        if isinstance(node, Scalar):
            self.values[node] = parsed
        return parsed


class Analysis:
    """Work is done by `advance`, in pieces, so that a newer text need not wait for an older."""

    def __init__(self, files: GameFiles, folder: Path) -> None:
        self.files, self.folder = files, folder
        self.games: dict[Setting, CheckedGame | None] = {}
        self.functions: dict[str, Signature] = {}
        self.uses_plugins = False
        self.is_finished = False
        self._index = Index(folder)
        self._findings = Findings()
        self._assembled: dict[tuple[str, ...], tuple[Mapping, Report]] = {}
        self._used_by_tests: set[tuple[str, str]] = set()
        self._is_indexed = False
        self._work = self._checks()

    @cached_property
    def spots(self) -> list[Spot]:
        return [spot for layer in self.files.layers for spot in outline(layer.source)]

    @cached_property
    def rules(self) -> list[RuleText]:
        """Every rule that is written in the files, even one that an overlay replaces."""
        found = {s.scalar.span: RuleText(s.scalar, s.start) for s in self.spots if s.start}
        for game in filter(None, self.games.values()):
            for carried in game.names.box.carried.values():
                start = "statement" if carried.kind == "step" else "value"
                found |= {cell.span: RuleText(cell, start) for cell in carried.cells.values()}
        return list(found.values())

    @cached_property
    def index(self) -> Index:
        while not self._is_indexed:
            self.advance()
        index_keys(self.spots, self._index)
        for game in filter(None, self.games.values()):
            index_box(game, self._index)
            share_among_twins(game, self._index)
        index_plain_uses(self.spots, self._index)
        index_moves(self.rules, self._index)
        return self._index

    def advance(self) -> None:
        self.is_finished = next(self._work, True)

    def finish(self) -> None:
        while not self.is_finished:
            self.advance()

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Those found so far."""
        found = self._findings.diagnostics(list(self.games) if self.is_finished else ())
        return for_the_author(found, self.files)

    def _checks(self) -> Iterator[bool]:
        """First the plain game, then whatever has other rules, and last the other numbers."""
        homes = single_variants(self.files)
        examples = list(examples_of(self.files))
        for variants in homes:
            self._checked(plain := self.plainest(variants))
            for example in [e for e in examples if self._setting_of(e) == plain]:
                examples.remove(example)
                self._check_test(example)
            yield False
        for example in examples:
            self._check_test(example)
            yield False
        self._is_indexed = True
        for setting in self._other_numbers(homes):
            if setting not in self.games:
                self._checked(setting)
                yield False
        if not self._findings.failed:
            games = list(filter(None, self.games.values()))
            self._findings.add(unused_names(games, self._used_by_tests))

    def _other_numbers(self, homes: list[tuple[str, ...]]) -> Iterator[Setting]:
        extremes = Extremes()
        for variants in homes:
            game = self._assemble(variants)[0]
            counts = player_range(game, Report())
            yield from (Setting(variants, (), players) for players in counts)
            for options in extremes.new_among(declared_options(game, Report()).values()):
                if not self._findings.failed:
                    yield from (
                        Setting(variants, options, n) for n in counts_to_try(counts, options)
                    )

    def _assemble(self, variants: tuple[str, ...]) -> tuple[Mapping, Report]:
        if variants not in self._assembled:
            self._assembled[variants] = assemble(self.files, variants, report := Report()), report
        return self._assembled[variants]

    def plainest(self, variants: tuple[str, ...]) -> Setting:
        return Setting(variants, (), player_range(self._assemble(variants)[0], Report())[0])

    def _setting_of(self, example: Example) -> Setting | None:
        variants = tuple(dict.fromkeys(example.variants))
        if not all(name in self.files.changes for name in variants):
            return None
        # A name with a dot in it is a cell's, whose value has no bearing on the checking.
        options = tuple(pair for pair in sorted(example.options.items()) if "." not in pair[0])
        players = word_at(example.spec, "players")
        counts = player_range(self._assemble(variants)[0], Report())
        return Setting(variants, options, next((n for n in counts if str(n) == players), counts[0]))

    def _check_test(self, example: Example) -> None:
        try:
            setting = self._setting_of(example) or self.plainest(example.variants)
            if game := self._checked(setting):
                self._used_by_tests |= game.check_test(example.spec.get("do"))[1]
        except RuleError as error:
            self._findings.add(error.diagnostics)
        except UsageError as error:
            self._findings.add([example.cannot_be_set_up(error)])

    def _checked(self, setting: Setting) -> CheckedGame | None:
        if setting not in self.games:
            index = Index(self.folder) if self._is_indexed else self._index
            self.games[setting] = self.check(setting, index)[0]
        return self.games[setting]

    def check(
        self,
        setting: Setting,
        index: Index,
        parser_for: Callable[[Report], KeepingParser] = KeepingParser,
        probe: str = "",
    ) -> tuple[CheckedGame | None, Recording]:
        """Raises UsageError for an option that the game does not have."""
        game, reading = self._assemble(setting.variants)
        report = Report()
        report.extend(reading.diagnostics)
        options = declared_options(game, report)
        values = option_values(options, {} if report.failed else dict(setting.options))
        functions, unrun = self._functions(game, report)
        recording, parser = Recording(index, unrun, probe), parser_for(report)
        settled = whole_game.Setting(
            game,
            parser,
            functions,
            {name: (option, values[name]) for name, option in options.items()},
            player_range(game, report),
            {},
            self.files.reading,
            self.files.inherited,
            # Once all rules are indexed, only a plugin's calls still need watching.
            recording if unrun or probe or not self._is_indexed else None,
        )
        checked = None
        try:
            checked = check_game(settled, setting.players, report)
            _index_sizes(checked, parser, recording, index)
        except RuleError as error:
            report.extend(error.diagnostics)
        self._findings.add(report.diagnostics, setting)
        return checked, recording

    def _functions(
        self, game: Mapping, report: Report
    ) -> tuple[dict[str, Signature], Unrun | None]:
        listed = [item for item in game.items("plugins") if isinstance(item, Scalar)]
        beside = [folder / PLUGIN_FILE for folder in self.files.folders]
        self.uses_plugins |= bool(listed) or any(file.is_file() for file in beside)
        plugins = plugins_for(listed, self.files.folders, False, doubts := Report())
        functions, unrun = functions_of(listed, plugins, report), None
        for found in doubts.diagnostics:
            if found.code in _NOT_INSTALLED:
                unrun = unrun or read_unrun(beside)
                functions |= unrun.functions
            is_unrun = found.code == "code-not-allowed"
            report.add(replace(found, severity="advice", help=_UNRUN_HELP) if is_unrun else found)
        self.functions |= functions
        return functions, unrun


def _index_sizes(game: CheckedGame, parser: KeepingParser, seen: Recording, index: Index) -> None:
    for scalar, lines in parser.values.items():
        for word in words_of(lines) if scalar not in seen.checked else ():
            if word.text in game.names.box.constants.used:
                option = game.names.options[word.text][0]
                index.add(word.span, Symbol("option", word.text)).types[option.type] = None
