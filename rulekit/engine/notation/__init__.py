"""The text of moves and of values, as one seat reads and types it."""
