"""Finds a game by name or path, and lists what is installed."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from rulekit.api.game import Game
from rulekit.api.rulebook import Rulebook
from rulekit.language.box.inventory import word_at
from rulekit.model.diagnostics import Report, UsageError
from rulekit.model.wording import did_you_mean, printable
from rulekit.plugins.registry import InstalledGame, registry
from rulekit.reader import GameFiles, assemble, holds_games, open_game
from rulekit.reader.origin import Desk

GameSource = str | os.PathLike[str]


def installed_games() -> list[InstalledGame]:
    return sorted(registry().games.values())


def find_game(game: GameSource) -> Path:
    """An installed game comes before a folder of its name, unless it is one that gives way."""
    installed, path = registry(), Path(game)
    found = installed.games.get(game) if isinstance(game, str) else None
    if found and not (found.gives_way and holds_games(path)):
        return found.path
    looks_like_path = not isinstance(game, str) or path.suffix or len(path.parts) > 1
    if looks_like_path or (game and os.path.lexists(path)):
        return path
    advice = did_you_mean(str(game), installed.games) or "`rulekit list` names the installed games."
    broken = [f" Note that {problem.message}." for problem in installed.problems]
    raise UsageError(printable(f'There is no game called "{game}". {advice}{"".join(broken)}'))


def open_files(game: GameSource, report: Report, desk: Desk | None = None) -> GameFiles:
    """Raises RuleError if the files cannot be read at all."""
    games = registry().games
    giving_way = {name for name in games if games[name].gives_way}
    paths = {name: games[name].path for name in games}
    return open_game(find_game(game), lambda: paths, report, giving_way, desk)


def load(
    game: GameSource,
    variants: Sequence[str] = (),
    options: Mapping[str, object] | None = None,
    allow_code: bool = False,
) -> Game:
    """Loads an installed game by name, or a file, or a folder that holds game.yaml."""
    report = Report()
    files = open_files(game, report)
    chosen = [variants] if isinstance(variants, str) else variants
    return Game(Rulebook(files, chosen, options or {}, report, allow_code))


def summary(path: Path) -> tuple[str, str, str]:
    """A game's title, player counts and description, without checking its rules."""
    report = Report()
    game = assemble(open_files(path, report), (), report)
    report.raise_errors()
    return word_at(game, "name"), word_at(game, "players"), word_at(game, "about").strip()
