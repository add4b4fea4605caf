rulekit: 1
name: Definitions
about: What works inline works in a definition too.
players: 2

options:
  tested: {default: Witch, from: [Witch, Moat]}
zones: {deck: {}, piles: {count: 1}}
pieces:
  card: {every: {name: [Witch, Moat, Gold, Old Gold], suit: [C, S]}, start: deck}
define:
  height(c): "[c.suit = S, c.name]"
  depth(c, low): |
    let key = [c.suit = C, c.name]
    if low then key else height(c)
  wish: if deck.empty then tested else Gold
  quoted: if deck.empty then tested else "Old Gold"
  fallback: first(piles[1].name where it = tested) otherwise Gold
  wishes: if deck.empty then [tested] else [Gold, Moat]
  both: "[tested, Gold]"
actions: {pass: {}}
turns: ask P1 to pass

tests:
  a key may mix kinds: |
    expect best(deck by height(it)) = best(deck by [suit = S, name])
    expect best(deck by depth(it, yes)).label = ["Old Gold"] and best(deck by depth(it, yes)).suit = [C]
    expect height(top(deck)) > height(first(deck))
  an option's name stands beside others of its kind: |
    expect wish = Gold and quoted = "Old Gold" and fallback = Gold
    expect count(deck where name in wishes) = 4 and count(deck where name in both) = 4
  dealing nothing to none is no error: |
    deal 1 from piles[1] to piles[2]
    deal 1 from deck to [piles[2], piles[1]]
    expect count(piles[1]) = 1
