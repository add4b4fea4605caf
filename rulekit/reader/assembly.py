"""Merges a game's files and the chosen variants into one complete description."""

from collections import abc

from rulekit.model.diagnostics import Report, UsageError
from rulekit.model.wording import choices_help
from rulekit.reader.files import GameFiles
from rulekit.reader.nodes import Mapping
from rulekit.reader.overlay import merge, without
from rulekit.reader.reading import Reading, shown
from rulekit.reader.required import complete
from rulekit.reader.schema import GAME


def assemble(files: GameFiles, variants: abc.Sequence[str], report: Report) -> Mapping:
    """The game with these variants applied in order. One that is named twice applies once."""
    for name in variants:
        if name not in files.changes:
            help = choices_help("variant", name, files.changes)
            raise UsageError(f"there is no variant called {shown(name)}. {help}")
    report.extend(files.diagnostics)
    reading = Reading(report)
    game = files.rules
    for name in dict.fromkeys(variants):
        for change in files.changes[name]:
            game = merge(game, without(change, "about", "tests"), reading)
    return complete(game, GAME, "this game", files.span, reading)
