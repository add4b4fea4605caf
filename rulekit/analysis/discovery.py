"""Turns the paths that someone typed into the games to validate."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from rulekit.api.loader import find_game
from rulekit.model.diagnostics import Diagnostic, UsageError
from rulekit.model.source import Source, Span
from rulekit.reader import looks_like_game

_FOREIGN_FOLDERS = {"node_modules", "site-packages", "__pycache__"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}


def games_at(paths: Iterable[str], only_games: bool = False) -> Iterator[str | Diagnostic]:
    """Each game once, or why a path gave none. `only_games` passes over other named files."""
    seen = set()
    for typed in paths:
        for found in _games_at(typed, only_games):
            identity = found if isinstance(found, Diagnostic) else _identity(found)
            if identity not in seen:
                seen.add(identity)
                yield found


def _identity(game: str) -> str:
    path = os.path.realpath(find_game(game))
    return os.path.join(path, "game.yaml") if os.path.isdir(path) else path  # noqa: PTH112, PTH118


def _games_at(typed: str, only_games: bool) -> list[str | Diagnostic]:
    try:
        path = find_game(typed)
    except UsageError as error:
        advice = str(error).partition('". ')[2]
        return [_nothing(typed, "there is no file, folder or installed game of this name", advice)]
    if path != Path(typed):
        return [typed]
    if not os.path.isdir(path):  # noqa: PTH112  Unlike `Path.is_dir`, it takes any name.
        passed_over = only_games and os.path.isfile(path) and not looks_like_game(path)  # noqa: PTH113
        return [] if passed_over else [typed]
    advice = "A game is a .yaml file with the line `rulekit: 1`."
    return list(_search(path)) or [_nothing(typed, "there is no game in this folder", advice)]


def _nothing(typed: str, message: str, advice: str) -> Diagnostic:
    return Diagnostic("no-game", message, Span(Source(typed)), advice)


def _search(top: Path) -> Iterator[str | Diagnostic]:
    unreadable: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=unreadable.append):
        if Path(folder) != top and _ENVIRONMENT_MARKS & {*folders, *files}:
            folders.clear()
            continue
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _FOREIGN_FOLDERS)
        for name in sorted(files):
            if name[0] != "." and looks_like_game(Path(folder, name)):
                yield str(Path(folder, name))
    for error in unreadable:
        message = f"this folder cannot be searched: {error.strerror}"
        yield Diagnostic("bad-file", message, Span(Source(str(error.filename))))
