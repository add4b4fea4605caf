rulekit: 1
name: Liar's Dice
about: |
  Everyone rolls in secret. In turn, bid how many dice on the whole table show a face, with sixes
  wild. Each bid names more dice, or as many of a higher face. Or call the last bidder a liar:
  the cups are lifted, and whichever of you two was right wins.
players: 2-6

options:
  dice: {default: 1, from: 1..6, help: Dice for each player}
  wild_sixes: {default: yes, help: Whether a six counts as any face}

zones:
  cup: {per_player: true, seen_by: owner}
pieces:
  die: {per_player: true, count: dice, sides: 6, start: cup}
variables:
  bid_quantity: 0
  bid_face: 0
  bidder: {holds: player}
  proved_right: {holds: player}

define:
  in_play: pieces(players.cup)
  matching: in_play where value = bid_face or (wild_sixes and value = 6)
  dice_word(n): if n = 1 then "die" else "dice"
  margin: if bidder = player then count(matching) - bid_quantity else 0

setup: roll in_play

actions:
  bid:
    about: Claim that at least so many dice show this face.
    choose:
      quantity: 1..count(in_play)
      face: 1..6
    prompts:
      quantity: How many dice?
      face: "{quantity} {dice_word(quantity)} showing what?"
    says: "{player} bids {quantity} {dice_word(quantity)} showing {face}."
    require:
      Bid more dice, or as many of a higher face: |
        [quantity, face] > [bid_quantity, bid_face]
    do: |
      set bid_quantity = quantity
      set bid_face = face
      set bidder = player
  liar:
    about: Challenge the last bid.
    says: "{player} calls {bidder} a liar, and the cups are lifted."
    require:
      Nobody has bid yet: bidder != none
    do: |
      reveal in_play
      set proved_right = if count(matching) >= bid_quantity then bidder else player
      let sixes = count(matching where value != bid_face)
      let sixes_word = if sixes = 1 then "six" else "sixes"
      if sixes = 0:
        say "The bid was {bid_quantity} showing {bid_face}, and the table has {count(matching)}."
      else:
        say "The bid was {bid_quantity} showing {bid_face}, and the table has {count(matching)}, counting {sixes} wild {sixes_word}."

turns: |
  take turns:
    ask player to bid or liar

end:
  cups lifted:
    when: proved_right != none
    winners: proved_right

bots:
  estimate: margin

look:
  titles: {bid_quantity: dice bid, bid_face: showing, bidder: bid by, liar: liar!}
  hide: [proved_right]

variants:
  five-dice:
    about: The usual five dice each.
    options:
      dice: 5
    tests:
      bids go up to ten dice: |
        refuse P1 "bid 11 2"
        play P1 "bid 10 2"
  knockout:
    about: Five dice each. Whoever was wrong loses one and opens again, until one player is left.
    options:
      dice: 5
    zones:
      lost: {}
    look:
      hide: [proved_right, lost]
    triggers:
      the loser gives up a die:
        after: liar
        do: |
          let loser = if proved_right = player then bidder else player
          pause "{proved_right} was right, so {loser} gives up a die."
          move top(loser.cup) to lost
          if loser.cup.empty:
            eliminate loser
          next turn goes to (if loser in players then loser else left_of(loser))
          set bid_quantity = 0
          set bid_face = 0
          set bidder = none
          hide in_play
          roll in_play
    end:
      cups lifted: null
      last with dice:
        when: count(players) = 1
        winners: players
    bots:
      estimate: 10 * count(player.cup) + margin
    tests:
      the loser gives up a die and opens:
        options: {dice: 2}
        do: |
          set in_play.value = 2
          play P1 "bid 1 3"
          play P2 "liar"
          expect count(P1.cup) = 1 and waiting = [P1]
          refuse P1 "liar"
      a player without dice is out:
        players: 3
        options: {dice: 1}
        do: |
          set in_play.value = 2
          play P1 "bid 1 2"
          play P2 "liar"
          expect players = [P1, P3] and waiting = [P3]

tests:
  each bid is higher than the last: |
    refuse P1 "liar"
    play P1 "bid 1 4"
    refuse P2 "bid 1 4"
    refuse P2 "bid 1 3"
    play P2 "bid 2 1"
  a false bid loses: |
    set in_play.value = 2
    play P1 "bid 1 3"
    play P2 "liar"
    expect winners = [P2]
  sixes are wild: |
    set top(P1.cup).value = 3
    set top(P2.cup).value = 6
    play P1 "bid 2 3"
    play P2 "liar"
    expect winners = [P1]
  sixes can be plain:
    options: {wild_sixes: no}
    do: |
      set in_play.value = 6
      play P1 "bid 1 3"
      play P2 "liar"
      expect winners = [P2]
