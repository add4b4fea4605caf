"""Finds a game's faults: by reading its rules, by running its tests and by playing it.

A game's files go in and diagnostics come out, each once however many settings show it. Play is
seeded and its budget is counted in moves, so the findings are the same on any machine.
"""

from rulekit.analysis.validation import validate_game

__all__ = ["validate_game"]
