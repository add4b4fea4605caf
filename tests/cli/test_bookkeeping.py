from pathlib import Path

import rulekit

GAME = """
rulekit: 1
name: Tidy
players: 2
zones: {attic: {}, row: {}}
pieces: {card: {list: [{name: Ace, serial: 71}], start: row}}
variables: {ledger: 5, pot: 5, per_player: {tally: 5}}
actions:
  bet:
    do: |
      add 1 to ledger
      add 1 to pot
      add 1 to player.tally
turns: |
  repeat 2 times: ask P1 to bet
look: {hide: [ledger, tally, serial, attic]}
"""


def test_bookkeeping_is_off_the_screen_but_no_secret(run):
    Path("game.yaml").write_text(GAME)
    screen = run("play game.yaml --seats human,random", "bet", "bet").output
    assert "pot 6" in screen
    assert [word for word in ("ledger", "tally", "serial", "attic") if word in screen] == []
    assert rulekit.load("game.yaml").start().view(1)["variables"] == {"ledger": 5, "pot": 5}
