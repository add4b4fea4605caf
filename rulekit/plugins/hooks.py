"""The hooks that a plugin may implement. docs/programming/plugins.md shows each in use."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pluggy

from rulekit.plugins.declared import Effect, Function

PROJECT = "rulekit"
hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)


@_hookspec
def rulekit_games() -> Mapping[str, Path] | None:
    """Each game's name, with its file or the folder that holds its game.yaml."""


@_hookspec
def rulekit_functions() -> Iterable[Function] | None:
    """Functions for the rules of the games that list this plugin."""


@_hookspec
def rulekit_effects() -> Iterable[Effect] | None:
    """Effects that those games can run with `do`."""


@_hookspec
def rulekit_bots() -> Mapping[str, Callable[..., Any]] | None:
    """Each bot's name, with a callable that makes an object with `choose(turn)`."""


@_hookspec
def rulekit_checks(game: Any) -> Iterable[str] | None:
    """Called by `validate` with each loaded game. Each sentence given becomes an error."""


@_hookspec
def rulekit_event(game: Any, event: dict[str, Any]) -> None:
    """Called with each event as a spectator sees it. Samples and playouts have none."""
