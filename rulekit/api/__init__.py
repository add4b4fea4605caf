"""The one place that joins the stages: `load`, `Game`, `State` and records."""

from rulekit.api.game import Game, describe, merged_rules
from rulekit.api.loading import installed_bots, installed_games, load, plugin_problems, summary
from rulekit.api.record_writing import Journal
from rulekit.api.records import Record, read_record, resume
from rulekit.api.state import Result, State
from rulekit.engine.moves import Argument, Move

__all__ = [
    "Argument",
    "Game",
    "Journal",
    "Move",
    "Record",
    "Result",
    "State",
    "describe",
    "installed_bots",
    "installed_games",
    "load",
    "merged_rules",
    "plugin_problems",
    "read_record",
    "resume",
    "summary",
]
