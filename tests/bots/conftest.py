"""A small game of unseen cards, which each test bends to its need."""

import pytest

import rulekit

GAMBLE = """
rulekit: 1
name: Gamble
players: 2
zones:
  table: {seen_by: nobody, layout: spread}
  won: {per_player: true}
pieces:
  card: {every: {worth: [0, 1, 2, 9]}, start: table}
variables:
  per_player: {coins: 0}
setup: shuffle table
actions:
  take:
    choose: {card: table}
    do: move card to player.won
  cash:
    choose: {amount: 1..2}
    do: add amount to player.coins
turns: |
  take turns:
    ask player to take or cash
scoring:
  all: sum(player.won.worth) + player.coins
end:
  rich: {when: score(player) >= 20, winners: player}
"""


@pytest.fixture
def gamble(tmp_path):
    def load(*changes: tuple[str, str], more: str = "") -> rulekit.Game:
        text = GAMBLE + more
        for old, new in changes:
            text = text.replace(old, new)
        (tmp_path / "game.yaml").write_text(text)
        return rulekit.load(tmp_path)

    return load
