"""The language's built-in functions: one table for the checker, suggestions and the reference."""

from rulekit.runtime.library import boards, lines, lists, placements, players

SHELVES = (lists.SHELF, players.SHELF, boards.SHELF, lines.SHELF, placements.SHELF)
FUNCTIONS = tuple(function for shelf in SHELVES for function in shelf.functions)
