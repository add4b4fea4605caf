"""Functions on the players, who sit clockwise."""

from collections.abc import Sequence

from rulekit.model import limits
from rulekit.runtime.library.shelf import Shelf

SHELF = Shelf("Players")


@SHELF.add("others", {"player": "player"}, "list of players", longest=limits.PLAYERS, distinct=True)
def others(players: Sequence[int], seat: int) -> list[int]:
    """The other players who are still in, starting on this one's left."""
    return [p for p in players if p > seat] + [p for p in players if p < seat]


@SHELF.add("left_of", {"player": "player"}, "player")
def left_of(players: Sequence[int], seat: int) -> int:
    """The next player clockwise who is still in. A player left alone is their own neighbour."""
    for player in players:
        if player > seat:
            return player
    return players[0] if players else seat
