rulekit: 1
name: Goofspiel
about: |
  A prize is turned up, and everyone bids one card for it in secret. The highest bid takes it, and
  on a tie nobody does. Each card is bid once. Whoever's prizes add up to the most wins.
players: 2-4

options:
  cards: {default: 13, from: 2..20, help: Cards in each hand and prizes to bid for}

zones:
  deck: {seen_by: nobody}
  on_offer: {}
  unclaimed: {}
  hand: {per_player: true, seen_by: everyone}
  spent: {per_player: true}
  won: {per_player: true}
pieces:
  card: {per_player: true, every: {value: 1..cards}, start: hand}
  prize: {every: {value: 1..cards}, start: deck}

setup: shuffle deck

actions:
  bid:
    about: Bid a card for the prize on offer.
    choose:
      card: player.hand
    prompts:
      card: What do you bid for a prize of {sum(on_offer.value)}?
    says: "{player} bids {card}."
    do: move card to player.spent

steps:
  settle_tie: move on_offer to unclaimed

turns: |
  repeat until deck.empty:
    move top(deck) to on_offer
    ask players together to bid
    let highest = best(players by top(spent).value)
    if count(highest) = 1:
      pause "{highest} bids highest, and takes a prize of {sum(on_offer.value)}."
      move on_offer to first(highest).won
    else:
      pause "{highest} tie, so nobody takes the prize."
      do settle_tie

scoring:
  prizes: sum(player.won.value)

end:
  no prizes left: {}

bots:
  # A card in hand is worth about half a prize of its value.
  estimate: 2 * score(player) + sum(player.hand.value)

look:
  titles: {deck: prizes to come, spent: bids, won: prizes won}
  colours: {prize: gold}
  scores: open

variants:
  carry-over:
    about: After a tie the prize stays on offer, along with the next one.
    steps:
      settle_tie: |
        if deck.empty:
          move on_offer to unclaimed
        else:
          say "It stays on offer, along with the next one."
    tests:
      the next winner takes both prizes: |
        play P1 "bid 5"
        play P2 "bid 5"
        play P1 "bid 2"
        play P2 "bid 1"
        expect count(P1.won) = 2

tests:
  the higher bid takes the prize: |
    let worth = top(on_offer).value
    play P2 "bid 9"
    play P1 "bid 4"
    expect score(P1) = 0 and score(P2) = worth
  nobody takes a tied prize: |
    play P1 "bid 7"
    play P2 "bid 7"
    expect count(unclaimed) = 1 and score(P1) = 0 and score(P2) = 0
  a card is bid once: |
    play P1 "bid 13"
    play P2 "bid 1"
    refuse P1 "bid 13"
  bidding one higher wins all but one prize: |
    for n in 1..13:
      play P1 "bid {n}"
      play P2 "bid {n mod 13 + 1}"
    expect count(P2.won) = 12 and winners = [P2]
