"""Finds the installed plugins, and settles which of them a game gets."""

import os
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

from rulekit.model.diagnostics import Diagnostic, Report
from rulekit.model.functions import Signature
from rulekit.model.resources import bundled_folder
from rulekit.model.wording import did_you_mean
from rulekit.plugins import bundled, hooks
from rulekit.plugins.plugin import Plugin, load_file, load_plugin
from rulekit.reader import Scalar

BUNDLED = "bundled"
PLUGIN_FILE = "plugin.py"


@cache
def _reserved_names() -> frozenset[str]:
    text = (bundled_folder("games") / "reserved-names.txt").read_text(encoding="utf-8")
    return frozenset(line for line in text.splitlines() if not line.startswith("#"))


class InstalledGame(NamedTuple):
    name: str
    path: Path
    origin: str

    @property
    def gives_way(self) -> bool:
        return self.origin == BUNDLED and self.name not in _reserved_names()


@dataclass
class Registry:
    """On a clash the first to come keeps a name. Plugins come in alphabetical order."""

    plugins: dict[str, Plugin]
    games: dict[str, InstalledGame]
    problems: list[Diagnostic]

    def add(self, plugin: Plugin) -> None:
        if self.plugins.setdefault(plugin.name, plugin) is not plugin:
            message = f"two plugins are called {plugin.name}, so the second is left out"
            self.problems.append(plugin.warning("plugin-clash", message))
        elif plugin.problem:
            self.problems.append(plugin.warning("broken-plugin", plugin.problem))
        else:
            for name, path in plugin.games.items():
                if not (game := InstalledGame(name, path, plugin.name)).gives_way:
                    self._add_game(game, plugin)

    def fill_in(self) -> None:
        """Adds the bundled games that give way, under the names that are still free."""
        plugin = self.plugins[BUNDLED]
        for name, path in plugin.games.items():
            if name not in self.games:
                self._add_game(InstalledGame(name, path, BUNDLED), plugin)

    def _add_game(self, game: InstalledGame, plugin: Plugin) -> None:
        if not os.path.lexists(game.path):
            message = f"the plugin {plugin.name} has a game {game.name}, but {game.path} is missing"
            self.problems.append(plugin.warning("broken-plugin", message))
        elif (first := self.games.setdefault(game.name, game)) is not game:
            message = (
                f"the plugins {plugin.name} and {first.origin} both have a game called {game.name}"
            )
            self.problems.append(
                plugin.warning("plugin-clash", f"{message}. The name means {first.origin}'s")
            )
        elif plugin.name == BUNDLED and game.name not in self.plugins:
            code = game.path / PLUGIN_FILE
            if code.is_file():
                self.add(load_file(game.name, code))

    def folders(self) -> set[Path]:
        paths = (game.path.resolve() for game in self.games.values())
        return {path if path.is_dir() else path.parent for path in paths}


@cache
def registry() -> Registry:
    found = Registry({}, {}, [])
    found.add(load_plugin(BUNDLED, "", lambda: bundled))
    for point in sorted(entry_points(group=hooks.PROJECT), key=lambda point: point.name):
        found.add(load_plugin(point.name, point.dist.version if point.dist else "", point.load))
    found.fill_in()
    return found


def _files_beside(folders: Sequence[Path]) -> list[Path]:
    """The top layer's comes first. An installed game's code is installed with it."""
    files = dict.fromkeys(folder.resolve() / PLUGIN_FILE for folder in reversed(folders))
    return [file for file in files if file.is_file() and file.parent not in registry().folders()]


def _offers_any(name: str, functions: Set[str]) -> bool:
    plugin = registry().plugins.get(name)
    return plugin is not None and not functions.isdisjoint(plugin.functions)


def _run_files(files: Sequence[Path], listed: Sequence[str]) -> dict[str, Plugin]:
    """Each stands for a listed plugin: its folder's, a missing one, or the one that it copies."""
    installed = registry().plugins
    folders = {file.parent.name for file in files}
    unmet = [name for name in listed if name not in installed and name not in folders]
    local: dict[str, Plugin] = {}
    for file in files:
        name = file.parent.name
        if unmet and (name not in listed or name in local):
            name = unmet.pop()
        if name not in listed:
            offered = load_file(name, file).functions.keys()
            name = next((other for other in listed if _offers_any(other, offered)), name)
        if name not in local:
            local[name] = load_file(name, file)
    return local


def _report_absent(item: Scalar, has_unrun_file: bool, report: Report) -> None:
    message = f"the plugin {item.text} is not installed"
    if has_unrun_file:
        message += f", and the {PLUGIN_FILE} here was not run"
        advice = "It is Python code. If you trust it, pass --allow-code (allow_code=True)."
        report.error("code-not-allowed", item.span, message, advice)
    else:
        advice = did_you_mean(item.text, registry().plugins.keys() - {BUNDLED}) or (
            f"Install it, or put its {PLUGIN_FILE} beside this file and pass --allow-code."
        )
        report.error("missing-plugin", item.span, message, advice)


def plugins_for(
    listed: Sequence[Scalar], folders: Sequence[Path], allow_code: bool, report: Report
) -> list[Plugin]:
    """The plugins that a game lists, and with `allow_code` those that lie beside its files."""
    names = list(dict.fromkeys(item.text for item in listed))
    beside = _files_beside(folders)
    local = _run_files(beside, names) if allow_code else {}
    found = {name: plugin for name, plugin in local.items() if not plugin.problem}
    for item in listed:
        plugin = local.get(item.text) or registry().plugins.get(item.text)
        if plugin is None:
            _report_absent(item, bool(beside) and not allow_code, report)
        elif plugin.problem:
            report.error("broken-plugin", item.span, plugin.problem)
        else:
            found[item.text] = plugin
    for plugin in (plugin for name, plugin in local.items() if name not in names):
        if plugin.problem:
            report.add(plugin.warning("broken-plugin", plugin.problem))
        elif plugin.functions:
            message = f"the functions in {PLUGIN_FILE} are unused until `plugins` lists "
            report.add(plugin.warning("unused", message + plugin.name))
    return list(found.values())


def functions_of(
    listed: Sequence[Scalar], plugins: Sequence[Plugin], report: Report
) -> dict[str, Signature]:
    """The listed plugins' functions hide the library's, so that it can grow and break no game."""
    functions: dict[str, Signature] = {}
    for item in listed:
        for plugin in (plugin for plugin in plugins if plugin.name == item.text != BUNDLED):
            for name, signature in plugin.functions.items():
                first = functions.setdefault(name, signature)
                if first is not signature:
                    message = (
                        f"the plugins {plugin.name} and {first.plugin} "
                        f"both have a function called {name}"
                    )
                    advice = "List only one of them, or have one rename it."
                    report.error("plugin-clash", item.span, message, advice)
    return registry().plugins[BUNDLED].functions | functions
