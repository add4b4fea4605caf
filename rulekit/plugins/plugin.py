"""Loads one plugin. Each has a plugin manager of its own, so that none can break another."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

import pluggy

from rulekit.model.diagnostics import Diagnostic
from rulekit.model.functions import Signature
from rulekit.model.source import Source, Span
from rulekit.model.wording import choices_help
from rulekit.plugins import hooks
from rulekit.plugins.declared import Effect, Function
from rulekit.plugins.guarded_calls import Faulty, describe_exception, signature_of
from rulekit.plugins.handles import described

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
        if not any(map(plugin.implements, _HOOK_NAMES)):
            stage = "has no hooks"
            raise Faulty("nothing in it is marked with @rulekit.hookimpl")
        stage = "failed in rulekit_games"
        plugin.games = {key: _game_path(key, path) for key, path in _named(plugin, "rulekit_games")}
        stage = "failed in rulekit_bots"
        plugin.bots = {key: _bot_maker(key, maker) for key, maker in _named(plugin, "rulekit_bots")}
        for hook, kind in (("rulekit_functions", Function), ("rulekit_effects", Effect)):
            stage = f"failed in {hook}"
            for declared in several(plugin.call(hook)):
                _add_function(plugin, declared, kind)
    except (Exception, SystemExit) as error:
        return Plugin(name, version, f"the plugin {name} {stage}: {describe_exception(error)}")
    return plugin


def _register(plugin: Plugin, module: object) -> None:
    for name in dir(module):
        marked = plugin.manager.parse_hookimpl_opts(module, name)
        if marked is None:
            if name in _HOOK_NAMES:
                raise Faulty(f"{name} needs the decorator @rulekit.hookimpl")
        elif (hook := marked.get("specname") or name) in _HOOK_NAMES:
            continue
        elif not marked.get("optionalhook"):
            advice = choices_help("hook", hook, _HOOK_NAMES)
            raise Faulty(f"there is no hook called {hook}. {advice}")
    try:
        plugin.manager.register(module, plugin.name)
    except pluggy.PluginValidationError as error:
        raise Faulty(" ".join(str(error).split())) from None


def several(results: list[Any]) -> Iterator[object]:
    """The items that the implementations of a hook returned or yielded."""
    for result in results:
        if isinstance(result, str | Mapping) or not isinstance(result, Iterable):
            raise Faulty(f"it returned {described(result)}, not a list")
        yield from result


def _named(plugin: Plugin, hook: str) -> Iterator[tuple[str, object]]:
    for result in plugin.call(hook):
        if not isinstance(result, Mapping):
            raise Faulty(f"it returned {described(result)}, not a mapping from names")
        for name, value in result.items():
            if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]*", name):
                raise Faulty(f"{name!r} is not a name: use letters, digits, _ and -")
            yield name, value


def _game_path(name: str, path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).is_absolute():
        raise Faulty(f"the game {name} needs an absolute path, such as Path(__file__).parent")
    return Path(path)


def _bot_maker(name: str, maker: object) -> Callable[..., Any]:
    if not callable(maker):
        raise Faulty(f"the bot {name} needs a class, or a function that makes one bot")
    return maker


def _add_function(plugin: Plugin, declared: object, kind: type) -> None:
    if isinstance(declared, Signature):
        signature = declared
    elif isinstance(declared, kind) and isinstance(declared, Function | Effect):
        signature = signature_of(declared, plugin.name)
    else:
        raise Faulty(f"it gave {described(declared)}, not a rulekit.{kind.__name__}")
    if plugin.functions.setdefault(signature.name, signature) is not signature:
        raise Faulty(f"it declares {signature.name} twice")


def load_file(name: str, path: Path) -> Plugin:
    """Runs a plugin.py, unless it has run already and is unchanged."""
    try:
        return _run_file(name, path, path.read_bytes())
    except OSError as error:
        return Plugin(name, "", f"the plugin {name} could not be read: {error.strerror}")


@lru_cache(maxsize=32)
def _run_file(name: str, path: Path, source: bytes) -> Plugin:
    def run() -> ModuleType:
        module = ModuleType(f"rulekit_plugin_{abs(hash(path))}")
        module.__file__ = str(path)
        sys.modules[module.__name__] = module
        # Compiled afresh, so that no stale or planted bytecode beside the file is used.
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
        return module

    return load_plugin(name, "", run)
