rulekit: 1
name: Hex
about: |
  Take turns to place a stone on an empty hex. P1 wins by joining the bottom and the top of the
  board with a chain of stones, and P2 by joining left and right. One of them always does.
players: 2

options:
  size: {default: 11, from: 2..19, help: Hexes along each side}
  swap_rule: {default: no, help: "P2 may take over the first stone, mirrored"}

boards: {board: {hexes: size x size}}
zones: {supply: {per_player: true}}
pieces: {stone: {per_player: true, count: size * size / 2 + 1, start: supply}}

define:
  progress(hex): if player = P1 then hex.row else hex.column
  own(hexes): hexes where owner = player
  chains: reach(own(board where progress(it) = 1) by own(neighbours(it)))

actions:
  place:
    choose: {hex: board where empty}
    prompts: {hex: Place a stone}
    says: "{player} plays {hex}."
    do: move top(player.supply) to hex
  swap:
    require:
      Only the first stone may be swapped: swap_rule and player = P2 and count(pieces(board)) = 1
    says: "{player} swaps, and takes over the first stone."
    do: |
      let taken = first(board where not empty)
      move taken to P1.supply
      move top(P2.supply) to offset(a1, taken.row - 1, taken.column - 1)

turns: |
  take turns: ask player to place or swap

end: {sides joined: {when: any(chains where progress(it) = size), winners: player}}

look:
  colours: {P1: red, P2: blue}
  rims: {board: {top: P1, bottom: P1, left: P2, right: P2}}
  hide: [supply]

tests:
  the first player joins the bottom and the top: |
    deal 1 from P1.supply to board where column = 3 and row != 6
    play P1 "place c6"
    expect winners = [P1]
  the second player joins left and right, which does nothing for the first: |
    deal 1 from P1.supply to board where row = 1 and column > 1
    deal 1 from P2.supply to board where row = 5 and column > 1
    play P1 "place a1"
    play P2 "place a5"
    expect winners = [P2]
  hexes touch along the short diagonal only:
    options: {size: 2}
    do: |
      play P1 "place a1"
      play P2 "place b1"
      play P1 "place b2"
      expect not over
      play P2 "place a2"
      expect winners = [P2]
  a hex takes one stone, and swapping needs its rule: |
    play P1 "place f6"
    refuse P2 "place f6"
    refuse P2 "swap"
  the first stone is swapped for its mirror image:
    options: {swap_rule: yes}
    do: |
      refuse P1 "swap"
      play P1 "place b5"
      play P2 "swap"
      expect b5.empty and e2.owner = P2
      refuse P1 "swap"
      play P1 "place a1"
      refuse P2 "swap"
