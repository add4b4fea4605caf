"""Functions on the players, who sit clockwise."""

from rulekit.engine.table import Table
from rulekit.library.shelf import Shelf
from rulekit.model import limits

SHELF = Shelf("Players")


@SHELF.add(
    "others",
    {"player": "player"},
    "list of players",
    reads="table",
    longest=limits.PLAYERS,
    distinct=True,
    seating=True,
)
def others(table: Table, seat: int) -> tuple[int, ...]:
    """The other players who are still in, starting on this one's left."""
    players = table.players
    if len(players) == table.layout.players:
        return players[seat + 1 :] + players[:seat]
    return (*(p for p in players if p > seat), *(p for p in players if p < seat))


@SHELF.add("left_of", {"player": "player"}, "player", reads="table", seating=True)
def left_of(table: Table, seat: int) -> int:
    """The next player clockwise who is still in. A player left alone is their own neighbour."""
    for player in table.players:
        if player > seat:
            return player
    return table.players[0] if table.players else seat
