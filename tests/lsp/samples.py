"""Small games for the editor to open."""

from lsp.editor import CURSOR

GAME = """\
rulekit: 1
name: Little
players: 2-3
options:
  size: {default: 3, from: 2..4, help: The highest rank}
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  table: {}
pieces:
  card:
    every: {suit: [clubs, hearts, "wild ones"], rank: 1..size}
    label: "{suit}{rank}"
    start: deck
variables:
  round: 0
  per_player:
    gold: 0
define:
  worth(c): c.rank * 2
  reds: table where suit = hearts
steps:
  pay(who, amount): add amount to who.gold
setup: |
  deal 2 from deck to players.hand  # each hand
actions:
  lay:
    about: Put a card on the table.
    choose:
      card: player.hand
    do: |
      move card to table
      let gain = worth(card)
      say "🂡 {player} gains {gain} gold."
      do pay(player, gain)
  rest:
    do: add 1 to round
triggers:
  bonus:
    after: lay
    when: card in reds
    do: add 1 to player.gold
turns: |
  take turns until round = 4:
    ask player to lay or rest
scoring:
  riches: player.gold
look:
  colours: {gold: yellow}
variants:
  rich:
    define:
      worth: c.rank * 3 + extra
      extra: size
tests:
  resting counts:
    options: {size: 4}
    do: |
      play P1 "Rest"
      expect round = 1
"""

OVERLAY = """\
rulekit: 1
extends: ../game.yaml
steps:
  pay: add amount + round to who.gold
"""

WITH_SHEET = """\
rulekit: 1
name: Sheet
players: 2
zones:
  deck: {}
  pile: {}
pieces:
  card:
    table: cards.csv
    holds: {effect(who): step, text: text}
    start: deck
variables:
  purse: 0
  per_player: {gold: 0}
actions:
  use:
    choose: {card: deck}
    do: |
      move card to pile
      do card.effect(player)
turns: |
  take turns until deck.empty: ask player to use
scoring:
  gold: player.gold + purse
"""

SHEET = """\
name,cost,text,effect
Mine 🂡,1,Fills the purse,add this.cost to purse
Pit,2,Fills the purse,add this.cost to purse
Gift,3,A gift,"say ""🎁 {purse}""
let n = 2
add n to who.gold"
"""


def changed(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


def at(text, marked):
    """The text with the cursor where it is in this excerpt."""
    return changed(text, marked.replace(CURSOR, ""), marked)
