"""The language's built-in functions: one table for the checker, suggestions and the reference."""

from rulekit.runtime.library import boards, lists, players

FUNCTIONS = (*lists.SHELF.functions, *players.SHELF.functions, *boards.SHELF.functions)
SHELVES = (lists.SHELF, players.SHELF, boards.SHELF)
