# Each variant is a game so small that its every line of play can be enumerated.
rulekit: 1
name: Small
players: 2
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  table: {}
pieces:
  card: {every: {value: 1..4}, start: deck}
setup: |
  shuffle deck
  deal 1 from deck to players.hand
actions:
  wait: {}
  draw: {do: move top(deck) to player.hand}
  lay: {choose: {card: player.hand}, do: move card to table}
  bury: {choose: {card: player.hand}, do: move card to pile}
  give: {choose: {card: player.hand}, do: move card to left_of(player).hand}
  steal: {choose: {card: left_of(player).hand}, do: move card to player.hand}
scoring:
  held: sum(player.hand.value)
turns: ask P1 to wait

variants:
  drawing-and-laying:
    pieces:
      card: {every: {value: 1..3}}
    turns: |
      ask P1 to draw
      ask P1 to lay or bury
      ask P2 to draw
      ask P2 to lay

  giving-and-stealing:
    pieces:
      card: {every: {value: 1..3}}
    turns: |
      ask P1 to draw
      ask P2 to give
      ask P1 to bury
      ask P2 to steal
      ask P1 to wait

  passing-hands:
    setup: |
      shuffle deck
      deal 2 from deck to players.hand
    turns: |
      ask P1 to wait
      rotate players.hand
      ask P1 to bury
      ask P2 to bury
      rotate players.hand
      ask P1 to wait

  passing-piles:
    turns: |
      ask P1 to draw
      ask P2 to bury
      rotate [P1.hand, pile, deck]
      ask P1 to draw
      ask P2 to draw

  reshuffling-discards:
    turns: |
      ask P1 to bury
      ask P2 to lay
      move table to pile
      ask P1 to wait
      shuffle pile
      move pile to deck
      ask P2 to draw
      ask P1 to draw

  twins:
    pieces:
      card: {every: {value: 1..2}, count: 2, start: deck}
    turns: |
      ask P2 to draw
      ask P1 to give
      ask P2 to lay or bury
      ask P1 to steal
      ask P2 to lay

  twins-from-two-places:
    pieces:
      card: {every: null, list: [{value: 1, count: 2}, {value: 2, count: 2}], start: deck}
    setup: |
      move [first(deck), top(deck)] to pile
      shuffle deck
      shuffle pile
    turns: |
      move sorted([top(deck), top(pile)] by value) to table
      ask P1 to wait

  backs:
    pieces:
      card: {every: {colour: [red, blue], value: 1..2}, back: [colour], start: deck}
    turns: |
      ask P2 to draw
      ask P1 to give
      ask P2 to bury
      ask P1 to steal
      ask P2 to wait

  public-filter:
    setup: |
      shuffle deck
      deal 1 from deck where value > 2 to players.hand
    turns: |
      ask P1 to draw
      move first(P1.hand where value < 3) to pile
      ask P2 to draw

  secret-filter:
    turns: |
      ask P1 to wait
      move first(deck where value != top(P2.hand).value + 1) to pile
      ask P1 to draw

  sorting-by-a-rule:
    setup: |
      deal 1 from deck to players.hand
      shuffle deck
      deal 1 from deck to pile
    turns: |
      ask P1 to wait
      deal 1 from sorted(deck + pile by value) to players.hand
      ask P1 to wait

  stacking-by-a-rule:
    pieces:
      card: {every: {value: 1..3}}
    setup: |
      move top(deck where value = 2) to P2.hand
      shuffle deck
    turns: |
      move sorted([top(deck), top(P2.hand)] by value) to pile
      ask P1 to wait

  spread:
    zones:
      deck: {seen_by: nobody, layout: spread}
    actions:
      peek: {choose: {card: deck}, do: show card to player}
      take: {choose: {card: deck}, do: move card to player.hand}
      back: {choose: {card: player.hand}, do: move card to deck}
    turns: |
      ask P1 to peek
      ask P2 to take
      ask P2 to back
      ask P1 to wait

  peeking-and-revealing:
    pieces:
      card: {every: {value: 1..3}}
    actions:
      flash: {choose: {card: player.hand}, do: show card to others(player)}
      bare: {choose: {card: player.hand}, do: reveal card}
    turns: |
      show top(deck) to P1
      ask P2 to draw
      ask P2 to flash or bare
      ask P1 to wait
      hide P2.hand
      ask P2 to bury
      ask P1 to wait

  showing-twins:
    pieces:
      card: {every: {value: 1..2}, count: 2, start: deck}
    actions:
      flash: {choose: {card: player.hand}, do: show card to others(player)}
    turns: |
      ask P2 to flash
      ask P2 to draw
      ask P2 to flash
      show first(deck where value = 1) to P1
      ask P2 to bury
      ask P1 to wait

  hidden-dice:
    pieces:
      card: null
      die: {sides: 2, count: 3, start: table}
    setup: |
      roll table
      deal 2 from table to P2.hand
    actions:
      shake: {choose: {one: player.hand}, do: roll one}
    turns: |
      ask P2 to shake or bury
      ask P2 to lay
      ask P1 to wait

  marks:
    variables:
      per_piece: {marked: no}
    actions:
      mark: {choose: {card: player.hand}, do: set card.marked = yes}
    turns: |
      ask P1 to give
      ask P2 to mark
      ask P1 to wait
      move first(P2.hand where value > 1) to pile
      ask P1 to wait

  a-variable-holds-a-card:
    pieces:
      card: {every: {value: 1..3}}
    variables:
      chosen: {holds: card}
    actions:
      name: {choose: {card: player.hand}, do: set chosen = card}
      spare: {choose: {card: left_of(player).hand where it != chosen}, do: move card to table}
    turns: |
      ask P1 to give
      ask P2 to name
      ask P1 to wait or spare
      move P2.hand to deck
      shuffle deck
      ask P1 to wait

  a-card-holds-a-card:
    pieces:
      card: {every: {value: 1..3}}
    variables:
      per_piece: {mate: {holds: card}}
    actions:
      pair:
        choose: {card: player.hand}
        do: set card.mate = top(deck)
    turns: |
      ask P1 to give
      ask P2 to pair
      ask P1 to wait

  the-script-holds-a-card:
    pieces:
      card: {every: {value: 1..3}}
    actions:
      bluff:
        choose: {card: player.hand}
        do: |
          ask left_of(player) to call(card)
          move card to table
      call(card): {choose: {named: "[card]"}}
    turns: |
      ask P1 to give
      ask P2 to draw
      ask P2 to bluff

  sealed-moves:
    pieces:
      card: {every: {value: 1..3}}
    setup: |
      shuffle deck
      deal 2 from deck to players.hand
    actions:
      both: {choose: {cards: 2 of player.hand}, do: move cards to pile}
    turns: |
      rotate players.hand
      ask players together to bury or both
      ask P1 to wait

  hands-that-only-others-see:
    pieces:
      card: {every: {value: 1..3}}
    zones:
      hand: {per_player: true, seen_by: others}
    turns: |
      ask P1 to draw
      ask P1 to lay or give
      ask P2 to bury
      ask P1 to wait

  passing-through-sight:
    turns: |
      move top(deck) to pile
      rotate [pile, table]
      rotate [table, pile]
      ask P1 to wait

  a-held-card-may-have-left:
    variables:
      chosen: {holds: card}
    turns: |
      move top(deck) to P2.hand
      set chosen = top(P2.hand)
      move first(sorted(P2.hand by value)) to pile
      ask P1 to wait

  hints-on-a-spread:
    zones:
      hand: {per_player: true, seen_by: others, layout: spread}
    pieces:
      card: {every: {colour: [red, blue], value: 1..2}, start: deck}
    setup: |
      shuffle deck
      deal 2 from deck to P1.hand
    actions:
      hint: {choose: {number: 1..2}, do: show P1.hand by value = number to players}
    turns: |
      ask P2 to hint
      ask P1 to lay or bury
      ask P1 to draw
      shuffle P1.hand
      ask P1 to wait

  hints-on-a-hand:
    turns: |
      move top(deck) to P2.hand
      show P2.hand by value > 2 to players
      ask P2 to lay or bury or give
      ask P1 to wait

  a-void-and-then-a-draw:
    turns: |
      show P2.hand by value = 1 to players
      ask P2 to draw
      ask P2 to lay
      ask P1 to wait

  hints-for-one-and-for-all:
    pieces:
      card: {every: {colour: [red, blue], value: 1..2}, start: deck}
    setup: |
      shuffle deck
      deal 2 from deck to P2.hand
    turns: |
      show P2.hand by colour to players
      show P2.hand by value to P1
      ask P2 to lay or bury
      ask P1 to wait

  a-hinted-hand-is-passed:
    turns: |
      show P2.hand by value > 1 to players
      ask P2 to draw
      rotate players.hand
      ask P1 to bury or lay
      ask P2 to wait

  hints-single-out-cards:
    setup: |
      shuffle deck
      deal 2 from deck to P2.hand
    actions:
      tip: {choose: {card: player.hand}, do: show card by value mod 2 to players}
    turns: |
      ask P2 to tip
      ask P2 to tip or lay
      ask P1 to wait

  a-hint-singles-out-a-card-beside-a-known-one:
    pieces:
      card: {every: null, list: [{value: 1, count: 2}, {value: 2}, {value: 3}], start: deck}
    actions:
      tip: {choose: {card: player.hand}, do: show card by value to P1}
    turns: |
      ask P1 to give
      ask P2 to draw
      ask P2 to tip
      show P2.hand by value > 1 to players
      ask P2 to tip or bury
      ask P1 to wait

  a-variable-holds-a-card-beside-a-marked-one:
    pieces:
      card: {every: {value: 1..3}}
    variables:
      chosen: {holds: card}
      several: {holds: list of card}
      per_piece: {marked: no}
    setup: |
      shuffle deck
      deal 2 from deck to P2.hand
    actions:
      name: {choose: {card: player.hand}, do: set chosen = card}
      mark: {choose: {card: player.hand}, do: set card.marked = yes}
      note: {choose: {card: player.hand}, do: "set several = [card]"}
    turns: |
      ask P2 to name
      ask P2 to mark or note
      ask P1 to wait

  hints-on-twins:
    pieces:
      card: {every: null, list: [{value: 1, count: 2}, {value: 2}, {value: 3}], start: deck}
    actions:
      flash: {choose: {card: player.hand}, do: show card to others(player)}
    turns: |
      show P2.hand by value = 3 to players
      ask P2 to draw
      ask P2 to flash
      ask P2 to lay
      ask P1 to wait

  hints-on-a-pile:
    setup: |
      shuffle deck
      deal 1 from deck to P2.hand
    turns: |
      show top(deck) by value > 2 to P1
      show first(deck) by value > 1 to players
      ask P1 to wait
      move first(deck where value < 3) to pile
      show top(deck) by value = 4 to players
      ask P2 to draw

  hinted-hands-are-turned-up:
    setup: |
      shuffle deck
      deal 1 from deck to P2.hand
    turns: |
      show P2.hand by value > 2 to players
      move top(deck) to P2.hand
      show deck by value > 1 to P1
      move sorted([top(deck), first(sorted(P2.hand by value))] by value) to table
      ask P1 to wait

  the-script-holds-a-hinted-card:
    actions:
      bluff:
        choose: {card: player.hand}
        do: |
          ask left_of(player) to wait
          move card to table
    turns: |
      move top(deck) to P2.hand
      show P2.hand by value > 2 to players
      ask P2 to bluff

  a-secret-picks-the-audience:
    turns: |
      show deck by value > 2 to players where top(hand).value = 1
      ask P1 to draw

  secret-moves:
    pieces:
      card: {every: {value: 1..3}}
    setup: shuffle deck
    actions:
      rest: {seen_by: owner}
      peek: {seen_by: owner, do: show top(deck) to player}
      sniff: {seen_by: owner, do: show deck by value = 1 to player}
      mutter: {seen_by: owner, do: tell player "Hm"}
      skim: {seen_by: owner, do: move top(deck) to pile}
      sift: {seen_by: owner, do: move first(deck where value > 1) to pile}
    turns: |
      show first(deck) to P1
      ask P2 to rest or peek or sniff or mutter or skim or sift
      ask P1 to draw

  a-secret-move-lapses:
    variables:
      prey: {holds: player, seen_by: nobody}
    pieces:
      card: {every: {value: 1..2}}
    actions:
      rest: {seen_by: owner}
      hunt:
        seen_by: owner
        do: set prey = player
      dig:
        seen_by: owner
        require: {It is gone: any(P1.hand)}
      drop: {seen_by: owner, do: move player.hand to pile}
    turns: |
      ask players together to rest or hunt or dig or drop
      ask P1 to wait

  secret-variables:
    pieces:
      card: {every: {value: 1..2}}
    variables:
      per_player:
        bid: {start: 0, from: 0..1, seen_by: owner}
    actions:
      rest: {seen_by: owner}
      offer: {seen_by: owner, choose: {sum: 0..1}, do: set player.bid = sum}
    turns: |
      ask players together to offer
      show P2.bid to P1
      ask P2 to offer or rest
      reveal players.bid
      ask P2 to offer or rest
      hide P1.bid
      ask P1 to wait

  a-secret-decides-what-is-set:
    pieces:
      card: {every: {value: 1..3}}
    variables:
      mood: {start: no, seen_by: nobody}
    turns: |
      reveal mood
      if top(deck).value > 1: set mood = yes
      ask P1 to wait

  secret-marks:
    pieces:
      card: {every: null, list: [{value: 1, count: 2}, {value: 2}], start: deck}
    variables:
      per_piece:
        cursed: {start: no, seen_by: owner}
    actions:
      curse: {seen_by: owner, choose: {card: player.hand}, do: set card.cursed = yes}
    turns: |
      ask P2 to draw
      ask P2 to curse
      ask P2 to give or lay
      reveal table.cursed
      ask P1 to lay

  a-card-asks-for-a-card:
    pieces:
      card: {every: {value: 1..3}}
    turns: |
      ask P2 to draw
      ask P2 for spare from P2.hand where value > 1 if willing "Bury one of {P2.hand}?"
      ask P1 to wait
      move spare to pile
      ask P1 to wait

  the-queue-holds-cards:
    pieces:
      card: {every: {value: 1..3}}
    triggers:
      arrival:
        after: card enters pile
        do: |
          ask P1 to wait
          move card to deck
    turns: |
      ask P2 to draw
      move P2.hand to pile
      ask P1 to wait

  secret-teams:
    pieces:
      card: {every: {value: 1..3}}
    teams:
      high: seats where top(it.hand).value = 3
      low: seats where top(it.hand).value < 3
    turns: |
      show deck by value = 1 to high
      ask P1 to wait

  partners:
    players: 3
    teams: {us: [P1, P3], them: [P2]}
    zones:
      hand: {per_player: true, seen_by: team}
    pieces:
      card: {every: {value: 1..3}}
    variables:
      per_team:
        plan: {start: no, seen_by: team}
    actions:
      plot: {seen_by: team, choose: {bold: "[yes, no]"}, do: set player.plan = bold}
    turns: |
      ask P3 to plot
      ask P2 to plot
      ask P1 to wait
