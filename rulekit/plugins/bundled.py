"""The bundled games and the library, which arrive through the same hooks as anyone's."""

from collections.abc import Iterable
from pathlib import Path

from rulekit.model.functions import Signature
from rulekit.model.resources import bundled_folder
from rulekit.plugins.hooks import hookimpl
from rulekit.runtime.library import FUNCTIONS


@hookimpl
def rulekit_games() -> dict[str, Path]:
    files = sorted(bundled_folder("games").glob("*/game.yaml"))
    return {file.parent.name: file.parent for file in files}


@hookimpl
def rulekit_functions() -> Iterable[Signature]:
    return FUNCTIONS
