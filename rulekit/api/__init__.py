"""The one place that joins the stages: `load`, `Game`, `State` and records."""

from rulekit.api.game import Game, describe, merged_rules, sheet_advice
from rulekit.api.journal import Journal, Mark
from rulekit.api.loader import installed_bots, installed_games, load, plugin_problems, summary
from rulekit.api.records import Record, read_record, resume
from rulekit.api.state import Result, State, latest_marks, marked, taken_back
from rulekit.engine.notation.moves import Argument, Move

__all__ = [
    "Argument",
    "Game",
    "Journal",
    "Mark",
    "Move",
    "Record",
    "Result",
    "State",
    "describe",
    "installed_bots",
    "installed_games",
    "latest_marks",
    "load",
    "marked",
    "merged_rules",
    "plugin_problems",
    "read_record",
    "resume",
    "sheet_advice",
    "summary",
    "taken_back",
]
