# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Dry Feet
about: |
  Win land from the sea with a deck that you build as you go. On your turn play up to two actions,
  then shop: your money is laid out and you may buy a card. Discard everything and draw five.
  What you buy comes round when your discards are shuffled. The game ends with the round in which
  the dearest land sells out, or with the last of 24 rounds. The most points win, and on a tie
  the smaller deck.
players: 2-4

options:
  kinds:
    default: 0
    from: 0..20
    help: How many kinds of action card are drawn by lot for the market. 0 lays out all
  rounds: {default: 24, from: 8..40, help: The most rounds that a game lasts}

zones:
  box: {seen_by: everyone}
  market: {each: name}
  scrapheap: {}
  turned_up: {}
  deck: {per_player: true, seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  in_play: {per_player: true}
  discards: {per_player: true}
pieces:
  card:
    table: cards.csv
    holds:
      tags: list of words     # money, land, flood, action, attack, reaction, shelter
      start: number           # copies in each player's first deck
      text: text
      art: text               # its picture, if it has one
      effect: step            # when it is played
      on_rival(rival): step   # of an attack, for each rival who finds no shelter
      on_react(you): step     # when it is discarded in answer to an attack
      discount(other): rule   # while it is in play, how much less another card costs
      on_buy(bought): step    # while it is in play, after each purchase
    start: box
variables:
  round: 0
  plays: 2
  buys: 1
  purse: 0
  per_player:
    savings: 0

define:
  on_top: each(market where not empty by top(it))
  for_sale: on_top where cost != none
  floods: on_top where flood in tags
  price(c): max(0, c.cost - sum(player.in_play by discount(c)))
  owned(p): p.deck + p.hand + p.in_play + p.discards
  # Everyone can work this out from the discards, so it tells nothing about the hand.
  might_react(p): any(p.deck + p.hand where reaction in tags)
  dearest_land: market[first(best(every(card) where land in tags by cost)).name]

setup: |
  for copies in groups(box where start > 0 by name):
    deal first(copies).start from copies to players.deck
  if kinds > 0: shuffle box
  let action_kinds = unique((box where action in tags).name)
  let chosen = if kinds > 0 then action_kinds[1..kinds] else action_kinds
  for copies in groups(box where action not in tags or name in chosen by name):
    move copies to market[first(copies).name]
  shuffle players.deck
  for p in players: do draw(p, 5)

steps:
  take_top(p, n, pile): |
    let missing = n - count(p.deck)
    deal n from p.deck to pile
    if missing > 0 and not p.discards.empty:
      move p.discards to p.deck
      shuffle p.deck
      deal missing from p.deck to pile
  draw(p, n): do take_top(p, n, p.hand)
  turn_up(n): do take_top(player, n, turned_up)
  flood(p): |
    if any(floods): say "{p} takes a {first(floods)}."
    move first(floods) to p.discards
  perform(card): |
    do card.effect
    if attack in card.tags:
      for rival in others(player): do strike(card, rival)
  strike(card, rival): |
    if might_react(rival):
      ask rival for react from rival.hand where reaction in tags if willing "React to {card}?"
      reveal react
      if react: say "{rival} reacts with {react}."
      else: say "{rival} does not react."
      do react.on_react(rival)
      move react to rival.discards
      if react and shelter in react.tags:
        say "{rival} is spared."
        stop
    do card.on_rival(rival)

actions:
  play:
    about: Play an action card.
    choose:
      card: player.hand where action in tags
    prompts: {card: "Play which action?"}
    says: "{player} plays {card}."
    do: |
      subtract 1 from plays
      move card to player.in_play
      do perform(card)
  shop:
    about: Play no more actions, and lay out your money.
    says: "{player} plays no more actions."
    do: set plays = 0
  buy:
    about: Buy a card for your discards.
    choose:
      card: for_sale
    prompts: {card: "You have {purse} to spend. Buy which card?"}
    require:
      You cannot afford it: price(card) <= purse
    says: "{player} buys {card} for {price(card)}."
    do: |
      subtract price(card) from purse
      subtract 1 from buys
      move card to player.discards
      if dearest_land.empty and dearest_land = market[card.name]:
        say "The dearest land is sold out, so this round is the last."
      for helper in player.in_play: do helper.on_buy(card)
  done:
    about: Buy nothing more.
    says: "{player} is done shopping."
    do: set buys = 0

turns: |
  take turns until player = P1 and (round = rounds or dearest_land.empty):
    if player = P1:
      add 1 to round
      say "Round {round} of at most {rounds}."
    reset [plays, buys]
    set purse = player.savings
    set player.savings = 0
    repeat until plays = 0 or not can(player, play):
      ask player to play or shop
    add sum(player.hand where money in tags by coins) to purse
    move sorted(player.hand where money in tags by cost) to player.in_play
    say "{player} has {purse} to spend."
    repeat until buys = 0 or not can(player, buy):
      ask player to buy or done
    move player.in_play + sorted(player.hand by name) to player.discards
    do draw(player, 5)

scoring:
  points: sum(owned(player).points)

end:
  last round played:
    do: |
      let leaders = best(players by score(it))
      if count(leaders) > 1:
        for p in leaders: say "{p} has {score(p)} points in {count(owned(p))} cards."
        say "On equal points, the smaller deck wins."
    winners: best(players by [score(it), -count(owned(it))])

always:
  nobody spends what they do not have: purse >= 0 and plays >= 0 and buys >= 0

bots:
  plans:
    # The best money that it can afford, and cheaper land only as the end nears.
    money:
      buy: |
        let turns_left = min(rounds - round, 4 * count(dearest_land) / count(players))
        let wanted = if turns_left > 9 then [Stiver, Guilder, Polder]
          else if turns_left > 6 then [Stiver, Pasture, Guilder, Polder]
          else if turns_left > 4 then [Stiver, Pasture, Polder]
          else [Mudflat, Pasture, Polder]
        position(card.name, wanted)
      done: 0

look:
  hide: [start, box, art]
  titles:
    plays: plays left
    buys: buys left
    purse: coins
    savings: saved coins
    shop: go shopping
    done: stop shopping
  colours: {money: yellow, land: green, flood: blue, attack: red, reaction: teal}
  faces:
    card: {picture: "{art}"}

variants:
  small-market:
    about: Only eight kinds of action card are for sale, and they differ from game to game.
    options: {kinds: {default: 8}}

tests:
  everyone starts with the same nine cards, and every kind is on the table:
    players: 4
    do: |
      expect all(players by count(hand + in_play) = 5 and count(deck) = 4 and score(it) = 3)
      expect box.empty and count(on_top) = count(every(name))
  a small market keeps all money and land:
    variants: [small-market]
    do: |
      expect count(for_sale where action in tags) = 8
      expect all(box by action in tags)
  money is laid out, and pays for one card: |
    expect purse = count(P1.in_play) and all(P1.hand by land in tags)
    set purse = top(market[Stiver]).cost
    refuse P1 "buy Guilder"
    refuse P1 "buy Puddle"
    play P1 "buy Stiver"
    expect waiting = [P2] and count(P1.hand) = 5 and Stiver in owned(P1).name
  two actions a turn, and savings come a turn later: |
    deal 3 from market["Cheese Loft"] to P2.hand
    play P1 "done"
    repeat 2 times: play P2 "play Cheese Loft"
    refuse P2 "play Cheese Loft"
    expect P2.savings = 6 and purse = sum(P2.in_play.coins)
    play P2 "done"
    play P1 "done"
    if can(P2, play): play P2 "shop"
    expect P2.savings = 0 and purse = 6 + sum(P2.in_play.coins)
  overtime plays a card twice, and uses up the plays: |
    for n in [Overtime, "Skating Fair", Ferry]: move top(market[n]) to P2.hand
    play P1 "done"
    play P2 "play Overtime"
    play P2 "twice Skating Fair"
    expect buys = 3 and P1.savings = 2
    refuse P2 "play Ferry"
  overtime on overtime plays two cards twice each: |
    for n in [Overtime, Overtime, "Cheese Loft", "Eel Trap"]: move top(market[n]) to P2.hand
    play P1 "done"
    play P2 "play Overtime"
    play P2 "twice Overtime"
    play P2 "twice Cheese Loft"
    play P2 "twice Eel Trap"
    expect P2.savings = 6 and buys = 3
  a dyke spares its owner alone, and whoever owns no reaction is not asked:
    players: 3
    do: |
      move top(market["Storm Surge"]) to P2.hand
      move top(market["Sea Dyke"]) to P3.hand
      play P1 "done"
      play P2 "play Storm Surge"
      play P3 "react Sea Dyke"
      expect waiting = [P2] and P3.savings = 2 and P3.discards.name = ["Sea Dyke"]
      expect score(P3) = 3 and score(P1) = 2
  being asked does not tell where a reaction is: |
    move top(market["Storm Surge"]) to P2.hand
    play P1 "done"
    move top(market["Sea Dyke"]) to P1.deck
    play P2 "play Storm Surge"
    refuse P1 "react Sea Dyke"
    play P1 "skip"
    expect Puddle in P1.discards.name
  a goose draws, but the attack still hits: |
    move top(market["Toll Bridge"]) to P2.hand
    play P1 "done"
    move top(market["Watch Goose"]) to P1.hand
    play P2 "play Toll Bridge"
    play P1 "react Watch Goose"
    expect count(P1.hand) = 7
    play P1 "skip"
    expect purse = 3 + sum(P2.in_play.coins)
  cards in play lower prices and steer purchases: |
    for n in [Surveyor, "Tow Barge"]: move top(market[n]) to P1.in_play
    set buys = 3
    set purse = top(market[Pasture]).cost - 3 + top(market[Guilder]).cost + 1
    play P1 "buy Pasture"
    play P1 "buy Guilder"
    expect purse = 1 and P1.discards.name = [Pasture] and top(P1.deck).name = Guilder
  a scrapped card is gone for good: |
    move top(market[Dredger]) to P2.hand
    move top(market[Puddle]) to P2.discards
    play P1 "done"
    play P2 "play Dredger"
    play P2 "scrap Puddle"
    expect scrapheap.name = [Puddle] and score(P2) = 3
  the round in which the dearest land sells out is the last: |
    deal count(market[Polder]) - 1 from market[Polder] to scrapheap
    set purse = 20
    play P1 "buy Polder"
    expect not over
    play P2 "done"
    expect winners = [P1]
  cheap land selling out ends nothing: |
    move market[Mudflat] to scrapheap
    for p in players: play p "done"
    expect round = 2 and not over
  after the last round the smaller deck breaks a tie: |
    set round = rounds
    play P1 "buy Doit"
    play P2 "done"
    expect winners = [P2]
