"""Loads one plugin. Each has a plugin manager of its own, so that none can break another."""

import importlib.util
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pluggy

from rulekit.model.diagnostics import Diagnostic
from rulekit.model.functions import Signature
from rulekit.model.source import Source, Span
from rulekit.model.wording import choices_help
from rulekit.plugins import hooks
from rulekit.plugins.calling import describe_exception, signature_of
from rulekit.plugins.declared import Effect, Function

_HOOK_NAMES = [name for name in vars(hooks) if name.startswith("rulekit_")]


@dataclass(eq=False)
class Plugin:
    """A plugin with a `problem` supplies nothing."""

    name: str
    version: str
    problem: str = ""
    games: dict[str, Path] = field(default_factory=dict)
    functions: dict[str, Signature] = field(default_factory=dict)
    bots: dict[str, Callable[..., Any]] = field(default_factory=dict)

    @cached_property
    def manager(self) -> pluggy.PluginManager:
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        return manager

    def implements(self, hook: str) -> bool:
        return not self.problem and bool(getattr(self.manager.hook, hook).get_hookimpls())

    def call(self, hook: str, **arguments: object) -> list[Any]:
        results: list[Any] = getattr(self.manager.hook, hook)(**arguments)
        return results

    def warning(self, code: str, message: str) -> Diagnostic:
        return Diagnostic(code, message, Span(Source(f"<plugin {self.name}>")), severity="warning")


def load_plugin(name: str, version: str, get_module: Callable[[], object]) -> Plugin:
    plugin = Plugin(name, version)
    stage = "could not be imported"
    try:
        module = get_module()
        stage = "has a faulty hook"
        _register(plugin, module)
        stage = "failed in rulekit_games"
        plugin.games = {game: Path(path) for game, path in _named(plugin, "rulekit_games")}
        stage = "failed in rulekit_bots"
        plugin.bots = dict(_named(plugin, "rulekit_bots"))
        for hook, kind in (("rulekit_functions", Function), ("rulekit_effects", Effect)):
            stage = f"failed in {hook}"
            for declared in (item for result in plugin.call(hook) for item in result):
                _add_function(plugin, declared, kind)
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, _Faulty) else describe_exception(error)
        return Plugin(name, version, f"the plugin {name} {stage}: {cause}")
    return plugin


class _Faulty(Exception):
    pass


def _register(plugin: Plugin, module: object) -> None:
    for name in dir(module):
        marked = plugin.manager.parse_hookimpl_opts(module, name)
        if marked is None and name in _HOOK_NAMES:
            raise _Faulty(f"{name} needs the decorator @rulekit.hookimpl")
        hook = marked is not None and (marked.get("specname") or name)
        if hook and marked and hook not in _HOOK_NAMES and not marked.get("optionalhook"):
            raise _Faulty(
                f"there is no hook called {hook}. {choices_help('hook', hook, _HOOK_NAMES)}"
            )
    try:
        plugin.manager.register(module, plugin.name)
    except pluggy.PluginValidationError as error:
        raise _Faulty(" ".join(str(error).split())) from None


def _named(plugin: Plugin, hook: str) -> Iterator[tuple[str, Any]]:
    for result in plugin.call(hook):
        if not isinstance(result, Mapping) or not all(isinstance(key, str) for key in result):
            raise _Faulty(f"it returned a {type(result).__name__}, not a mapping from names")
        yield from result.items()


def _add_function(plugin: Plugin, declared: object, kind: type) -> None:
    if isinstance(declared, Signature):
        signature = declared
    elif isinstance(declared, kind) and isinstance(declared, Function | Effect):
        signature = signature_of(declared, plugin.name)
    else:
        raise _Faulty(f"it gave a {type(declared).__name__}, not a rulekit.{kind.__name__}")
    if plugin.functions.setdefault(signature.name, signature) is not signature:
        raise _Faulty(f"it declares {signature.name} twice")


def load_file(name: str, path: Path) -> Plugin:
    """Runs a plugin.py."""

    def run() -> object:
        spec = importlib.util.spec_from_file_location(f"rulekit_plugin_{abs(hash(path))}", path)
        assert spec is not None
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        # Compiled afresh, so that no stale or planted bytecode beside the file is used.
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
        return module

    return load_plugin(name, "", run)
