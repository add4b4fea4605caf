"""Finds the installed plugins, and settles which of them a game gets."""

import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, NamedTuple

from rulekit.model.diagnostics import Diagnostic, Report
from rulekit.model.functions import Signature
from rulekit.model.wording import did_you_mean
from rulekit.plugins import bundled, hooks
from rulekit.plugins.plugin import Plugin, load_file, load_plugin
from rulekit.reader import Scalar

BUNDLED = "bundled"
_PLUGIN_FILE = "plugin.py"


class InstalledGame(NamedTuple):
    name: str
    path: Path
    origin: str


@dataclass
class Registry:
    """On a clash the first to come keeps a name: bundled, then in alphabetical order."""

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
                self._add_game(InstalledGame(name, path, plugin.name), plugin)

    def _add_game(self, game: InstalledGame, plugin: Plugin) -> None:
        first = self.games.setdefault(game.name, game)
        if first is not game:
            message = f"{plugin.name} and {first.origin} both have a game called {game.name}"
            self.problems.append(
                plugin.warning("plugin-clash", f"{message}. The name means {first.origin}'s")
            )
        elif plugin.name == BUNDLED and (game.path / _PLUGIN_FILE).is_file():
            self.add(load_file(game.name, game.path / _PLUGIN_FILE))

    def folders(self) -> set[Path]:
        paths = (game.path.resolve() for game in self.games.values())
        return {path if path.is_dir() else path.parent for path in paths}


@cache
def registry() -> Registry:
    found = Registry({}, {}, [])
    found.add(load_plugin(BUNDLED, "", lambda: bundled))
    for point in sorted(entry_points(group=hooks.PROJECT), key=lambda point: point.name):
        found.add(load_plugin(point.name, point.dist.version if point.dist else "", point.load))
    return found


def gather_bots(
    more: Sequence[Plugin] = (),
) -> tuple[dict[str, Callable[..., Any]], list[Diagnostic]]:
    # By name, because the bots are built on the API, which is built on this.
    own = load_plugin(BUNDLED, "", lambda: importlib.import_module("rulekit.bots.bundled"))
    owners: dict[str, Plugin] = {}
    clashes = [own.warning("broken-plugin", own.problem)] if own.problem else []
    for plugin in dict.fromkeys((own, *more, *registry().plugins.values())):
        for name in plugin.bots:
            first = owners.setdefault(name, plugin)
            if first is not plugin:
                message = f"{plugin.name} and {first.name} both have a bot called {name}"
                clashes.append(
                    plugin.warning("plugin-clash", f"{message}. The name means {first.name}'s")
                )
    return {name: plugin.bots[name] for name, plugin in owners.items()}, clashes


def plugins_for(
    listed: Sequence[Scalar], folders: Sequence[Path], allow_code: bool, report: Report
) -> list[Plugin]:
    """The plugins that a game lists, and with `allow_code` those that lie beside its files."""
    installed = registry()
    names = [item.text for item in listed]
    unmet = [name for name in names if name not in installed.plugins]
    files = [folder.resolve() / _PLUGIN_FILE for folder in dict.fromkeys(folders)]
    beside = [file for file in files if file.is_file() and file.parent not in installed.folders()]
    local: dict[str, Plugin] = {}
    for file in beside if allow_code else ():
        free = [name for name in unmet if name not in local]
        name = file.parent.name if file.parent.name in names or not free else free[0]
        local[name] = load_file(name, file)
    found = {name: plugin for name, plugin in local.items() if not plugin.problem}
    for item in listed:
        plugin = local.get(item.text) or installed.plugins.get(item.text)
        if plugin is None and beside and not allow_code:
            message = (
                f"the plugin {item.text} is not installed, and the {_PLUGIN_FILE} here was not run"
            )
            advice = "It is Python code. If you trust it, pass --allow-code (allow_code=True)."
            report.error("code-not-allowed", item.span, message, advice)
        elif plugin is None:
            advice = did_you_mean(item.text, installed.plugins) or (
                f"Install it, or put its {_PLUGIN_FILE} beside this file and pass --allow-code."
            )
            report.error(
                "missing-plugin", item.span, f"the plugin {item.text} is not installed", advice
            )
        elif plugin.problem:
            report.error("broken-plugin", item.span, plugin.problem)
        else:
            found[item.text] = plugin
    report.extend(
        p.warning("broken-plugin", p.problem)
        for p in local.values()
        if p.problem and p.name not in names
    )
    return list(found.values())


def functions_for(
    listed: Sequence[Scalar], plugins: Sequence[Plugin], taken: Sequence[str], report: Report
) -> dict[str, Signature]:
    """The library, and the functions of the listed plugins. No plugin may use a `taken` name."""
    functions: dict[str, Signature] = {}
    for item in listed:
        for plugin in (plugin for plugin in plugins if plugin.name == item.text):
            for name, signature in plugin.functions.items():
                first = functions.setdefault(name, signature)
                if first is not signature or name in taken:
                    other = "the library" if name in taken else f"the plugin {first.plugin}"
                    message = (
                        f"the plugin {plugin.name} and {other} both have a function called {name}"
                    )
                    report.error("plugin-clash", item.span, message, "One of them must be renamed.")
    return registry().plugins[BUNDLED].functions | functions
