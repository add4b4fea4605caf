rulekit: 1
name: Gin Rummy
about: |
  Draw a card and discard one, to gather melds: three or four of a rank, or a run of three or more
  in a suit. The other cards are deadwood. With ten points of it or less you may knock. Both lay
  down their melds, your rival lays off cards on yours, and less deadwood scores the difference.
players: 2

options:
  gin_bonus: {default: 25, from: 0..50, help: For knocking with no deadwood}
  undercut_bonus: {default: 25, from: 0..50, help: For having no more deadwood than the knocker}
  oklahoma: {default: no, help: Whether the first upcard sets the limit for knocking}

zones:
  stock: {seen_by: nobody}
  pile: {}
  hand: {per_player: true, seen_by: owner}
  melds: {per_player: true, count: 3}
pieces:
  card:
    every: {suit: [S, C, D, H], rank: [A, 2..10, J, Q, K]}
    label: "{rank}{suit}"
    start: stock
variables:
  dealer: {holds: player, start: P2}
  knock_limit: 10
  knocker: {holds: player}
  taken: {holds: card}
  passes: 0
  takes: 0
  per_player:
    laid_down: no
    points: 0

define:
  height(card): position(card.rank, every(rank))
  pips(cards): sum(cards by min(height(it), 10))
  is_set(cards): count(unique(cards.rank)) = 1
  is_run(cards): |
    max(cards by height(it)) - min(cards by height(it)) = count(cards) - 1
      and count(unique(cards.suit)) = 1
  is_meld(cards): count(cards) >= 3 and (is_set(cards) or is_run(cards))
  # A run of six or more is as good as two shorter ones.
  melds_in(cards): |
    let alike = (groups(cards by rank) + groups(cards by suit)) where count(it) >= 3
    flatten(each(alike by subsets(it, 3) + subsets(it, 4) + subsets(it, 5))) where is_meld(it)
  deadwood(cards): min(melds_in(cards) by deadwood(cards - it)) otherwise pips(cards)
  may_discard(card, just_taken): card != just_taken
  could_knock_with(upcard): |
    let cards = player.hand + upcard
    any(cards where may_discard(it, upcard) and deadwood(cards - it) <= knock_limit)
  homes_for(card): knocker.melds where is_meld(it + card)
  undercuts(theirs, knockers): theirs <= knockers
  # Two players who only ever take each other's discards would never finish.
  stalled: takes = 50

actions:
  draw:
    about: Draw the top card of the stock.
    says: "{player} draws {top(stock)} from the stock."
    do: move top(stock) to player.hand
  take:
    about: Take the top card of the discard pile.
    require:
      The last discard may be taken only to knock: count(stock) > 2 or could_knock_with(top(pile))
    says: "{player} takes {top(pile)} from the pile."
    do: |
      set taken = top(pile)
      move top(pile) to player.hand
      add 1 to takes
  pass:
    about: Leave the upcard.
    says: "{player} leaves {top(pile)}."
    do: |
      add 1 to passes
      end turn
  discard:
    about: End your turn with a discard.
    choose:
      card: player.hand
    prompts: {card: "Discard which card?"}
    require:
      You cannot put back the card that you just took: may_discard(card, taken)
    says: "{player} discards {card}."
    do: move card to pile
  knock:
    about: Discard this card, and end the deal.
    choose:
      card: player.hand
    prompts: {card: "Which card do you discard as you knock?"}
    require:
      You cannot put back the card that you just took: may_discard(card, taken)
      That leaves too much deadwood: deadwood(player.hand - card) <= knock_limit
    says: "{player} discards {card} and knocks."
    do: |
      move card to pile
      set knocker = player
  meld:
    about: Lay down a set or a run.
    choose:
      cards: 3..10 of player.hand
    prompts: {cards: Choose the cards of a set or a run}
    require:
      That is neither a set nor a run: is_meld(cards)
      That leaves too much deadwood: |
        player != knocker or deadwood(player.hand - cards) <= knock_limit
    says: "{player} melds {cards}."
    do: move sorted(cards by [rank, suit]) to first(player.melds where empty)
  lay_off:
    about: Add a card to one of the knocker's melds.
    choose:
      card: player.hand
    prompts: {card: "Which card do you add to {knocker}'s melds?"}
    require:
      Nothing may be laid off on gin: not knocker.hand.empty
      That fits none of the knocker's melds: any(homes_for(card))
    says: "{player} lays off {card}."
    # A run is the better home, since more cards may follow.
    do: move card to first(best(homes_for(card) by is_run(it)))
  done:
    about: Count the rest of your hand as deadwood.
    require:
      Lay down your melds first: player != knocker or pips(player.hand) <= knock_limit
    says: "{player} has no more to lay down."
    do: set player.laid_down = yes

steps:
  play_deal: |
    move every(card) to stock
    shuffle stock
    deal 10 from stock to players.hand
    deal 1 from stock to pile
    reset [knocker, passes, takes, players.laid_down]
    say "{dealer} deals, and turns up {top(pile)}."
    if oklahoma: set knock_limit = if top(pile).rank = A then 0 else pips(pile)
    take turns from left_of(dealer) until knocker or stalled or count(stock) = 2:
      # The first upcard is offered to both players. If neither wants it, the first must draw.
      if count(stock) < 31 or takes > 0: ask player to draw or take
      else if passes < 2: ask player to take or pass
      else: ask player to draw
      ask player to discard or knock
      set taken = none
      if count(stock) = 2 and not knocker and not stalled: do last_chance(left_of(player))
    if knocker: do showdown(left_of(knocker))
    else: pause "Nobody has knocked, so the deal is void."
  last_chance(p): |
    ask p to take or pass
    if taken: ask p to knock
    set taken = none
  showdown(defender): |
    reveal knocker.hand
    repeat until knocker.laid_down: ask knocker to meld or done
    reveal defender.hand
    repeat until defender.laid_down: ask defender to meld or lay_off or done
    let mine = pips(knocker.hand)
    let theirs = pips(defender.hand)
    say "{knocker} has {mine} in deadwood, and {defender} has {theirs}."
    if mine = 0:
      add theirs + gin_bonus to knocker.points
      pause "Gin! {knocker} scores {theirs} + {gin_bonus} = {theirs + gin_bonus}."
    else if undercuts(theirs, mine):
      let won = mine - theirs + undercut_bonus
      add won to defender.points
      pause "{defender} undercuts, and scores {mine} − {theirs} + {undercut_bonus} = {won}."
    else:
      add theirs - mine to knocker.points
      pause "{knocker} scores {theirs} − {mine} = {theirs - mine}."

turns: do play_deal

scoring:
  points: player.points

end:
  last deal played: {}

always:
  the last two cards are never drawn: count(stock) >= 2
  all that is laid down is a meld: all(players by all(melds by empty or is_meld(it)))

bots:
  estimate: 2 * player.points - deadwood(player.hand)

look:
  hide: [passes, takes, taken, laid_down]
  titles: {pile: discards, melds: meld, knock_limit: knock at, take: take the discard, done: finish}
  colours: {H: red, D: red}
  symbols: {C: ♣, D: ♦, H: ♥, S: ♠}

variants:
  to-100:
    about: The players deal in turn until one has 100 points, or the deals run out.
    options:
      goal: {default: 100, from: 25..250, help: The points that end the game}
      deals: {default: 15, from: 1..30, help: "The most deals to play, with the void ones"}
    turns: |
      repeat deals times:
        do play_deal
        if max(players.points) >= goal: stop
        if knocker: set dealer = left_of(dealer)
    tests:
      the deal passes, until someone reaches the goal: |
        set P2.points = 80
        for p in [P1, P2]:
          move every(card) to stock
          move stock where (suit = C and rank <= 9) or label = "KS" to p.hand
          move stock where suit = D and rank <= 10 to left_of(p).hand
          move stock where label = "10C" to pile
          play p "take"
          play p "knock KS"
          play p "meld AC 2C 3C 4C 5C 6C 7C 8C 9C 10C"
          play p "done"
          play left_of(p) "meld AD 2D 3D 4D 5D 6D 7D 8D 9D 10D"
          play left_of(p) "done"
        expect players.points = [25, 105] and winners = [P2]
  openspiel:
    about: |
      As programs play it. You may put back the card that you took, and if both do so in turn the
      deal is void. Equal deadwood is no undercut.
    variables:
      put_back: 0
    define:
      may_discard(card, just_taken): yes
      undercuts(theirs, knockers): theirs < knockers
      # The first upcard is not one of the fifty.
      stalled: takes = (if passes < 2 then 51 else 50) or put_back = 2
    triggers:
      the fiftieth take stops play at once:
        after: take
        when: stalled and count(stock) > 2
        do: end turn
      putting back:
        after: discard
        do: set put_back = if card = taken then put_back + 1 else 0
    tests:
      the deal is void once both put the upcard back: |
        let upcard = top(pile)
        for p in players:
          play p "take"
          play p "discard {upcard}"
        expect over and players.points = [0, 0]

tests:
  a card serves in one meld only, and aces are low: |
    expect deadwood(every(card) where label in ["7C", "7D", "7H", "8H", "9H"]) = 14
    expect deadwood(every(card) where label in ["7S", "7C", "7D", "7H", "8H", "9H"]) = 0
    expect deadwood(every(card) where label in ["QS", "KS", "AS", "2S"]) = 23
  if both pass the first upcard, the first player must draw: |
    refuse P1 "draw"
    play P1 "pass"
    play P2 "pass"
    refuse P1 "take"
    play P1 "draw"
    play P1 "discard {first(P1.hand)}"
    play P2 "take"
    refuse P2 "discard {taken}"
  the defender lays off, and the knocker scores the difference: |
    move every(card) to stock
    let mine = ["4C", "5C", "6C", "9S", "9D", "9H", "JD", "QD", "5H", "KS"]
    let theirs = ["7C", "8C", "9C", "2S", "2D", "2H", "10C", "QH", "AS", "4D"]
    move stock where label in mine to P1.hand
    move stock where label in theirs to P2.hand
    move stock where label = "KD" to pile
    play P1 "take"
    refuse P1 "knock 4C"
    play P1 "knock KS"
    refuse P1 "meld 4C 5C 5H"
    play P1 "meld 4C 5C 6C"
    play P1 "meld 9S 9D 9H"
    refuse P1 "done"
    play P1 "meld JD QD KD"
    play P1 "done"
    refuse P2 "lay_off 8C"
    for card in ["7C", "8C", "9C", "10C"]:
      play P2 "lay_off {card}"
    play P2 "meld 2S 2D 2H"
    play P2 "done"
    expect players.points = [10, 0]
  equal deadwood undercuts: |
    move every(card) to stock
    move stock where (suit = C and rank <= 8) or label in ["5H", "KS"] to P1.hand
    move stock where (suit = D and rank <= 9) or label = "5S" to P2.hand
    move stock where label = "9C" to pile
    play P1 "take"
    play P1 "knock KS"
    play P1 "meld AC 2C 3C 4C 5C 6C 7C 8C 9C"
    play P1 "done"
    play P2 "meld AD 2D 3D 4D 5D 6D 7D 8D 9D"
    play P2 "done"
    expect players.points = [0, 25]
  gin earns a bonus, and nothing is laid off on it: |
    move every(card) to stock
    move stock where (suit = C and rank <= 9) or label = "KS" to P1.hand
    move stock where (suit = D and rank <= 9) or label = "JC" to P2.hand
    move stock where label = "10C" to pile
    play P1 "take"
    play P1 "knock KS"
    play P1 "meld AC 2C 3C 4C 5C 6C 7C 8C 9C 10C"
    play P1 "done"
    refuse P2 "lay_off JC"
    play P2 "meld AD 2D 3D 4D 5D 6D 7D 8D 9D"
    play P2 "done"
    expect players.points = [35, 0]
  the last discard may be taken to knock: |
    play P1 "pass"
    play P2 "pass"
    move every(card) to stock
    move stock where (suit = C and rank <= 9) or label = "KS" to P2.hand
    move stock where label = "10C" to P1.hand
    deal count(stock) - 3 from stock to pile
    play P1 "draw"
    play P1 "discard 10C"
    play P2 "take"
    refuse P2 "discard KS"
    play P2 "knock KS"
  the deal is void when two cards are left: |
    play P1 "pass"
    play P2 "pass"
    deal count(stock) - 3 from stock to pile
    play P1 "draw"
    play P1 "discard {first(P1.hand)}"
    refuse P2 "draw"
    refuse P2 "take"
    play P2 "pass"
    expect over and players.points = [0, 0]
  in Oklahoma an ace as the first upcard allows only gin:
    options: {oklahoma: yes}
    do: expect top(pile).rank = A and knock_limit = 0
