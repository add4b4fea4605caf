"""Finds a game's faults: by reading its rules, by running its tests and by playing it."""

from rulekit.analysis.validation import validate_game

__all__ = ["validate_game"]
